//! Traces a violation back to the lost disk or the breach that let it happen.

use super::ledger::Ledger;
use crate::model::{Breach, Entry, EventId, EventKind, MessageKind, NodeId, NodeSet, Term};

/// The event of a change to a disk or of a breach, and its node.
pub type Culprit = (EventId, NodeId);

#[derive(Clone, Default)]
pub struct Suspects {
    /// Oldest first. One with no breach is a change to a disk: a wipe, a restored backup or a forced membership.
    all: Vec<(Culprit, Option<Breach>)>,
    latest_force: Option<Culprit>,
}

impl Suspects {
    pub fn observe(&mut self, at: EventId, kind: &EventKind) {
        if let EventKind::Forced { node, .. } = kind {
            self.latest_force = Some((at, *node));
        }
        match kind {
            EventKind::Wiped(node) | EventKind::BackupRestored { node, .. } | EventKind::Forced { node, .. } => {
                self.all.push(((at, *node), None))
            }
            EventKind::Breached(node, breach) if breach.rule().protects_logs() => {
                self.all.push(((at, *node), Some(breach.clone())))
            }
            _ => {}
        }
    }

    /// For a violation that fits no suspect better. A forced membership can break any property by itself.
    pub fn latest(&self) -> Option<Culprit> {
        self.latest_force.or_else(|| self.latest_where(|_, _| true))
    }

    /// `twice` voted for both of the winners of `term`.
    pub fn of_two_leaders(&self, term: Term, twice: NodeSet) -> Option<Culprit> {
        self.latest_where(|(_, node), breach| {
            let counts_old_vote = matches!(breach, Some(Breach::OldReplyCounted { term: of, kind: MessageKind::VoteReply, .. }) if *of == term);
            counts_old_vote || twice.contains(node)
                && match breach {
                    None => true,
                    Some(Breach::TermLost { term: reached, back_to }) => (*back_to..=*reached).contains(&term),
                    Some(Breach::VoteCleared { term: of, .. } | Breach::VoteLost { term: of, .. }) => *of == term,
                    Some(Breach::SentUnsynced { term: of, kind, .. }) => {
                        *of == term && *kind != MessageKind::AppendReply
                    }
                    Some(_) => false,
                }
        })
    }

    /// The logs of `nodes` differ where they must not.
    pub fn of_unlike_logs(&self, nodes: NodeSet) -> Option<Culprit> {
        self.latest_where(|(_, node), breach| {
            nodes.contains(node) && matches!(breach, Some(Breach::AcceptedMismatch { .. }))
        })
    }

    /// `entry` is committed, and `lacking` leads or applies without it.
    pub fn of_lost_entry(&self, entry: &Entry, lacking: NodeId, ledger: &Ledger) -> Option<Culprit> {
        let record = &ledger.entries[entry.key.0 as usize];
        let is_open = |id| record.committed.is_none_or(|committed| id < committed);
        self.latest_where(|(id, node), breach| match breach {
            None => record.holders_before(id).contains(node),
            Some(Breach::CommittedByCount { entry: counted, .. }) => {
                counted.index >= entry.index && is_open(id) && record.holders_before(id).contains(node)
            }
            Some(Breach::VotedForWorseLog { candidate, .. }) => *candidate == lacking,
            Some(Breach::AcceptedMismatch { wanted, .. }) => {
                wanted.index >= entry.index
                    && (node == lacking || (is_open(id) && !record.holders_before(id).contains(node)))
            }
            Some(Breach::SentUnsynced { kind: MessageKind::AppendReply, index, .. }) => {
                *index >= entry.index
                    && is_open(id)
                    && ledger.held(node, entry.index).is_none_or(|held| held.key != entry.key)
            }
            Some(Breach::CutLog { index, .. }) => *index < entry.index && record.holders_before(id).contains(node),
            Some(_) => false,
        })
    }

    fn latest_where(&self, test: impl Fn(Culprit, Option<&Breach>) -> bool) -> Option<Culprit> {
        self.all.iter().rfind(|(culprit, breach)| test(*culprit, breach.as_ref())).map(|(culprit, _)| *culprit)
    }
}
