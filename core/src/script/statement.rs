use super::expect::Expectation;
use crate::model::{Action, Settings};

/// What one line of a script says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// An empty line, or one with only a comment.
    Nothing,
    Cluster(Settings),
    Act(Action),
    Expect(Expectation),
}

impl From<Action> for Statement {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}
