//! What the programs on top of Raft decide. All of it is raftlens's own model.

use super::{AutopilotSettings, Index, Kinds, NodeId, NodeSet, Term, Tick};
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

/// `Demote` is autopilot's alone: `member` has no such call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum MemberOp {
    AddLearner,
    Promote,
    Remove,
    Demote,
}

impl MemberOp {
    /// Those that `member` takes.
    pub const CALLS: &[Self] = &[Self::AddLearner, Self::Promote, Self::Remove];
}

/// Who wants a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    User,
    /// The restore agent of the node concerned.
    Agent,
    Autopilot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub caller: Caller,
    pub op: MemberOp,
    pub node: NodeId,
}

/// Why the server turned a call down before Raft saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum MemberRefusal {
    Unhealthy { silent: NodeSet },
    TooManyLearners { learners: NodeSet, max: u32 },
    NotInSync { matched: Index, last: Index },
    AlreadyMember,
    NotAMember,
    NotALearner,
    LastVoter,
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum OperatorEvent {
    /// The call waits for a leader, or for an earlier change.
    Queued {
        call: Call,
        frozen_leader: Option<NodeId>,
    },
    Proposing {
        call: Call,
        leader: NodeId,
    },
    Done(Call),
    Refused(Call, #[kinds] MemberRefusal),
    RecoveryBegan {
        nodes: NodeSet,
        attempts: Option<u32>,
    },
    /// An agent's add was refused for the `attempt`-th time.
    RecoveryRefused {
        node: NodeId,
        attempt: u32,
        #[kinds]
        why: MemberRefusal,
        gives_up: bool,
    },
    /// `was_voter` is what the node was when its agent began.
    Recovered {
        node: NodeId,
        was_voter: bool,
    },
    AutopilotSet {
        on: bool,
        settings: AutopilotSettings,
    },
    Wanted {
        nodes: NodeSet,
        leader: Option<NodeId>,
    },
    Forgotten(NodeSet),
    Round(#[kinds] Rc<Round>),
}

/// What autopilot sees of one server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub struct Server {
    pub id: NodeId,
    pub voter: bool,
    /// How long it has been healthy, or why it is not.
    #[kinds]
    pub health: Result<Tick, HealthProblem>,
    pub failed: bool,
    pub stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum HealthProblem {
    NeverHeard,
    Silent(Tick),
    LastTerm { own: Term, leaders: Term },
    Lagging(Index),
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Round {
    NoLeader,
    LeaderFrozen(NodeId),
    /// A change or a transfer was still under way.
    Busy,
    Held {
        leader: NodeId,
        #[kinds]
        servers: Vec<Server>,
        #[kinds]
        decisions: Vec<Decision>,
    },
}

/// One thing that a round did to a node, or chose not to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub node: NodeId,
    pub step: RoundStep,
    pub skipped: Option<Skip>,
}

/// A step that is skipped does not count as reached.
impl Kinds for Decision {
    fn all_kinds(visit: &mut dyn FnMut(&'static str)) {
        RoundStep::all_kinds(visit);
        Skip::all_kinds(visit);
    }

    fn kinds(&self, visit: &mut dyn FnMut(&'static str)) {
        match self.skipped {
            Some(skip) => skip.kinds(visit),
            None => self.step.kinds(visit),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum RoundStep {
    Promote,
    Demote,
    Transfer,
    Prune { voter: bool, stale: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Skip {
    Unhealthy(HealthProblem),
    NotStable {
        healthy_for: Tick,
        needs: Tick,
    },
    NotWanted,
    BeingPruned,
    AfterPromotions,
    /// A learner named by `want` is healthy and will be promoted once stable.
    AwaitingPromotion(NodeId),
    AfterDemotions,
    IsLeader,
    UnknownLeader,
    NotAVoter,
    CleanupOff,
    BudgetSpent {
        budget: u32,
        voters: u32,
    },
    MinQuorum {
        min: u32,
    },
}
