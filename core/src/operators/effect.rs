use crate::model::{Action, NodeId, OperatorEvent};

/// What an operator wants done.
pub enum Effect {
    Report(OperatorEvent),
    Do(Action),
    /// Discard the messages to and from this node.
    Purge(NodeId),
    /// Have this stopped node start with no membership.
    ForgetFounders(NodeId),
}
