//! What takes time inside a node, and what waits for it.

use super::{Entry, Index, Kinds, Log, NodeId, Proposal, Read, Term, Tick};
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

/// The two places where a node's work can wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray, Kinds)]
#[strum(serialize_all = "kebab-case")]
pub enum Queue {
    /// Writes that the node can already read, and that a crash would lose.
    Disk,
    /// Committed entries that have yet to reach the store.
    Apply,
}

/// How long work stays in a [`Queue`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Delayed(Tick),
    /// By the command `stall`.
    Stopped,
}

impl Pace {
    pub const INSTANT: Self = Self::Delayed(0);

    pub fn is_due(self, waited: Tick) -> bool {
        matches!(self, Self::Delayed(delay) if waited >= delay)
    }
}

/// Why a running node takes no tick, message or command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Frozen {
    Paused,
    /// Its loop is a blocking one, and waits for a write.
    OnDisk,
    /// A leader's snapshot is on its way to the disk.
    OnSnapshot,
}

/// Something asked of one node's process, which has to wait while that is frozen.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum NodeCommand {
    Campaign,
    Propose(Rc<Proposal>),
    Read(Rc<Read>),
    Transfer(NodeId),
    Compact(Option<Index>),
    Finish(Queue, Option<u32>),
    ReportUnreachable(NodeId),
    ReportSnapshot { to: NodeId, arrived: bool },
}

/// What is in a write that must be synced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskWrite {
    /// The term and the vote, if either has changed.
    pub ballot: Option<(Term, Option<NodeId>)>,
    /// Whether that vote is left out of what the disk is given.
    pub omits_vote: bool,
    pub snapshot: Option<Index>,
    pub entries: Vec<Rc<Entry>>,
}

/// What a node has saved, and would start from after a crash.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    pub term: Term,
    pub vote: Option<NodeId>,
    pub commit: Index,
    pub log: Log,
}
