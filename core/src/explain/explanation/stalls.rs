use super::parts::{Headcount, MessageLabel};
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::model::{Call, ClientId, Entry, Frozen, Index, KeyRequest, Kinds, Membership, NodeId, NodeSet, Term, Tick};
use crate::search::{Cure, StallCause, StallKind};
use std::rc::Rc;

/// Why a leader cannot commit, and why nobody leads.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Obstacle {
    AllIsWell,
    NoLeader,
    NoCommit {
        leader: NodeId,
        term: Term,
    },
    Untested(NodeId),
    CallWaits(Call),

    /// `nodes` all go by the judge's configuration.
    NeedsMajority {
        nodes: NodeSet,
        voters: Headcount,
    },
    /// This stands between `asker` and each of the nodes, which are voters.
    Blocked {
        asker: NodeId,
        #[kinds]
        cause: StallCause,
        nodes: NodeSet,
    },
    /// These are running, but are not voters for `judge`.
    Uncounted {
        judge: NodeId,
        nodes: NodeSet,
    },
    /// `judge` has applied more of the log, and `leader` is not in its configuration.
    RemovedElsewhere {
        leader: NodeId,
        judge: NodeId,
        membership: Membership,
    },
    OtherConfiguration {
        node: NodeId,
        membership: Membership,
    },
    Frozen(NodeId, Frozen),
    Transferring {
        leader: NodeId,
        to: NodeId,
    },
    LeaderIsNoMember(NodeId),
    RivalTerm {
        node: NodeId,
        term: Term,
    },
    WillLoseItsVote {
        leader: NodeId,
        change: Rc<Entry>,
        steps_down: bool,
    },
    WillNeedOthers {
        leader: NodeId,
        change: Rc<Entry>,
        voters: Headcount,
    },
    TooSlow {
        timeout: Tick,
        delay: Tick,
        disk: Option<(Tick, NodeId)>,
    },

    NoneRunning,
    UnplayableLogs,
    NoVoterRunning,
    UnappliedChange {
        node: NodeId,
        change: Rc<Entry>,
    },
    CannotSaveVote(NodeId),
    CouldWin {
        node: NodeId,
        ticks: Tick,
    },
    Campaigning(NodeId),
    SameTimeouts(NodeSet),
    Leased {
        voters: NodeSet,
        candidate: NodeId,
    },
    CouldNotCommit {
        candidate: NodeId,
        rejecting: NodeSet,
    },
    /// The change is committed, and these nodes do not know that.
    UnknownChange {
        change: Rc<Entry>,
        nodes: NodeSet,
        hold_it: bool,
    },

    // Waiting will never end these.
    AllBlank,
    /// One could be elected with the help of `absent`, unless that is empty.
    NobodyElectable {
        candidates: NodeSet,
        absent: NodeSet,
    },
    SnapshotOmits {
        leader: NodeId,
        term: Term,
        nodes: NodeSet,
    },
    NeedsFounders {
        leader: NodeId,
        term: Term,
        nodes: NodeSet,
    },
    SilentlyAhead {
        leader: NodeId,
        term: Term,
        nodes: NodeSet,
    },
    Halted {
        leader: NodeId,
        term: Term,
        nodes: NodeSet,
    },
}

/// Where a waiting client's request has got to.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Unanswered {
    Waits {
        client: Option<ClientId>,
        request: KeyRequest,
        others: u32,
    },
    EntryIsGone(Rc<Entry>),
    /// The entry is committed, and the rest say why the node that was asked gives no answer.
    AskedIsDown(Rc<Entry>, NodeId),
    AskedIsRemoved(Rc<Entry>, NodeId),
    AskedHasNotLearned(Rc<Entry>, NodeId),
    AskedHasNotApplied(Rc<Entry>, NodeId),
    AskedIsPastIt(Rc<Entry>, NodeId),
    InFlight {
        message: MessageLabel,
        is_held: bool,
    },
    BehindDisk(NodeId),
    MessageLost,
    /// The node has been given an index to read at.
    BehindReadIndex {
        node: NodeId,
        index: Index,
        commit: Index,
    },
    ClientCutOff(ClientId),
}

/// What has been seen to end a stall, on a copy of the run.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Advice {
    WaitingFails,
    /// A leader may well be elected meanwhile.
    WaitingBringsNoCommit,
    WaitingDoesNotLast,
    LongBacklog,
    NoSafeCure,
    PastLimit,
    DoNotSendAgain,
    NoCure,
    OnlyTime(StallKind, Cure),
    OneCure(StallKind, Cure),
    Cures(Vec<Cure>),
    RetryIsRisky,
    Harmful(Cure),
}

impl Obstacle {
    pub(super) fn state(&self, facts: &mut Facts) {
        match *self {
            Self::NoCommit { leader: node, term } | Self::RivalTerm { node, term } => {
                facts.measure(Measure::Term(node), term)
            }
            Self::NeedsMajority { nodes, voters } => {
                let (new, old) = voters.needed();
                facts.add(Fact::Needed { judge: voters.judge, new, old });
                nodes.iter().for_each(|node| facts.add(Fact::Configured(node, voters.membership)));
            }
            Self::Blocked { asker, cause, nodes } => facts.add(Fact::Obstructed(asker, cause, nodes)),
            Self::Uncounted { judge, nodes } => facts.add(Fact::Uncounted { judge, nodes }),
            Self::RemovedElsewhere { judge: node, membership, .. } | Self::OtherConfiguration { node, membership } => {
                facts.add(Fact::Configured(node, membership))
            }
            Self::CouldNotCommit { candidate, rejecting } => {
                facts.add(Fact::Obstructed(candidate, StallCause::Rejecting, rejecting))
            }
            Self::UnknownChange { ref change, nodes, hold_it } => {
                facts.add(Fact::Committed(change.key));
                facts.add((if hold_it { Fact::Among } else { Fact::Outside })(Group::Holding(change.key), nodes));
            }
            Self::SnapshotOmits { leader, nodes, .. } => {
                facts.add(Fact::Obstructed(leader, StallCause::SnapshotOmits, nodes))
            }
            Self::NeedsFounders { leader, nodes, .. } => {
                facts.add(Fact::Obstructed(leader, StallCause::NeedsFounders, nodes))
            }
            Self::SilentlyAhead { leader, nodes, .. } => {
                facts.add(Fact::Obstructed(leader, StallCause::LaterTerm, nodes))
            }
            _ => {}
        }
    }
}

impl Unanswered {
    pub(super) fn state(&self, facts: &mut Facts) {
        match self {
            Self::EntryIsGone(entry) => facts.add(Fact::Named(Group::Holding(entry.key), NodeSet::EMPTY)),
            Self::AskedIsDown(entry, _)
            | Self::AskedIsRemoved(entry, _)
            | Self::AskedHasNotLearned(entry, _)
            | Self::AskedHasNotApplied(entry, _)
            | Self::AskedIsPastIt(entry, _) => facts.add(Fact::Committed(entry.key)),
            Self::BehindReadIndex { node, commit, .. } => facts.measure(Measure::Commit(*node), *commit),
            _ => {}
        }
    }
}
