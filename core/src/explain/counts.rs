//! The phrases that name nodes, count them or give a node's numbers. Each carries its fact.

use super::facts::{Fact, Group, Measure, Share};
use super::text::{Text, text};
use super::words::{configuration, counted, names};
use crate::model::{Membership, NodeId, NodeSet};

/// "n1 and n2", which are the whole of `group`.
pub fn all_of(group: Group, nodes: NodeSet) -> Text {
    names(nodes).stating(Fact::Named(group, nodes))
}

/// "n1 and n2", which are in `group`.
pub fn some_of(group: Group, nodes: NodeSet) -> Text {
    names(nodes).stating(Fact::Among(group, nodes))
}

pub fn number(measure: Measure, value: u32) -> Text {
    text!("{value}").stating(Fact::Measured(measure, value))
}

fn count(nodes: NodeSet, membership: &Membership) -> Share {
    let of = |voters: NodeSet| ((nodes & voters).len(), voters.len());
    Share { new: of(membership.voters), old: membership.is_joint().then(|| of(membership.outgoing)) }
}

fn share_words(Share { new: (some, all), old }: Share) -> Text {
    match old {
        Some((some_old, all_old)) => text!("{some} of {all} new voters and {some_old} of {all_old} old"),
        None => text!("{some} of {}", counted(all as u32, "voter", "voters")),
    }
}

/// As [`Electorate::share`], by a configuration that need be no node's. So it carries no fact.
pub fn share(nodes: NodeSet, membership: &Membership) -> Text {
    share_words(count(nodes, membership))
}

/// Who votes, as one node sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Electorate {
    pub judge: NodeId,
    pub membership: Membership,
}

impl Electorate {
    pub fn of(judge: NodeId, membership: &Membership) -> Self {
        Self { judge, membership: *membership }
    }

    /// The names of the voters among `nodes`, which are the whole of `group`.
    pub fn voters(self, group: Group, nodes: NodeSet) -> Text {
        let nodes = nodes & self.membership.all_voters();
        names(nodes).stating(Fact::NamedVoters { group, judge: self.judge, nodes })
    }

    /// "2 of 3 voters", or both counts while joint.
    pub fn share(self, group: Group, nodes: NodeSet) -> Text {
        let Self { judge, membership } = self;
        let share = count(nodes, &membership);
        share_words(share).stating(Fact::Counted { group, judge, share })
    }

    /// The size of a quorum: "2", or both sizes while joint.
    pub fn quorum(self) -> Text {
        let Self { judge, membership } = self;
        let (new, old) = (membership.voters.majority(), membership.is_joint().then(|| membership.outgoing.majority()));
        old.map_or_else(|| text!("{new}"), |old| text!("{new} new and {old} old")).stating(Fact::Needed {
            judge,
            new,
            old,
        })
    }

    /// "2 of n1, n2 and n3", or two such while joint.
    pub fn need(self) -> Text {
        let Self { judge, membership: membership @ Membership { voters, outgoing, .. } } = self;
        let (new, old) = (voters.majority(), membership.is_joint().then(|| outgoing.majority()));
        let also = old.map(|old| text!(", and also {old} of {}", names(outgoing))).unwrap_or_default();
        text!("{new} of {}{also}", names(voters))
            .stating(Fact::Needed { judge, new, old })
            .stating(Fact::Configured(judge, membership))
    }

    /// "voters n1 and n2; learner n3".
    pub fn configuration(self) -> Text {
        configuration(&self.membership).stating(Fact::Configured(self.judge, self.membership))
    }
}
