use super::parts::{EntryList, Headcount, MessageLabel};
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::explain::rule::Rule;
use crate::model::{
    Entry, Guard, Ignored, Index, Kinds, Loss, MessageId, MessageKind, NodeId, NodeSet, Position, Rejecting, Term,
};
use std::rc::Rc;

/// Why a message is sent, and what becomes of it.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Traffic {
    Sends(MessageLabel),
    SendsEntries {
        message: MessageLabel,
        entries: EntryList,
        is_again: bool,
    },
    /// After a rejection, it sends from index `next`.
    GoesBack {
        message: MessageLabel,
        next: Index,
        entries: EntryList,
    },
    /// After a rejection, it sends the same uncommitted entries again.
    Insists {
        message: MessageLabel,
        entries: EntryList,
    },
    /// A late rejection takes it back to entries that the follower has `acknowledged` since.
    ResendsNeedlessly {
        message: MessageLabel,
        next: Index,
        acknowledged: Index,
    },
    /// A heartbeat reply prompts it.
    Retries {
        message: MessageLabel,
        entries: EntryList,
        is_again: bool,
    },
    /// An empty append, to find out whether the follower has `after`.
    Probes {
        message: MessageLabel,
        after: Position,
    },
    SendsCommit {
        message: MessageLabel,
        commit: Index,
    },
    SendsSnapshot {
        message: MessageLabel,
        index: Index,
        #[kinds]
        why: SnapshotCause,
    },
    SendsTimeoutNow(MessageLabel),

    Lost {
        message: MessageLabel,
        entries: EntryList,
        #[kinds]
        why: Loss,
    },
    /// A command does this to the messages. `id` is the first one's, or its copy's.
    Tampered {
        #[kinds]
        how: Tampering,
        messages: Vec<MessageLabel>,
        count: u32,
        id: MessageId,
        entries: EntryList,
    },

    Receives(MessageLabel),
    Accepts(MessageLabel),
    /// The recipient is in the later `term`.
    Stale {
        message: MessageLabel,
        term: Term,
        is_answered: bool,
        has_entries: bool,
    },
    UnknownSender(MessageLabel),
    Guarded(MessageLabel, #[kinds] Guard),
    /// The append must follow `after`, and the recipient's entry there is of the term `found`.
    LogDiffers {
        message: MessageLabel,
        after: Position,
        found: Term,
    },
    LogTooShort {
        message: MessageLabel,
        after: Position,
        last: Index,
    },
    ToldToReject {
        message: MessageLabel,
        entries: EntryList,
        #[kinds]
        how: Rejecting,
    },
    /// The judge is the leader. `entry` is its own at that index, if it has one.
    Acknowledges {
        nodes: NodeSet,
        index: Index,
        entry: Option<Rc<Entry>>,
        acks: Headcount,
        lacking: NodeSet,
    },
    NonVoterAcknowledges {
        message: MessageLabel,
        index: Index,
    },
    HearsRejection(MessageLabel),
    IgnoresRejection(MessageLabel),
    SnapshotOmitsNode {
        message: MessageLabel,
        index: Index,
        #[kinds]
        cure: SnapshotCure,
    },
    SnapshotNotNeeded {
        message: MessageLabel,
        index: Index,
    },
    /// `blocks_writes` is whether the sender still waits for the transfer that this message was to finish.
    Ignores {
        message: MessageLabel,
        #[kinds]
        why: Ignored,
        blocks_writes: bool,
    },
}

/// Why a leader sends a snapshot and not entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum SnapshotCause {
    /// The follower needs entries from before the start of the leader's log.
    LogStartsLater,
    /// The leader has compacted its log up to this index.
    Compacted(Index),
    /// The leader compacted up to `compacted` after it had sent the snapshot at `earlier`.
    Outrun {
        earlier: Index,
        compacted: Index,
    },
    EarlierLost,
    EarlierIgnored,
}

/// What would help a node that a snapshot does not list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum SnapshotCure {
    CompactSender,
    /// The sender no longer leads.
    NewerSnapshot,
    RemovedSince,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Tampering {
    Drop,
    Purge,
    Hold,
    Release,
    Copy,
}

