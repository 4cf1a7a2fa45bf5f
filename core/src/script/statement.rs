use super::expect::Expectation;
use crate::model::{Action, NodeId, Settings, StatedLog};

/// What one line of a script says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// An empty line, or one with only a comment.
    Nothing,
    Cluster(Settings),
    Log(NodeId, StatedLog),
    Act(Action),
    Expect(Expectation),
}

impl From<Action> for Statement {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Statement {
    /// Whether it says what a run begins with, and so can only come first.
    pub fn is_beginning(&self) -> bool {
        matches!(self, Self::Cluster(_) | Self::Log(..))
    }
}
