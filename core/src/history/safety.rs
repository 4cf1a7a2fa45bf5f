//! Checks the five properties of the Raft paper's Figure 3, one event at a time.
//! It sees only events, so a fault in the simulator cannot hide from it.

use super::blame::{Culprit, Suspects};
use super::ledger::Ledger;
use crate::model::limits::MAX_NODE;
use crate::model::{
    Entry, EntryKey, EventId, EventKind, Index, Kinds, NodeId, NodeSet, PerNode, Position, Snapshot, Term,
};
use std::collections::BTreeMap;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray, Kinds)]
#[strum(serialize_all = "kebab-case")]
pub enum Property {
    ElectionSafety,
    LeaderAppendOnly,
    LogMatching,
    LeaderCompleteness,
    StateMachineSafety,
}

/// The first time that a property broke.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub property: Property,
    pub at: EventId,
    /// The node on which it came to light.
    pub node: NodeId,
    /// The rival leader, the owner of the other log, or the node that first committed or applied the index.
    pub other: NodeId,
    /// The entry concerned. For election safety, only the term is set.
    pub position: Position,
    pub culprit: Option<Culprit>,
}

/// The first commit of one index.
#[derive(Clone, Copy)]
struct FirstCommit {
    by: NodeId,
    in_term: Term,
}

#[derive(Clone, Default)]
pub struct Checker {
    pub violations: Vec<Violation>,
    /// The first winner of each term, and its voters.
    winners: BTreeMap<Term, (NodeId, NodeSet)>,
    leading: PerNode<Option<Term>>,
    /// From the first index.
    commits: Vec<FirstCommit>,
    /// The first entry applied at each index, and by whom.
    applied: Vec<(EntryKey, NodeId)>,
    /// Up to where each node's log is known to be the committed one.
    verified: PerNode<Index>,
    suspects: Suspects,
}

impl Checker {
    /// `ledger` has yet to see this event.
    pub fn observe(&mut self, at: EventId, kind: &EventKind, ledger: &Ledger) {
        match kind {
            EventKind::Elected { node, term, votes, .. } => {
                self.leading[node.slot()] = Some(*term);
                self.check_sole_winner(at, *node, *term, *votes);
                let unverified = (self.verified[node.slot()] + 1).max(ledger.first_index())
                    ..ledger.first_index() + self.commits.len() as Index;
                unverified.for_each(|index| self.check_leader_holds(at, *node, index, ledger));
            }
            EventKind::SteppedDown { node, .. }
            | EventKind::Campaigned { node, .. }
            | EventKind::Crashed { node, .. }
            | EventKind::Halted(node, _) => {
                self.leading[node.slot()] = None;
            }
            EventKind::Wiped(node) | EventKind::BackupRestored { node, .. } => {
                self.leading[node.slot()] = None;
                self.verified[node.slot()] = 0;
                self.suspects.observe(at, kind);
            }
            EventKind::Breached(..) | EventKind::Forced { .. } => self.suspects.observe(at, kind),
            EventKind::Overwritten { node, entry, .. } if self.leading[node.slot()].is_some() => {
                self.report(Property::LeaderAppendOnly, at, (*node, *node), entry.position(), None);
            }
            EventKind::Appended { node, entry, .. } | EventKind::Stored { node, entry } => {
                self.check_logs_match(at, *node, entry, ledger)
            }
            EventKind::WritesLost { node, saved, .. } => {
                self.verified[node.slot()] = self.verified[node.slot()].min(saved.commit);
                // A sole voter wins before its term is on disk. A win that is lost so has reached nobody.
                self.winners.retain(|&term, winner| term <= saved.term || *winner != (*node, (*node).into()));
            }
            EventKind::Committed { node, term, first, last, waits, .. } => {
                for entry in (*first..=last.index).filter_map(|index| ledger.held(*node, index)) {
                    self.check_committed(at, *node, *term, entry, ledger);
                    if waits.is_none() {
                        self.check_applied(at, *node, entry, ledger);
                    }
                }
            }
            EventKind::Applied { node, first, last } => {
                for entry in (*first..=last.index).filter_map(|index| ledger.held(*node, index)) {
                    self.check_applied(at, *node, entry, ledger);
                }
            }
            EventKind::Restored { node, snapshot, waits } => {
                self.verified[node.slot()] = 0;
                snapshot.covered.iter().for_each(|&key| self.check_committed(at, *node, 0, ledger.entry(key), ledger));
                if !waits {
                    self.check_restored(at, *node, snapshot, ledger);
                }
            }
            EventKind::StoreRestored { node, snapshot } => self.check_restored(at, *node, snapshot, ledger),
            _ => {}
        }
    }