impl Traffic {
    pub(super) fn rule(&self) -> Option<Rule> {
        Some(match self {
            Self::Sends(message) | Self::Receives(message) => {
                return (message.kind == MessageKind::Heartbeat).then_some(Rule::Heartbeat);
            }
            Self::SendsEntries { .. } | Self::Accepts(_) => Rule::Replication,
            Self::GoesBack { .. } | Self::LogDiffers { .. } | Self::LogTooShort { .. } | Self::HearsRejection(_) => {
                Rule::LogMatching
            }
            Self::Insists { .. } | Self::ToldToReject { .. } | Self::IgnoresRejection(_) => Rule::NoVeto,
            Self::ResendsNeedlessly { .. } => Rule::KnownFault,
            Self::Retries { .. } | Self::Probes { .. } => Rule::Retry,
            Self::Acknowledges { acks, .. } if acks.membership.is_joint() => Rule::Joint,
            Self::SendsCommit { .. } | Self::Acknowledges { .. } => Rule::Commit,
            Self::SendsSnapshot { .. } | Self::SnapshotNotNeeded { .. } => Rule::Snapshot,
            Self::SendsTimeoutNow(_) => Rule::Transfer,
            Self::Lost { entries, .. } if entries.count() > 0 => Rule::Retry,
            Self::Lost { .. } | Self::Tampered { .. } => Rule::Network,
            Self::Stale { .. } => Rule::Terms,
            Self::UnknownSender(_) => Rule::ConfOnApply,
            Self::Guarded(..) => Rule::Guards,
            Self::NonVoterAcknowledges { .. } => Rule::Learner,
            Self::SnapshotOmitsNode { .. } => Rule::SnapshotMembership,
            Self::Ignores { message, why, .. } => match (message.kind, why) {
                (MessageKind::TimeoutNow, _) => Rule::Transfer,
                (MessageKind::ReadIndexReply, _) => Rule::ReadIndex,
                (_, Ignored::NotLeading) => Rule::Terms,
                (_, Ignored::NothingNew { .. } | Ignored::BelowCommit { .. }) => Rule::Replication,
                _ => Rule::Election,
            },
        })
    }

    pub(super) fn entry(&self) -> Option<&Rc<Entry>> {
        match self {
            Self::SendsEntries { entries, .. }
            | Self::GoesBack { entries, .. }
            | Self::Insists { entries, .. }
            | Self::Retries { entries, .. }
            | Self::Lost { entries, .. }
            | Self::Tampered { entries, .. }
            | Self::ToldToReject { entries, .. } => entries.lead(),
            Self::Acknowledges { entry, .. } => entry.as_ref(),
            _ => None,
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match self {
            Self::Acknowledges { entry: Some(entry), acks, lacking, .. } => {
                acks.state_acknowledged(entry, *lacking, facts)
            }
            Self::Acknowledges { index, acks, .. } => {
                acks.state(Group::Acknowledged { leader: acks.judge, index: *index }, facts)
            }
            Self::SendsSnapshot {
                message,
                why: SnapshotCause::Compacted(compacted) | SnapshotCause::Outrun { compacted, .. },
                ..
            } => facts.measure(Measure::Snapshot(message.from), *compacted),
            Self::ResendsNeedlessly { message, .. }
            | Self::Stale { message, .. }
            | Self::LogDiffers { message, .. }
            | Self::LogTooShort { message, .. }
            | Self::Ignores { message, .. } => {
                message.to.only().iter().for_each(|&to| self.state_of(message.from, to, facts))
            }
            _ => {}
        }
    }

    fn state_of(&self, from: NodeId, to: NodeId, facts: &mut Facts) {
        match *self {
            Self::ResendsNeedlessly { acknowledged, .. } => {
                facts.measure(Measure::Match { leader: from, node: to }, acknowledged)
            }
            Self::Stale { term, .. } => facts.measure(Measure::Term(to), term),
            Self::LogDiffers { after, found, .. } => facts.measure(Measure::TermAt(to, after.index), found),
            Self::LogTooShort { last, .. } => facts.measure(Measure::LastIndex(to), last),
            Self::Ignores { why: Ignored::BelowCommit { commit }, .. } => facts.measure(Measure::Commit(to), commit),
            Self::Ignores { why: Ignored::NothingNew { matched }, .. } => {
                facts.add_earlier(Fact::Measured(Measure::Match { leader: to, node: from }, matched))
            }
            _ => {}
        }
    }
}
