//! What happened in a run. Each event holds the facts of its own moment, so
//! that text made from it later is still true.

use super::{
    Breach, BreakableRule, CampaignTrigger, ClientEvent, DiskWrite, EmptyDisk, Entry, Frozen, Halt, Index, Kinds,
    LinkChange, Links, Loss, Membership, Message, MessageId, MessageKind, NetworkConditions, NoCampaign, NodeCommand,
    NodeId, NodeSet, OperatorEvent, Pace, Position, Promise, Proposal, ProposalOutcome, Queue, Read, ReadOutcome,
    Reception, Rejecting, Replacement, Role, Saved, Snapshot, StepDown, Term, Tick, TransferOutcome,
};
use smol_str::SmolStr;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub tick: Tick,
    pub cause: Cause,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The script line of the step that holds the event.
    Command,
    Timer,
    /// The arrival or loss of this message.
    Message(MessageId),
    Operator,
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum EventKind {
    Sent(#[kinds] Message),
    /// A message that the network made by copying `original`.
    Duplicated {
        copy: Message,
        original: MessageId,
    },
    Delivered(Message, #[kinds] Reception),
    Lost(Message, #[kinds] Loss),
    Held(Message),
    Released(Message),
    Links(#[kinds] LinkChange),
    ConditionsSet(Links, NetworkConditions),
    ConditionsSetBetween(Vec<NodeSet>, NetworkConditions),
    /// `report_unreachable` was called. `probes` is whether that made a leader stop streaming to `to`.
    Unreachable {
        node: NodeId,
        to: NodeId,
        probes: bool,
    },
    RejectingSet(NodeSet, Option<Rejecting>),
    RuleBroken(NodeSet, BreakableRule),
    /// None is every rule.
    RuleMended(NodeSet, Option<BreakableRule>),
    Breached(NodeId, #[kinds] Breach),

    Campaigned {
        node: NodeId,
        term: Term,
        pre_vote: bool,
        #[kinds]
        trigger: CampaignTrigger,
    },
    /// `campaign` on a node that already leads.
    AlreadyLeads {
        node: NodeId,
        term: Term,
    },
    /// The node's timer ran out, or it was told to campaign, and it did not.
    CampaignIgnored {
        node: NodeId,
        #[kinds]
        why: NoCampaign,
    },
    TimeoutSet {
        node: NodeId,
        ticks: Option<Tick>,
    },
    /// `last` is where the winner's log ended before it added its new-term entry.
    Elected {
        node: NodeId,
        term: Term,
        votes: NodeSet,
        membership: Membership,
        last: Position,
    },
    /// `dropped_reads` were waiting for a quorum to confirm it as leader.
    SteppedDown {
        node: NodeId,
        was: Role,
        old_term: Term,
        term: Term,
        #[kinds]
        why: StepDown,
        dropped_reads: u32,
    },
    Transfer {
        node: NodeId,
        to: NodeId,
        #[kinds]
        outcome: TransferOutcome,
    },

    /// A proposal reached `node`, from its client or from a follower.
    Proposed {
        node: NodeId,
        proposal: Rc<Proposal>,
        #[kinds]
        outcome: ProposalOutcome,
    },
    /// The log that a node begins with.
    Stated {
        node: NodeId,
        entries: Rc<Vec<Rc<Entry>>>,
    },
    /// A leader made a new entry and stored it.
    Appended {
        node: NodeId,
        #[kinds]
        entry: Rc<Entry>,
        membership: Membership,
    },
    Stored {
        node: NodeId,
        entry: Rc<Entry>,
    },
    /// `node` removed `entry` on the word of `leader`, whose term is `term`.
    Overwritten {
        node: NodeId,
        entry: Rc<Entry>,
        /// None if the node breaks a rule, and has only cut its log after an append.
        #[kinds]
        by: Option<Replacement>,
        leader: NodeId,
        term: Term,
    },
    /// A quorum has acknowledged `entry`, but it is older than the leader's term.
    HeldBack {
        node: NodeId,
        term: Term,
        entry: Rc<Entry>,
        acks: NodeSet,
        membership: Membership,
    },
    /// `node` committed the entries from index `first` to `last`. `quorum` is set when it did so
    /// as leader, by counting acknowledgements. Unless it `waits`, it applied them too.
    Committed {
        node: NodeId,
        term: Term,
        first: Index,
        last: Rc<Entry>,
        quorum: Option<(NodeSet, Membership)>,
        #[kinds]
        waits: Option<Queue>,
    },
    /// `node` applied entries that had waited since they were committed.
    Applied {
        node: NodeId,
        first: Index,
        last: Rc<Entry>,
    },
    ConfApplied {
        node: NodeId,
        entry: Rc<Entry>,
        membership: Membership,
    },
    /// `apply_conf_change` returned this error, and the configuration stayed as it was.
    ConfFailed {
        node: NodeId,
        entry: Rc<Entry>,
        error: Rc<str>,
    },
    /// The client hears of success, or loses its connection and hears nothing.
    ClientTold {
        proposal: Rc<Proposal>,
        success: bool,
    },

    ReadAsked {
        read: Rc<Read>,
        node: NodeId,
        #[kinds]
        outcome: ReadOutcome,
    },
    /// The leader has named an `index` for the read, and the store has only `applied`.
    ReadWaits {
        read: Rc<Read>,
        index: Index,
        applied: Index,
    },
    ReadAnswered {
        read: Rc<Read>,
        value: Option<SmolStr>,
        applied: Index,
        by_lease: bool,
    },

    PaceSet(NodeSet, Queue, Pace),
    /// A write that is not synced at once. One that is has no event of its own.
    WriteWaits {
        node: NodeId,
        write: Rc<DiskWrite>,
        #[kinds]
        promise: Option<Promise>,
        leads: bool,
        freezes: bool,
    },
    /// A message with no write of its own waits for earlier ones.
    Withheld {
        node: NodeId,
        to: NodeId,
        kind: MessageKind,
        reject: bool,
    },
    Synced {
        node: NodeId,
        write: Rc<DiskWrite>,
        waited: Tick,
        released_messages: u32,
    },
    /// `sync` or `apply` found nothing to finish.
    NothingWaits {
        node: NodeId,
        queue: Queue,
    },
    /// A node stopped with writes that were not synced, and is back to what it had `saved`.
    /// `lost` are the entries that went with them, and `term` is the one that it had reached.
    WritesLost {
        node: NodeId,
        saved: Rc<Saved>,
        lost: Rc<[Rc<Entry>]>,
        term: Term,
    },
    Paused(NodeSet),
    Resumed(NodeSet),
    CommandWaits {
        node: NodeId,
        #[kinds]
        command: NodeCommand,
        #[kinds]
        why: Frozen,
    },
    CommandLost {
        node: NodeId,
        command: NodeCommand,
    },

    /// `in_sync` is whether its disk had every write, and `omits_vote` whether its vote was left out of them.
    Crashed {
        node: NodeId,
        in_sync: bool,
        omits_vote: bool,
    },
    Restarted {
        node: NodeId,
        /// None if the disk holds a term.
        #[kinds]
        empty: Option<EmptyDisk>,
    },
    Started(NodeId, #[kinds] EmptyDisk),
    Wiped(NodeId),
    /// `last` is where the copy's log ends.
    BackupTaken {
        node: NodeId,
        last: Index,
    },
    /// A stopped node's disk went back from what it `had` to what is now `saved`. `counted_by` is a leader that
    /// still takes the node to have entries which it now lacks, and how far.
    BackupRestored {
        node: NodeId,
        had: Rc<Saved>,
        saved: Rc<Saved>,
        counted_by: Option<(NodeId, Index)>,
    },
    /// A stopped node was given these voters, in a snapshot at `index`. `later_change` is a conf change after that.
    Forced {
        node: NodeId,
        voters: NodeSet,
        index: Index,
        later_change: Option<Rc<Entry>>,
    },
    /// With the nodes that have just started, each of these groups can commit without the other.
    Split([NodeSet; 2]),
    Halted(NodeId, #[kinds] Halt),
    Compacted {
        node: NodeId,
        index: Index,
    },
    /// A snapshot replaced the node's log. Unless it `waits` for the disk, it replaced the store too.
    Restored {
        node: NodeId,
        snapshot: Rc<Snapshot>,
        waits: bool,
    },
    /// A snapshot that had waited for the disk replaced the store.
    StoreRestored {
        node: NodeId,
        snapshot: Rc<Snapshot>,
    },
    /// A line that the crate logged at level info or above.
    CrateLog {
        node: NodeId,
        line: Rc<str>,
    },
    Operator(#[kinds] OperatorEvent),
    Client(#[kinds] ClientEvent),
}

impl EventKind {
    /// The node that this stops, with all that it had in memory.
    pub fn stops(&self) -> Option<NodeId> {
        match *self {
            Self::Crashed { node, .. } | Self::Wiped(node) | Self::Halted(node, _) => Some(node),
            _ => None,
        }
    }

    /// What the crate logs, returns as an error or panics with, and on which node.
    pub fn crates_words(&self) -> Option<(NodeId, String)> {
        match self {
            Self::CrateLog { node, line } | Self::ConfFailed { node, error: line, .. } => {
                Some((*node, line.to_string()))
            }
            Self::Halted(node, halt) => Some((*node, halt.to_string())),
            _ => None,
        }
    }

    /// The node that does not lead after this, whether or not it did.
    pub fn ends_leadership_of(&self) -> Option<NodeId> {
        if let Self::SteppedDown { node, .. } = *self { Some(node) } else { self.stops() }
    }
}
