use crate::history::Tag;
use crate::model::{Entry, Index, Kinds, NodeId, NodeSet, OperationStatus};
use smol_str::SmolStr;
use std::rc::Rc;

/// Why a lesson's goal can no longer be met.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum DeadEnd {
    Committed(Rc<Entry>),
    Safe(Rc<Entry>),
    Gone(Rc<Entry>),
    Doomed(Rc<Entry>),
    StaysOn(Rc<Entry>, NodeSet),
    Placed(Rc<Entry>),
    /// The number counts from 1.
    OperationEnded(u32, OperationStatus, Option<SmolStr>),
    ReadEnded(u32, Option<SmolStr>),
    UnwantedAnswer,
    ValueIsNowhere(SmolStr),
    NotLinearizable,
    SafetyBroken,
    /// It has this value already, and can only rise.
    TooHigh(#[kinds] Quantity, Index),
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Quantity {
    Tick,
    Events(Tag),
    Copies(Rc<Entry>),
    LogLines(NodeId),
    Term(NodeId),
    Commit(NodeId),
    Applied(NodeId),
}
