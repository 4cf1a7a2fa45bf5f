use super::{AutopilotSettings, ConfChange, MemberOp, MessageId, NodeId, NodeSet, Weather, Which, Write};
use std::rc::Rc;

/// One command of the scenario language: the only way to change a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Tick { count: u32, on: Option<NodeSet> },
    Run(u32),
    Settle(Option<NodeSet>),
    Deliver(Which),
    Drop(Which),
    Duplicate(Which),
    Hold(Which),
    Release(Which),
    Partition(Vec<NodeSet>),
    Isolate(NodeId),
    Cut { from: NodeId, to: NodeId },
    Heal,
    Network(Weather),
    Campaign(NodeId),
    Propose(NodeId, Write),
    Read { node: NodeId, key: Rc<str>, local: bool },
    Reject(NodeSet, Rejecting),
    RejectMessage(MessageId, Rejecting),
    Accept(NodeSet),
    Crash(NodeSet),
    Restart(NodeSet),
    Wipe(NodeSet),
    Start(NodeSet),
    Compact(NodeSet),
    Transfer { from: NodeId, to: NodeId },
    Conf(NodeId, ConfChange),
    Operate(Order),
}

/// A command for the programs that run on top of Raft.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Member(MemberOp, NodeId),
    Recover { nodes: NodeSet, attempts: Option<u32> },
    Autopilot { on: bool, settings: AutopilotSettings },
    Want { nodes: NodeSet, leader: Option<NodeId> },
    Forget(NodeSet),
}

/// What a follower does with entries that it was told to reject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejecting {
    Discarding,
    Storing,
}
