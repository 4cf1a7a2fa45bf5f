use super::parts::{EntryList, MessageLabel};
use crate::explain::facts::{Facts, Measure};
use crate::explain::rule::Rule;
use crate::model::{DiskWrite, Entry, Frozen, Index, Kinds, NodeCommand, NodeId, Pace, Promise, Queue, Term, Tick};
use std::rc::Rc;

/// What waits for what: slow disks, apply queues and frozen processes.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Wait {
    WriteWaits {
        node: NodeId,
        write: Rc<DiskWrite>,
        #[kinds]
        promise: Option<Promise>,
        leads: bool,
    },
    /// Its loop is a blocking one.
    Freezes {
        node: NodeId,
        write: Rc<DiskWrite>,
        leads: bool,
    },
    MessageWaits(MessageLabel),
    Synced {
        node: NodeId,
        write: Rc<DiskWrite>,
        waited: Tick,
        released: u32,
    },
    NothingWaits(NodeId, #[kinds] Queue),
    /// `term` is the term on its disk, if that is earlier than the term that it had reached.
    WritesLost {
        node: NodeId,
        lost: EntryList,
        last: Index,
        term: Option<Term>,
    },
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

    // The rest describe a node as it is now.
    IsFrozen {
        node: NodeId,
        why: Frozen,
        commands: u32,
    },
    IsSlow(NodeId, Queue, Pace),
    HasUnsynced {
        node: NodeId,
        writes: u32,
        messages: u32,
    },
    HasUnapplied {
        node: NodeId,
        commit: Index,
        applied: Index,
    },
}

impl Wait {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::WriteWaits { write, promise: None, leads: true, .. } if !write.entries.is_empty() => Rule::LeaderDisk,
            Self::Freezes { .. } | Self::CommandWaits { why: Frozen::OnDisk, .. } => Rule::BlockingLoop,
            Self::CommandWaits { why: Frozen::OnSnapshot, .. } => Rule::Snapshot,
            Self::CommandWaits { .. } | Self::CommandLost { .. } | Self::IsFrozen { .. } => Rule::Pause,
            Self::NothingWaits(_, Queue::Apply) | Self::IsSlow(_, Queue::Apply, _) | Self::HasUnapplied { .. } => {
                Rule::ApplyQueue
            }
            _ => Rule::SyncFirst,
        }
    }

    pub(super) fn entry(&self) -> Option<&Rc<Entry>> {
        match self {
            Self::WriteWaits { write, .. } | Self::Freezes { write, .. } | Self::Synced { write, .. } => {
                write.entries.last()
            }
            Self::WritesLost { lost, .. } => lost.lead(),
            _ => None,
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match *self {
            Self::WritesLost { node, last, term, .. } => {
                facts.measure(Measure::LastIndex(node), last);
                term.iter().for_each(|&term| facts.measure(Measure::Term(node), term));
            }
            Self::HasUnapplied { node, commit, applied } => {
                facts.measure(Measure::Commit(node), commit);
                facts.measure(Measure::Applied(node), applied);
            }
            _ => {}
        }
    }
}
