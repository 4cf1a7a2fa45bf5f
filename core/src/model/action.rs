use super::{
    AutopilotSettings, BreakableRule, ClientId, ClientSettings, ConfChange, Index, KeyRequest, Kinds, Links, MemberOp,
    MessageFilter, MessageId, NetworkConditions, NodeId, NodeSet, Pace, Queue, Tick,
};
use std::rc::Rc;

/// One command of the scenario language: the only way to change a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Tick {
        count: u32,
        on: Option<NodeSet>,
    },
    Run(u32),
    /// A number of rounds in this range, drawn from the seed.
    RunBetween(u32, u32),
    Settle(Option<NodeSet>),
    Deliver(MessageFilter),
    Drop(MessageFilter),
    Duplicate(MessageFilter),
    Hold(MessageFilter),
    Release(MessageFilter),
    Partition(Vec<NodeSet>),
    Isolate(NodeId),
    Cut {
        from: NodeId,
        to: NodeId,
    },
    Heal,
    Network(Links, NetworkConditions),
    /// For every link from one of these groups to another.
    NetworkBetween(Vec<NodeSet>, NetworkConditions),
    Unreachable {
        from: NodeId,
        to: NodeId,
    },
    Campaign(NodeId),
    /// None makes it random again.
    Timeout(NodeId, Option<Tick>),
    /// Sets a key, or adds to it.
    Propose(NodeId, KeyRequest),
    Read {
        node: NodeId,
        key: Rc<str>,
        local: bool,
    },
    /// `write` and `get`.
    Ask {
        request: KeyRequest,
        by: Option<ClientId>,
        at: Option<NodeId>,
    },
    Client(ClientId, ClientSettings),
    IsolateClient(ClientId),
    Reject(NodeSet, Rejecting),
    RejectMessage(MessageId, Rejecting),
    Accept(NodeSet),
    Crash(NodeSet),
    Restart(NodeSet),
    Wipe(NodeSet),
    Start(NodeSet),
    Backup(NodeSet),
    Restore(NodeSet),
    Force {
        nodes: NodeSet,
        voters: NodeSet,
    },
    /// `stall` and `slow`.
    Pace(NodeSet, Queue, Pace),
    /// `sync` and `apply`: so many of the oldest that wait, or all.
    Finish(NodeSet, Queue, Option<u32>),
    Pause(NodeSet),
    Resume(NodeSet),
    Compact {
        nodes: NodeSet,
        to: Option<Index>,
    },
    Transfer {
        from: NodeId,
        to: NodeId,
    },
    Conf(NodeId, ConfChange),
    Break(NodeSet, BreakableRule),
    /// None mends every rule.
    Mend(NodeSet, Option<BreakableRule>),
    Operate(OperatorCommand),
}

impl Action {
    /// Whether each of its steps delivers what is due, and then ticks.
    pub fn is_run(&self) -> bool {
        matches!(self, Self::Run(_) | Self::RunBetween(..))
    }
}

/// A command for the programs that run on top of Raft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OperatorCommand {
    Member(MemberOp, NodeId),
    Recover { nodes: NodeSet, attempts: Option<u32> },
    Autopilot { on: bool, settings: AutopilotSettings },
    Want { nodes: NodeSet, leader: Option<NodeId> },
    Forget(NodeSet),
}

/// What a follower does with entries that it was told to reject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Rejecting {
    Discarding,
    Storing,
}
