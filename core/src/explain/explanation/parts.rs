//! What several kinds of explanation have in common.

use crate::explain::facts::{Fact, Facts, Group, Share};
use crate::model::{Entry, Membership, Message, MessageKind, NodeId, NodeSet, Term};
use std::rc::Rc;

/// Some nodes, counted by the configuration of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Headcount {
    pub judge: NodeId,
    pub membership: Membership,
    pub nodes: NodeSet,
}

impl Headcount {
    pub fn of(judge: NodeId, membership: &Membership, nodes: NodeSet) -> Self {
        Self { judge, membership: *membership, nodes }
    }

    pub fn voters(&self) -> NodeSet {
        self.nodes & self.membership.all_voters()
    }

    pub fn is_majority(&self) -> bool {
        self.membership.is_quorum(self.nodes)
    }

    pub fn share(&self) -> Share {
        let of = |voters: NodeSet| ((self.nodes & voters).len(), voters.len());
        Share { new: of(self.membership.voters), old: self.membership.is_joint().then(|| of(self.membership.outgoing)) }
    }

    /// The size of a majority, and of a majority of the old voters while the configuration is joint.
    pub fn needed(&self) -> (usize, Option<usize>) {
        (self.membership.voters.majority(), self.membership.is_joint().then(|| self.membership.outgoing.majority()))
    }

    /// The nodes are those in `group`.
    pub(super) fn state(&self, group: Group, facts: &mut Facts) {
        let (judge, (new, old)) = (self.judge, self.needed());
        facts.add(Fact::Counted { group, judge, share: self.share() });
        facts.add(Fact::Needed { judge, new, old });
    }

    pub(super) fn state_with_names(&self, group: Group, facts: &mut Facts) {
        self.state(group, facts);
        facts.add(Fact::NamedVoters { group, judge: self.judge, nodes: self.voters() });
    }

    /// The nodes have acknowledged `entry` to the judge. Those that are `lacking` have lost it since.
    pub(super) fn state_acknowledged(&self, entry: &Entry, lacking: NodeSet, facts: &mut Facts) {
        self.state(Group::Acknowledged { leader: self.judge, index: entry.index }, facts);
        facts.add(Fact::Among(Group::Holding(entry.key), self.voters() - lacking));
        facts.add(Fact::Outside(Group::Holding(entry.key), lacking));
    }
}

/// The first few of some entries, and the number of the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntryList {
    pub named: Vec<Rc<Entry>>,
    pub more: u32,
}

impl EntryList {
    pub const MOST_NAMED: usize = 3;

    pub fn count(&self) -> u32 {
        self.named.len() as u32 + self.more
    }

    pub fn append(&mut self, other: &Self) {
        self.extend(&other.named);
        self.more += other.more;
    }

    /// The entry that is most worth following.
    pub fn lead(&self) -> Option<&Rc<Entry>> {
        self.named.iter().find(|entry| entry.proposal().is_some()).or(self.named.first())
    }
}

impl<'a> Extend<&'a Rc<Entry>> for EntryList {
    fn extend<I: IntoIterator<Item = &'a Rc<Entry>>>(&mut self, entries: I) {
        for entry in entries {
            if self.named.len() < Self::MOST_NAMED { self.named.push(entry.clone()) } else { self.more += 1 }
        }
    }
}

impl<'a> FromIterator<&'a Rc<Entry>> for EntryList {
    fn from_iter<I: IntoIterator<Item = &'a Rc<Entry>>>(entries: I) -> Self {
        let mut list = Self::default();
        list.extend(entries);
        list
    }
}

/// A message without its id, so that two tries of the same thing are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageLabel {
    pub from: NodeId,
    pub to: NodeSet,
    pub kind: MessageKind,
    pub reject: bool,
    pub term: Term,
}

impl From<&Message> for MessageLabel {
    fn from(&Message { from, to, kind, reject, term, .. }: &Message) -> Self {
        Self { from, to: to.into(), kind, reject, term }
    }
}