    fn check_sole_winner(&mut self, at: EventId, node: NodeId, term: Term, votes: NodeSet) {
        let (first, first_votes) = *self.winners.entry(term).or_insert((node, votes));
        if first != node && !self.has_broken(Property::ElectionSafety) {
            let culprit = self.suspects.of_two_leaders(term, votes & first_votes);
            self.report(Property::ElectionSafety, at, (node, first), Position { index: 0, term }, culprit);
        }
    }

    /// By induction, it is enough to compare each new entry and the one before it.
    fn check_logs_match(&mut self, at: EventId, node: NodeId, entry: &Entry, ledger: &Ledger) {
        // With one entry ever made at each of the two indexes, no two logs can differ there.
        if ledger.keys_at(entry.index).iter().all(|&key| key == entry.key) && ledger.keys_at(entry.index - 1).len() <= 1
        {
            return;
        }
        for other in (1..=MAX_NODE).map(NodeId).filter(|&other| other != node) {
            let Some(theirs) = ledger.held(other, entry.index).filter(|theirs| theirs.term == entry.term) else {
                continue;
            };
            let previous = ledger.held(node, entry.index - 1).zip(ledger.held(other, entry.index - 1));
            let differs =
                !theirs.same_content(entry) || previous.is_some_and(|(ours, theirs)| !ours.same_content(theirs));
            if differs && !self.has_broken(Property::LogMatching) {
                let culprit = self.suspects.of_unlike_logs([node, other].into_iter().collect());
                self.report(Property::LogMatching, at, (node, other), entry.position(), culprit);
            }
        }
    }

    fn check_restored(&mut self, at: EventId, node: NodeId, snapshot: &Snapshot, ledger: &Ledger) {
        snapshot.covered.iter().for_each(|&key| self.check_applied(at, node, ledger.entry(key), ledger));
    }

    fn check_applied(&mut self, at: EventId, node: NodeId, entry: &Entry, ledger: &Ledger) {
        let Some(&(key, by)) = self.applied.get(ledger.place(entry.index)) else {
            return self.applied.push((entry.key, node));
        };
        let first = ledger.entry(key);
        if !first.same_content(entry) && !self.has_broken(Property::StateMachineSafety) {
            let culprit = self.suspects.of_lost_entry(first, node, ledger);
            self.report(Property::StateMachineSafety, at, (node, by), first.position(), culprit);
        }
    }

    fn check_committed(&mut self, at: EventId, node: NodeId, term: Term, entry: &Entry, ledger: &Ledger) {
        match (ledger.committed(entry.index), self.commit(entry.index, ledger)) {
            // No property is broken until both are applied.
            (Some(first), Some(_)) if !first.same_content(entry) => return,
            (_, None) => {
                self.commits.push(FirstCommit { by: node, in_term: term });
                // A deposed leader can commit after its successor was elected.
                for leader in (1..=MAX_NODE)
                    .map(NodeId)
                    .filter(|leader| self.leading[leader.slot()] > Some(term))
                    .collect::<NodeSet>()
                    .iter()
                {
                    self.check_holds(at, leader, entry, node, ledger);
                }
            }
            _ => {}
        }
        if self.verified[node.slot()].max(ledger.first_index() - 1) + 1 == entry.index {
            self.verified[node.slot()] = entry.index;
        }
    }

    fn check_leader_holds(&mut self, at: EventId, leader: NodeId, index: Index, ledger: &Ledger) {
        if let (Some(entry), Some(commit)) = (ledger.committed(index), self.commit(index, ledger))
            && self.leading[leader.slot()] > Some(commit.in_term)
        {
            self.check_holds(at, leader, entry, commit.by, ledger);
        }
    }

    fn check_holds(&mut self, at: EventId, leader: NodeId, entry: &Entry, committer: NodeId, ledger: &Ledger) {
        let lacks_it = !ledger.held(leader, entry.index).is_some_and(|held| held.same_content(entry));
        if lacks_it && !self.has_broken(Property::LeaderCompleteness) {
            let culprit = self.suspects.of_lost_entry(entry, leader, ledger);
            self.report(Property::LeaderCompleteness, at, (leader, committer), entry.position(), culprit);
        }
    }

    fn commit(&self, index: Index, ledger: &Ledger) -> Option<FirstCommit> {
        self.commits.get(ledger.place(index)).copied()
    }

    /// Only a property's first break is reported, so the long search for a culprit is made only for that.
    fn has_broken(&self, property: Property) -> bool {
        self.violations.iter().any(|violation| violation.property == property)
    }

    fn report(
        &mut self,
        property: Property,
        at: EventId,
        (node, other): (NodeId, NodeId),
        position: Position,
        culprit: Option<Culprit>,
    ) {
        if !self.has_broken(property) {
            // With no culprit of its own, a break follows from the one before it.
            let culprit = culprit.or_else(|| self.violations.last()?.culprit).or(self.suspects.latest());
            self.violations.push(Violation { property, at, node, other, position, culprit });
        }
    }
}
