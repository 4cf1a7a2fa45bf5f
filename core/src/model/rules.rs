//! The rules that a script can have a node break, and the moments at which that matters.

use super::{
    Entry, Index, Keyword, Kinds, Membership, MessageKind, NodeId, NodeSet, Position, Proposal, Read, Term, Tick,
};
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum BreakableRule {
    VoteOnce,
    VoteByLog,
    MatchPreviousEntry,
    CommitOwnTerm,
    RandomTimeouts,
    SyncBeforeSend,
    SaveVote,
    ReportSnapshots,
    ApplyEmptyEntries,
    ApplyBeforeRead,
    StepDownWhenRemoved,
    AnswerAfterApply,
    AnswerById,
    SaveTerm,
    IgnoreOldReplies,
    KeepMatchingEntries,
}

impl BreakableRule {
    /// The crate keeps these, so they are broken by injecting a fault. The rest are the application's.
    pub fn is_rafts_own(self) -> bool {
        matches!(
            self,
            Self::VoteOnce
                | Self::VoteByLog
                | Self::MatchPreviousEntry
                | Self::CommitOwnTerm
                | Self::RandomTimeouts
                | Self::IgnoreOldReplies
                | Self::KeepMatchingEntries
        )
    }

    /// Whether arguments about what becomes of an entry rest on it.
    pub fn protects_logs(self) -> bool {
        !self.protects_answers() && !matches!(self, Self::RandomTimeouts | Self::ReportSnapshots)
    }

    /// Whether it is only about what clients are told.
    pub fn protects_answers(self) -> bool {
        matches!(self, Self::ApplyBeforeRead | Self::AnswerAfterApply | Self::AnswerById)
    }
}

/// A set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BrokenRules(u16);

impl BrokenRules {
    pub const NONE: Self = Self(0);

    pub fn contains(self, rule: BreakableRule) -> bool {
        self.0 & (1 << rule as u16) != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn with(self, rule: BreakableRule) -> Self {
        Self(self.0 | 1 << rule as u16)
    }

    /// With no `rule`, all are mended.
    pub fn mending(self, rule: Option<BreakableRule>) -> Self {
        rule.map_or(Self::NONE, |rule| Self(self.0 & !(1 << rule as u16)))
    }

    pub fn iter(self) -> impl Iterator<Item = BreakableRule> {
        BreakableRule::ALL.iter().copied().filter(move |&rule| self.contains(rule))
    }
}

impl FromIterator<BreakableRule> for BrokenRules {
    fn from_iter<I: IntoIterator<Item = BreakableRule>>(rules: I) -> Self {
        rules.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Something that a node did, or left undone, only because it breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Breach {
    /// Asked by `candidate`, it forgot that it had voted for `earlier`, or that `earlier` leads the term.
    VoteCleared {
        candidate: NodeId,
        term: Term,
        earlier: NodeId,
        had_voted: bool,
        votes_again: bool,
    },
    VotedForWorseLog {
        candidate: NodeId,
        term: Term,
        theirs: Position,
        own: Position,
    },
    /// The append follows `wanted`, and the node's entry at that index is of the term `found`.
    AcceptedMismatch {
        leader: NodeId,
        wanted: Position,
        found: Term,
    },
    CommittedByCount {
        entry: Rc<Entry>,
        term: Term,
        acks: NodeSet,
        membership: Membership,
    },
    /// With the longest timeout that it could have drawn.
    SameTimeout(Tick, Tick),
    /// A message that is a promise left while a write was waiting.
    SentUnsynced {
        to: NodeId,
        kind: MessageKind,
        term: Term,
        index: Index,
    },
    /// It stopped with this vote in memory alone.
    VoteLost {
        candidate: NodeId,
        term: Term,
    },
    /// Its snapshot for this node was lost.
    SnapshotUnreported(NodeId),
    SkippedLeaveJoint(Rc<Entry>),
    ReadEarly {
        read: Rc<Read>,
        applied: Index,
    },
    StaysLeader,
    AnsweredEarly(Rc<Proposal>),
    /// The proposal had once been at the index of the entry that was `applied`.
    AnsweredByIndex {
        proposal: Rc<Proposal>,
        applied: Rc<Entry>,
    },
    /// It had reached `term`, and restarts in `back_to` with no vote.
    TermLost {
        term: Term,
        back_to: Term,
    },
    /// It takes a reply from the term `old` for one from `term`.
    OldReplyCounted {
        from: NodeId,
        kind: MessageKind,
        old: Term,
        term: Term,
    },
    /// Its log matched the leader's append, which ended at `index`, and it cut the log there.
    CutLog {
        leader: NodeId,
        index: Index,
    },
}

impl Breach {
    pub fn rule(&self) -> BreakableRule {
        match self {
            Self::VoteCleared { .. } => BreakableRule::VoteOnce,
            Self::VotedForWorseLog { .. } => BreakableRule::VoteByLog,
            Self::AcceptedMismatch { .. } => BreakableRule::MatchPreviousEntry,
            Self::CommittedByCount { .. } => BreakableRule::CommitOwnTerm,
            Self::SameTimeout(..) => BreakableRule::RandomTimeouts,
            Self::SentUnsynced { .. } => BreakableRule::SyncBeforeSend,
            Self::VoteLost { .. } => BreakableRule::SaveVote,
            Self::SnapshotUnreported(_) => BreakableRule::ReportSnapshots,
            Self::SkippedLeaveJoint(_) => BreakableRule::ApplyEmptyEntries,
            Self::ReadEarly { .. } => BreakableRule::ApplyBeforeRead,
            Self::StaysLeader => BreakableRule::StepDownWhenRemoved,
            Self::AnsweredEarly(_) => BreakableRule::AnswerAfterApply,
            Self::AnsweredByIndex { .. } => BreakableRule::AnswerById,
            Self::TermLost { .. } => BreakableRule::SaveTerm,
            Self::OldReplyCounted { .. } => BreakableRule::IgnoreOldReplies,
            Self::CutLog { .. } => BreakableRule::KeepMatchingEntries,
        }
    }
}
