//! What an attempt of a cure looks for among its events.

use crate::history::Past;
use crate::model::{
    Action, Call, ClientEvent, Ending, EventKind, KeyRequest, NodeCommand, NodeId, OperatorEvent, Proposal, Read,
    Request, View,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// A leader commits an entry that the run does not have yet.
    Commit,
    Answer(Asking),
    /// The next request that is made gets an answer.
    NewAnswer,
    /// The server proposes this call, or refuses it.
    Served(Call),
}

/// A `propose`, a `read`, or a `write` or `get`, by its id.
#[derive(Clone, Copy, PartialEq)]
pub enum Asking {
    Proposal(u32),
    Read(u32),
    Operation(u32),
}

impl Asking {
    /// The request that a node or a client is dealing with in this event.
    pub fn of(kind: &EventKind) -> Option<Self> {
        match kind {
            EventKind::Client(
                ClientEvent::Tried { operation, .. }
                | ClientEvent::AnswerLost { operation, .. }
                | ClientEvent::Ended { operation, .. },
            ) => Some(Self::Operation(operation.id)),
            EventKind::Proposed { proposal, .. }
            | EventKind::ClientTold { proposal, .. }
            | EventKind::CommandWaits { command: NodeCommand::Propose(proposal), .. }
            | EventKind::CommandLost { command: NodeCommand::Propose(proposal), .. } => {
                Some(Self::of_proposal(proposal))
            }
            EventKind::ReadAsked { read, .. }
            | EventKind::ReadWaits { read, .. }
            | EventKind::ReadAnswered { read, .. }
            | EventKind::CommandWaits { command: NodeCommand::Read(read), .. }
            | EventKind::CommandLost { command: NodeCommand::Read(read), .. } => Some(Self::of_read(read)),
            _ => None,
        }
    }

    pub fn of_proposal(proposal: &Proposal) -> Self {
        match &proposal.request {
            Request::Operation(operation) => Self::Operation(operation.id),
            Request::Write(_) | Request::Conf(_) => Self::Proposal(proposal.id),
        }
    }

    pub fn of_read(read: &Read) -> Self {
        read.operation.as_ref().map_or(Self::Read(read.id), |operation| Self::Operation(operation.id))
    }
}

impl Goal {
    /// The node that reaches the goal in this event, if one does. `past` is the run that was copied.
    pub fn reached_by(&mut self, past: Past, view: &View, kind: &EventKind) -> Option<NodeId> {
        match (*self, kind) {
            (Self::Commit, EventKind::Committed { node, last, .. }) => past.entry(last.key).is_none().then_some(*node),
            (
                Self::Served(wanted),
                &EventKind::Operator(OperatorEvent::Proposing { call, .. } | OperatorEvent::Refused(call, _)),
            ) if call == wanted => view.leader().map(|leader| leader.id),
            (Self::NewAnswer, _) => {
                *self = Self::Answer(Asking::of(kind)?);
                None
            }
            (Self::Answer(asking), _) if Asking::of(kind) == Some(asking) => match kind {
                EventKind::Client(ClientEvent::Ended { ending: Ending::Ok(_) | Ending::Refused, node, .. }) => *node,
                EventKind::ClientTold { proposal, success: true } => Some(proposal.asked),
                EventKind::ReadAnswered { read, .. } if read.operation.is_none() => Some(read.asked),
                _ => None,
            },
            _ => None,
        }
    }

    /// A write for a leader that has nothing new to commit.
    pub fn probe(self, past: Past, view: &View) -> Option<Action> {
        let leader = view.leader().filter(|leader| self == Self::Commit && leader.frozen.is_none())?;
        let is_idle = leader.log.entries.last().is_none_or(|last| past.entry(last.key).is_some());
        is_idle.then(|| probe_at(leader.id))
    }
}

pub fn probe_at(leader: NodeId) -> Action {
    Action::Propose(leader, KeyRequest::set("probe", "1"))
}
