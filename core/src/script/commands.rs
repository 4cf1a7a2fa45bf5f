//! Each command's form and purpose, for errors, completion and the page's help.

use strum::{Display, IntoStaticStr, VariantArray};

/// The word that begins a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Command {
    Cluster,
    Run,
    Tick,
    Deliver,
    Settle,
    Drop,
    Duplicate,
    Hold,
    Release,
    Partition,
    Isolate,
    Cut,
    Heal,
    Network,
    Unreachable,
    Campaign,
    Timeout,
    Propose,
    Read,
    Write,
    Get,
    Client,
    Reject,
    Accept,
    Crash,
    Restart,
    Wipe,
    Start,
    Stall,
    Slow,
    Sync,
    Apply,
    Pause,
    Resume,
    Compact,
    Transfer,
    Conf,
    Member,
    Recover,
    Autopilot,
    Forget,
    Break,
    Mend,
    Expect,
}

impl Command {
    /// Each way to write it, with what that does.
    pub fn forms(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Cluster => &[("cluster N [SETTING=VALUE ...]", "Begin with N voters")],
            Self::Run => &[("run [N]", "Deliver, then tick, N times")],
            Self::Tick => &[("tick [N] [on NODES]", "Advance timers only")],
            Self::Deliver => &[("deliver [WHICH]", "Deliver messages now in flight")],
            Self::Settle => &[("settle [NODES]", "Deliver until all is quiet; no time passes")],
            Self::Drop => &[("drop [WHICH]", "Lose messages")],
            Self::Duplicate => &[("duplicate WHICH", "Copy messages")],
            Self::Hold => &[("hold WHICH", "Keep messages from arriving")],
            Self::Release => &[("release [WHICH]", "Let held messages go on")],
            Self::Partition => &[("partition NODES | NODES ...", "Split the network into groups")],
            Self::Isolate => &[("isolate NODE|CLIENT", "Cut off a node or a client")],
            Self::Cut => &[("cut A->B", "Cut one direction of a link")],
            Self::Heal => &[("heal", "Remove all cuts")],
            Self::Network => &[("network loss=PERCENT delay=MIN..MAX [on A->B]", "Set seeded loss and delay for run")],
            Self::Unreachable => &[("unreachable A->B", "Tell leader A that B cannot be reached")],
            Self::Campaign => &[("campaign NODE", "Start an election now")],
            Self::Timeout => &[("timeout NODE N|random", "Pin a node's election timeout")],
            Self::Propose => &[("propose NODE KEY=VALUE", "Write to the store")],
            Self::Read => &[("read NODE KEY [local]", "Read through Raft, or from one node's store")],
            Self::Write => {
                &[("write KEY=VALUE|KEY+=N [if OLD] [by CLIENT] [at NODE]", "Have a client write, or add to a number")]
            }
            Self::Get => &[("get KEY [local] [by CLIENT] [at NODE]", "Have a client read")],
            Self::Client => {
                &[("client CLIENT [timeout=N] [retries=N] [session=on|off]", "Set how a client waits and retries")]
            }
            Self::Reject => &[("reject NODES|mID [stored]", "Make followers refuse entries")],
            Self::Accept => &[("accept NODES", "End reject")],
            Self::Crash => &[("crash NODES", "Stop nodes, keeping their disks")],
            Self::Restart => &[("restart NODES", "Start nodes from their disks")],
            Self::Wipe => &[("wipe NODES", "Stop nodes and erase their disks")],
            Self::Start => &[("start NODES", "Start new, blank nodes")],
            Self::Stall => &[("stall NODES disk|apply", "Let nothing more be synced, or applied")],
            Self::Slow => &[("slow NODES disk|apply N", "Make each write or entry take N ticks")],
            Self::Sync => &[("sync NODES [N]", "Finish the oldest writes that wait")],
            Self::Apply => &[("apply NODES [N]", "Apply the oldest committed entries that wait")],
            Self::Pause => &[("pause NODES", "Freeze processes")],
            Self::Resume => &[("resume NODES", "End stall, slow and pause")],
            Self::Compact => &[("compact NODES [to INDEX]", "Save a snapshot and discard the log up to it")],
            Self::Transfer => &[("transfer A->B", "Ask leader A to hand over to B")],
            Self::Conf => &[(
                "conf NODE add-voter|add-learner|remove NODES ... [explicit|implicit]",
                "Propose a conf change, or leave-joint",
            )],
            Self::Member => {
                &[("member add-learner|promote|remove NODE", "Change membership under etcd's server rules")]
            }
            Self::Recover => &[("recover NODES [attempts=N]", "Bring back nodes that lost their disks")],
            Self::Autopilot => &[
                ("autopilot on|off [SETTING=VALUE ...]", "Promote, demote and prune in rounds"),
                ("autopilot want NODES [leader NODE]", "Tell autopilot which voters to aim for"),
            ],
            Self::Forget => &[("forget NODES", "Mark nodes as stale for autopilot")],
            Self::Break => &[("break NODES RULE", "Make nodes ignore a rule")],
            Self::Mend => &[("mend NODES [RULE]", "End break")],
            Self::Expect => &[("expect CLAIM", "Assert something of the state")],
        }
    }
}
