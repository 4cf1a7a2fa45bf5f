//! A leader's count of copies can be wrong: a node may lose an entry after acknowledging it.

use super::facts::{Fact, Group};
use super::text::{Text, text};
use super::words::{agree, label, names};
use crate::history::Past;
use crate::model::{Entry, Membership, NodeSet};

/// Whether a leader knows where an entry is, or only believes it.
pub enum Belief {
    Right(Fact),
    Wrong { correction: Text },
}

impl Belief {
    pub fn of(past: Past, entry: &Entry, acks: NodeSet, membership: &Membership) -> Self {
        let (counted, holding) = (acks & membership.all_voters(), Group::Holding(entry.key));
        let lacking = counted - past.holders(entry);
        if lacking.is_empty() {
            return Self::Right(Fact::Among(holding, counted));
        }
        let correction =
            text!(" In fact {} {} not have {}.", names(lacking), agree(lacking, "does", "do"), label(entry));
        Self::Wrong { correction: correction.stating(Fact::Outside(holding, lacking)) }
    }

    /// For a count of an index at which the leader has no entry.
    pub fn baseless() -> Self {
        Self::Wrong { correction: " Its own log does not reach that far.".into() }
    }

    pub fn verb(&self, if_right: &str, if_wrong: &str) -> Text {
        match self {
            Self::Right(fact) => Text::from(if_right).stating(fact.clone()),
            Self::Wrong { .. } => if_wrong.into(),
        }
    }

    /// A sentence to follow the count, which is empty if the leader is right.
    pub fn correction(&self) -> Text {
        match self {
            Self::Right(_) => Text::default(),
            Self::Wrong { correction } => correction.clone(),
        }
    }
}
