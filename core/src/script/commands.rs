//! Each command's form and purpose, for errors, completion and the page's help.

pub struct CommandHelp {
    pub usage: &'static str,
    pub purpose: &'static str,
}

impl CommandHelp {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

const fn help(usage: &'static str, purpose: &'static str) -> CommandHelp {
    CommandHelp { usage, purpose }
}

pub const COMMANDS: [CommandHelp; 32] = [
    help("cluster N [SETTING=VALUE ...]", "Begin with N voters"),
    help("run [N]", "Deliver, then tick, N times"),
    help("tick [N] [on NODES]", "Advance timers only"),
    help("deliver [WHICH]", "Deliver messages now in flight"),
    help("settle [NODES]", "Deliver until all is quiet; no time passes"),
    help("drop [WHICH]", "Lose messages"),
    help("duplicate WHICH", "Copy messages"),
    help("hold WHICH", "Keep messages from arriving"),
    help("release [WHICH]", "Let held messages go on"),
    help("partition NODES | NODES ...", "Split the network into groups"),
    help("isolate NODE", "Cut all of a node's links"),
    help("cut A->B", "Cut one direction of a link"),
    help("heal", "Remove all cuts"),
    help("network loss=PERCENT delay=MIN..MAX", "Set seeded loss and delay for run"),
    help("campaign NODE", "Start an election now"),
    help("propose NODE KEY=VALUE", "Write to the store"),
    help("read NODE KEY [local]", "Read through Raft, or from one node's store"),
    help("reject NODES|mID [stored]", "Make followers refuse entries"),
    help("accept NODES", "End reject"),
    help("crash NODES", "Stop nodes, keeping their disks"),
    help("restart NODES", "Start nodes from their disks"),
    help("wipe NODES", "Stop nodes and erase their disks"),
    help("start NODES", "Start new, blank nodes"),
    help("compact NODES", "Save a snapshot and discard the log up to it"),
    help("transfer A->B", "Ask leader A to hand over to B"),
    help("conf NODE add-voter|add-learner|remove NODES ... [explicit]", "Propose a conf change, or leave-joint"),
    help("member add-learner|promote|remove NODE", "Change membership under etcd's server rules"),
    help("recover NODES [attempts=N]", "Bring back nodes that lost their disks"),
    help("autopilot on|off [SETTING=VALUE ...]", "Promote, demote and prune in rounds"),
    help("autopilot want NODES [leader NODE]", "Tell autopilot which voters to aim for"),
    help("forget NODES", "Mark nodes as stale for autopilot"),
    help("expect CLAIM", "Assert something of the state"),
];
