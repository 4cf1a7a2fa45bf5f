//! A leader's count of copies can be wrong: a node may lose an entry after acknowledging it.

use super::facts::{Fact, Group};
use super::text::{Text, text};
use super::words::{agree, label, names};
use crate::history::Past;
use crate::model::{Entry, Membership, NodeSet};

/// Whether a leader knows where an entry is, or only believes it.
pub struct Belief {
    correction: Option<Text>,
}

impl Belief {
    pub fn of(past: Past, entry: &Entry, acks: NodeSet, membership: &Membership) -> Self {
        let lacking = (acks & membership.all_voters()) - past.holders(entry);
        let correction = (!lacking.is_empty()).then(|| {
            text!(" In fact {} {} not have {}.", names(lacking), agree(lacking, "does", "do"), label(entry))
                .stating(Fact::Outside(Group::Holding(entry.key), lacking))
        });
        Self { correction }
    }

    /// For a count of an index at which the leader has no entry.
    pub fn baseless() -> Self {
        Self { correction: Some(" Its own log does not reach that far.".into()) }
    }

    pub fn verb(&self, if_right: &'static str, if_wrong: &'static str) -> &'static str {
        if self.correction.is_some() { if_wrong } else { if_right }
    }

    /// A sentence to follow the count, which is empty if the leader is right.
    pub fn correction(&self) -> Text {
        self.correction.clone().unwrap_or_default()
    }
}
