//! What a restored backup or a forced membership throws away.

use crate::explain::explanation::{Disaster, Survivor};
use crate::history::Past;
use crate::model::{EventKind, NodeId};

/// `past` ends with the event.
pub fn of_event(past: Past, kind: EventKind) -> Option<Disaster> {
    Some(match kind {
        EventKind::BackupTaken { node, last } => Disaster::BacksUp { node, last },
        EventKind::BackupRestored { node, had, saved, counted_by } => {
            let held = had.log.keys().filter_map(|key| past.entry(key)).map(|record| &record.entry);
            let mut lost: Vec<_> = held.filter(|entry| !saved.log.holds(entry)).collect();
            // Writes matter more to a reader than a leader's own entries.
            if lost.iter().any(|entry| entry.proposal().is_some()) {
                lost.retain(|entry| entry.proposal().is_some());
            }
            let gone = lost.iter().filter(|entry| past.success_of(entry).is_some() && past.holders(entry).is_empty());
            let term = (saved.term < had.term
                || (saved.term == had.term && saved.vote != had.vote && had.vote.is_some()))
            .then_some(saved.term);
            Disaster::RestoresBackup {
                node,
                gone: gone.copied().collect(),
                lost: lost.into_iter().collect(),
                term,
                counted_by,
            }
        }
        EventKind::Forced { node, voters, later_change, .. } => {
            Disaster::Forces { voters, survivor: survivor(past, node), later_change }
        }
        EventKind::Split(clusters) => Disaster::TwoClusters(clusters),
        _ => return None,
    })
}

pub fn survivor(past: Past, node: NodeId) -> Survivor {
    let acknowledged = past.writes_missing_on(node).filter(|entry| past.success_of(entry).is_some());
    Survivor { node, missing: past.writes_missing_on(node).collect(), acknowledged: acknowledged.collect() }
}
