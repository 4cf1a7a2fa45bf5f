//! The details that events give: what came of something, and why.

use super::{Entry, Index, Kinds, Membership, NodeId, NodeSet, Position, Rejecting, Role, Term, Tick};
use std::rc::Rc;

/// What the recipient made of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Reception {
    /// Nothing to add to the events that follow, if any do.
    Handled,
    /// Its term is below the recipient's, given here. Some get an answer that says so.
    StaleTerm {
        term: Term,
        answered: bool,
    },
    /// A reply from a node outside the recipient's configuration.
    UnknownSender,
    /// Kept from the crate, which would have panicked or gone wrong.
    Guarded(#[kinds] Guard),
    Accepted,
    /// The recipient lacks the entry before the append's; `found` is its own term there.
    Mismatch {
        found: Option<Term>,
        last: Index,
    },
    Forced(#[kinds] Rejecting),
    /// The leader's match index for the sender rose from `previous` to the message's index.
    Acknowledged {
        previous: Index,
        acks: NodeSet,
        membership: Membership,
    },
    /// The leader took a rejection in and will next send from this index.
    BackedUp {
        next: Index,
    },
    /// The leader ignored a rejection that does not answer its latest probe.
    RejectionIgnored,
    /// `adopts_term` is whether the request moved the voter to a later term.
    VoteGranted {
        adopts_term: bool,
    },
    VoteRefused(#[kinds] VoteRefusal),
    /// It granted a vote or accepted an append, and a correct node would not have. A breach follows.
    WronglyAgreed,
    /// A candidate counted this reply; `votes` are those it then had.
    VoteCounted {
        votes: NodeSet,
        membership: Membership,
    },
    SnapshotRestored,
    SnapshotIgnored(#[kinds] SnapshotIgnored),
    /// The crate had no use for it, though its term is not stale.
    Ignored(#[kinds] Ignored),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Ignored {
    /// A timeout-now, at a node that has no vote by its own configuration.
    NoVote { is_learner: bool },
    /// Only a follower takes this kind of message, and the recipient has this role.
    NotFollowing(Role),
    /// A reply that only a leader has use for.
    NotLeading,
    /// An answer in an election or a pre-vote that is over for the recipient, which has this role.
    CountOver(Role),
    /// An acknowledgement that does not go past `matched`.
    NothingNew { matched: Index },
    /// An append that starts below the recipient's commit index, and has entries that it lacks.
    BelowCommit { commit: Index },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Guard {
    FalseMatch,
    CompactedHint,
    ForwardedTransfer,
    PreVoteAtTermZero,
    LogWithoutFounders,
}

/// What a node with no term, vote or log knows of its cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum EmptyDisk {
    Blank,
    KnowsFounders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum VoteRefusal {
    /// The voter's log ends at `own`, which beats the candidate's.
    LogBehind {
        own: Position,
        adopts_term: bool,
    },
    AlreadyVoted(NodeId),
    FollowsLeader(NodeId),
    /// With check-quorum, a node that has just heard from this leader does not even answer.
    Lease(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum SnapshotIgnored {
    NotListed,
    AlreadyHeld,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Loss {
    Dropped,
    LinkCut,
    NotRunning,
    Random,
    /// A restore agent discarded its node's old messages.
    Purged,
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum LinkChange {
    Partitioned(Vec<NodeSet>),
    Isolated(NodeId),
    Cut { from: NodeId, to: NodeId },
    Healed,
}

/// What started an election.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum CampaignTrigger {
    Timeout(Tick),
    Command,
    Transfer(NodeId),
    PreVoteWon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum StepDown {
    HigherTerm(NodeId),
    HeardLeader(NodeId),
    LostElection,
    QuorumInactive,
    NoLongerVoter,
    /// It had stayed on without a vote, until that rule was mended.
    Overstayed,
    /// A vote reply showed a candidate that a conf change in its log is committed.
    LearnedOfChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum TransferOutcome {
    Started,
    /// It was handing over to that node already.
    Repeated,
    Forwarded(NodeId),
    NoLeader,
    ToItself,
    /// It was asked to hand over to itself, while handing over to this node.
    Cancels(NodeId),
    NotAVoter,
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum ProposalOutcome {
    Appended,
    Forwarded(NodeId),
    NoLeader,
    Transferring(NodeId),
    /// It leads, and is no member.
    Removed,
}

impl ProposalOutcome {
    pub fn is_dropped(self) -> bool {
        !matches!(self, Self::Appended | Self::Forwarded(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum ReadOutcome {
    Local,
    /// The leader has noted this index, and gives it out once a quorum confirms that it still leads.
    Confirming(Index),
    /// The leader is the only voter, and asks nobody.
    Alone,
    /// It asks nobody either, though the only voter is this other node.
    OtherIsAlone(NodeId),
    /// The leader trusts its lease, and asks nobody.
    Leased,
    Forwarded(NodeId),
    NoLeader,
    /// The leader has yet to commit an entry of its own term, so the crate drops the read.
    TermNotCommitted,
}

/// What took an overwritten entry's place.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Replacement {
    Entry(Rc<Entry>),
    /// Nothing: it came after a conflict at this index.
    ConflictAt(Index),
    Snapshot(Index),
}

/// What a node would say, and may not until a write is synced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Promise {
    Acknowledgement,
    Vote(NodeId),
    VoteRequests,
    /// A sole voter's messages, which speak as the leader of a term that it might forget.
    Leadership,
    /// Any other message, which carries the node's term.
    Reply(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum NoCampaign {
    /// The conf change at this index is committed, and not yet applied.
    UnappliedChange(Index),
    /// It lost its vote while the command waited.
    NotAVoter,
}

/// A panic that the crate would have had. It shows as the crate's message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Halt {
    /// `leader`'s heartbeat says to commit an index past the end of the log.
    CommitOutOfRange { leader: NodeId, to_commit: Index, last_index: Index },
    /// The node would win an election with entries that are not yet synced.
    UnsyncedLeader { last_index: Index, persisted: Index },
    /// A leader that counts copies would commit an index past the end of its own log.
    CountOutOfRange { to_commit: Index, last_index: Index },
    /// A leader that is no member would look up its own progress, to commit or else on syncing an entry.
    RemovedLeader { commits: bool },
    /// No panic: a sole voter would append and skip leave-joint entries for ever.
    EndlessLoop,
}

impl std::fmt::Display for Halt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::RemovedLeader { .. } => f.write_str("called `Option::unwrap()` on a `None` value"),
            Self::EndlessLoop => f.write_str("the Ready loop never ends"),
            Self::CommitOutOfRange { to_commit, last_index, .. } | Self::CountOutOfRange { to_commit, last_index } => {
                write!(f, "to_commit {to_commit} is out of range [last_index {last_index}]")
            }
            Self::UnsyncedLeader { last_index, persisted } => {
                write!(f, "assertion `left == right` failed, left: {last_index}, right: {persisted}")
            }
        }
    }
}
