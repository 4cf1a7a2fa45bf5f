//! How far each restore agent has come.

use raftlens::history::Past;
use raftlens::model::{Call, Caller, EventId, EventKind, MemberOp, NodeId, OperatorEvent};

pub const RECOVERY_STEPS: [&str; 3] = ["Remove it", "Add it as a learner", "Promote it once it has caught up"];

pub struct Recovery {
    pub node: NodeId,
    /// How many of [`RECOVERY_STEPS`] are done.
    pub done: usize,
    /// The agent's latest news.
    pub latest: EventId,
}

/// The latest recovery of each node that has had one.
pub fn recoveries(past: Past) -> Vec<Recovery> {
    let mut all: Vec<Recovery> = Vec::new();
    for (latest, event) in past.without_heartbeats(0) {
        let EventKind::Operator(event) = &event.kind else { continue };
        let (node, done) = match *event {
            OperatorEvent::RecoveryBegan { nodes, .. } => {
                all.retain(|earlier| !nodes.contains(earlier.node));
                all.extend(nodes.iter().map(|node| Recovery { node, done: 0, latest }));
                continue;
            }
            OperatorEvent::Done(Call { caller: Caller::Agent, op: MemberOp::Remove, node }) => (node, 1),
            OperatorEvent::Done(Call { caller: Caller::Agent, op: MemberOp::AddLearner, node }) => (node, 2),
            OperatorEvent::Recovered { node, .. } => (node, 3),
            OperatorEvent::RecoveryRefused { node, .. }
            | OperatorEvent::Refused(Call { caller: Caller::Agent, node, .. }, _)
            | OperatorEvent::Proposing { call: Call { caller: Caller::Agent, node, .. }, .. } => (node, 0),
            _ => continue,
        };
        if let Some(recovery) = all.iter_mut().find(|recovery| recovery.node == node) {
            *recovery = Recovery { node, done: done.max(recovery.done), latest };
        }
    }
    all
}
