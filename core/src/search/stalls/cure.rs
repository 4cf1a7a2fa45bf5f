//! A way to end a stall, and its cost.

use crate::history::Property;
use crate::model::{Action, KeyRequest, NodeId, NodeSet, Term, Tick};

/// Commands that worked on a copy, and left a cluster that takes writes. With none, time alone did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cure {
    pub actions: Vec<Action>,
    /// How long it then took.
    pub ticks: Tick,
    /// The node that committed or answered, and its term.
    pub node: NodeId,
    pub term: Term,
    /// Whether the answer is to a new request, which the last of `actions` makes.
    pub asks_again: bool,
    pub harm: Option<CureHarm>,
}

impl Cure {
    /// What to append to the run: the commands, and then the wait.
    pub fn lines(&self) -> Vec<Action> {
        self.actions.iter().cloned().chain((self.ticks > 0).then_some(Action::Run(self.ticks))).collect()
    }

    pub fn is_safe(&self) -> bool {
        self.harm.is_none()
    }

    /// Whether the copy came to harm, where a cure that is not safe may also have been lucky.
    pub fn did_harm(&self) -> bool {
        !matches!(self.harm, None | Some(CureHarm::ForgetfulVoters(_)))
    }
}

/// The worst that a cure does on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CureHarm {
    /// A client was told that this write succeeded, and the leader does not have it.
    LosesWrite(KeyRequest),
    Breaks(Property),
    /// The write that is sent again also runs from its first try.
    RunsTwice,
    /// The run was linearizable, and then is not.
    WrongAnswer,
    /// Nothing went wrong on the copy, but an operator cannot know that beforehand.
    ForgetfulVoters(NodeSet),
}
