//! What happened in a run. Each event holds the facts of its own moment, so
//! that text made from it later is still true.

use super::*;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub tick: Tick,
    pub cause: Cause,
    pub what: What,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum What {
    Sent(Message),
    /// A message that the network made by copying `original`.
    Duplicated {
        copy: Message,
        original: MessageId,
    },
    Delivered(Message, Reception),
    Lost(Message, Loss),
    Held(Message),
    Released(Message),
    Links(LinkChange),
    WeatherSet(Weather),
    RejectingSet(NodeSet, Option<Rejecting>),

    Campaigned {
        node: NodeId,
        term: Term,
        pre_vote: bool,
        spark: Spark,
    },
    /// `campaign` on a node that already leads.
    AlreadyLeads {
        node: NodeId,
        term: Term,
    },
    /// `last` is where the winner's log ended before it added its empty entry.
    Elected {
        node: NodeId,
        term: Term,
        votes: NodeSet,
        config: Config,
        last: Position,
    },
    SteppedDown {
        node: NodeId,
        was: Role,
        old_term: Term,
        term: Term,
        why: StepDown,
    },
    Transfer {
        node: NodeId,
        to: NodeId,
        outcome: TransferOutcome,
    },

    /// A proposal reached `node`, from its client or from a follower.
    Proposed {
        node: NodeId,
        proposal: Rc<Proposal>,
        outcome: ProposalOutcome,
    },
    /// A leader made a new entry and stored it.
    Appended {
        node: NodeId,
        entry: Rc<Entry>,
        config: Config,
    },
    Stored {
        node: NodeId,
        entry: Rc<Entry>,
    },
    /// `node` removed `entry` on the word of `leader`, whose term is `term`.
    Overwritten {
        node: NodeId,
        entry: Rc<Entry>,
        by: Replacement,
        leader: NodeId,
        term: Term,
    },
    /// A quorum has acknowledged `entry`, but it is older than the leader's term.
    HeldBack {
        node: NodeId,
        term: Term,
        entry: Rc<Entry>,
        acks: NodeSet,
        config: Config,
    },
    /// `node` committed and applied the entries from index `first` to `last`.
    /// `quorum` is set when it did so as leader, by counting acknowledgements.
    Committed {
        node: NodeId,
        term: Term,
        first: Index,
        last: Rc<Entry>,
        quorum: Option<(NodeSet, Config)>,
    },
    ConfApplied {
        node: NodeId,
        entry: Rc<Entry>,
        config: Config,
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
        outcome: ReadOutcome,
    },
    ReadAnswered {
        read: Rc<Read>,
        value: Option<Rc<str>>,
        applied: Index,
    },

    Crashed(NodeId),
    Restarted {
        node: NodeId,
        blank: bool,
    },
    Started(NodeId),
    Wiped(NodeId),
    Halted(NodeId, Halt),
    Compacted {
        node: NodeId,
        index: Index,
    },
    Restored {
        node: NodeId,
        snapshot: Rc<Snapshot>,
    },
    /// A line that the crate logged at level info or above.
    CrateLog {
        node: NodeId,
        line: Rc<str>,
    },
    Operator(OperatorEvent),
}

/// What the recipient made of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Guarded(Guard),
    Accepted,
    /// The recipient lacks the entry before the append's; `found` is its own term there.
    Mismatch {
        found: Option<Term>,
        last: Index,
    },
    Forced(Rejecting),
    /// The leader's match index for the sender rose from `previous` to the message's index.
    Acknowledged {
        previous: Index,
        acks: NodeSet,
        config: Config,
    },
    /// The leader took a rejection in and will next send from this index.
    BackedUp {
        next: Index,
    },
    /// The leader ignored a rejection that does not answer its latest probe.
    RejectionIgnored,
    VoteGranted,
    VoteRefused(VoteRefusal),
    /// A candidate counted this reply; `votes` are those it then had.
    VoteCounted {
        votes: NodeSet,
        config: Config,
    },
    SnapshotRestored,
    SnapshotIgnored(SnapshotIgnored),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    FalseMatch,
    CompactedHint,
    ForwardedTransfer,
    PreVoteAtTermZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoteRefusal {
    /// The voter's own log ends here, which beats the candidate's.
    LogBehind(Position),
    AlreadyVoted(NodeId),
    FollowsLeader(NodeId),
    /// With check-quorum, a node that has just heard from this leader does not even answer.
    Lease(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotIgnored {
    NotListed,
    AlreadyHeld,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Dropped,
    LinkCut,
    NotRunning,
    Weather,
    /// A restore agent discarded its node's old messages.
    Purged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkChange {
    Partitioned(Vec<NodeSet>),
    Isolated(NodeId),
    Cut { from: NodeId, to: NodeId },
    Healed,
}

/// What started an election.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spark {
    Timeout(Tick),
    Command,
    Transfer(NodeId),
    PreVoteWon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepDown {
    HigherTerm(NodeId),
    HeardLeader(NodeId),
    LostElection,
    QuorumInactive,
    NoLongerVoter,
    /// A vote reply showed a candidate that a conf change in its log is committed.
    LearnedOfChange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferOutcome {
    Started,
    Forwarded(NodeId),
    NoLeader,
    ToItself,
    NotAVoter,
    Abandoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProposalOutcome {
    Appended,
    Forwarded(NodeId),
    NoLeader,
    Transferring(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOutcome {
    Local,
    /// The leader answers once a quorum confirms that it still leads.
    Confirming,
    Forwarded(NodeId),
    NoLeader,
    /// The leader has yet to commit an entry of its own term, so the crate drops the read.
    TermNotCommitted,
}

/// What took an overwritten entry's place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replacement {
    Entry(Rc<Entry>),
    /// Nothing: it came after a conflict at this index.
    ConflictAt(Index),
    Snapshot(Index),
}

/// The numbers in the crate's `to_commit` panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    pub leader: NodeId,
    pub to_commit: Index,
    pub last_index: Index,
}

impl std::fmt::Display for Halt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "to_commit {} is out of range [last_index {}]", self.to_commit, self.last_index)
    }
}
