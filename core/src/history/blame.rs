//! Traces a violation back to the lost disk or the lapse that let it happen.

use super::ledger::Ledger;
use crate::model::{Entry, EventId, EventKind, Lapse, MessageKind, NodeId, NodeSet, Term};

/// The event of a wipe or a lapse, and its node.
pub type Culprit = (EventId, NodeId);

#[derive(Clone, Default)]
pub struct Suspects {
    /// Oldest first. One with no lapse is a wipe.
    all: Vec<(Culprit, Option<Lapse>)>,
}

impl Suspects {
    pub fn observe(&mut self, at: EventId, kind: &EventKind) {
        match kind {
            EventKind::Wiped(node) => self.all.push(((at, *node), None)),
            EventKind::Lapsed(node, lapse) if lapse.rule().protects_logs() => {
                self.all.push(((at, *node), Some(lapse.clone())))
            }
            _ => {}
        }
    }

    pub fn latest(&self) -> Option<Culprit> {
        self.latest_where(|_, _| true)
    }

    /// `twice` voted for both of the winners of `term`.
    pub fn of_two_leaders(&self, term: Term, twice: NodeSet) -> Option<Culprit> {
        self.latest_where(|(_, node), lapse| {
            twice.contains(node)
                && match lapse {
                    None => true,
                    Some(Lapse::VoteCleared { term: of, .. } | Lapse::VoteLost { term: of, .. }) => *of == term,
                    Some(Lapse::SentUnsynced { term: of, kind, .. }) => {
                        *of == term && *kind != MessageKind::AppendReply
                    }
                    Some(_) => false,
                }
        })
    }

    /// The logs of `nodes` differ where they must not.
    pub fn of_unlike_logs(&self, nodes: NodeSet) -> Option<Culprit> {
        self.latest_where(|(_, node), lapse| {
            nodes.contains(node) && matches!(lapse, Some(Lapse::AcceptedMismatch { .. }))
        })
    }

    /// `entry` is committed, and `lacking` leads or applies without it.
    pub fn of_lost_entry(&self, entry: &Entry, lacking: NodeId, ledger: &Ledger) -> Option<Culprit> {
        let record = &ledger.entries[entry.key.0 as usize];
        let is_open = |id| record.committed.is_none_or(|committed| id < committed);
        self.latest_where(|(id, node), lapse| match lapse {
            None => record.holders_before(id).contains(node),
            Some(Lapse::CommittedByCount { entry: counted, .. }) => {
                counted.index >= entry.index && is_open(id) && record.holders_before(id).contains(node)
            }
            Some(Lapse::VotedForWorseLog { candidate, .. }) => *candidate == lacking,
            Some(Lapse::AcceptedMismatch { wanted, .. }) => {
                wanted.index >= entry.index
                    && (node == lacking || (is_open(id) && !record.holders_before(id).contains(node)))
            }
            Some(Lapse::SentUnsynced { kind: MessageKind::AppendReply, index, .. }) => {
                *index >= entry.index
                    && is_open(id)
                    && ledger.held(node, entry.index).is_none_or(|held| held.key != entry.key)
            }
            Some(_) => false,
        })
    }

    fn latest_where(&self, test: impl Fn(Culprit, Option<&Lapse>) -> bool) -> Option<Culprit> {
        self.all.iter().rfind(|(culprit, lapse)| test(*culprit, lapse.as_ref())).map(|(culprit, _)| *culprit)
    }
}
