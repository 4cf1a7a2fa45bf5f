//! Finds the sentence for an event.

use super::text::Sentence;
use super::{breaches, clients, elections, entries, messages, operations, operators, reads, surroundings, waiting};
use crate::history::Past;
use crate::model::{Entry, EventId, EventKind, NodeId};

/// What event `id` means, using only what was known when it happened.
pub fn sentence(past: Past, id: EventId) -> Option<Sentence> {
    let event = &(id < past.event_count()).then(|| past.event(id))?;
    let before = past.before(id);
    // The crate's refusal of a change is recorded just after the event that hands it over.
    let has_failed = |node: NodeId, entry: &Entry| past.has_failed_on(node, entry);
    match &event.kind {
        EventKind::Sent(message) => Some(messages::sent(past.before(id + 1), event, message)),
        EventKind::Delivered(message, reception) => Some(messages::delivered(before, message, *reception)),
        EventKind::Lost(message, why) => Some(messages::lost(before, message, *why)),
        EventKind::Client(event) => Some(operations::sentence(event)),
        EventKind::Operator(event) => Some(operators::sentence(event)),
        kind => entries::sentence(before, kind, has_failed)
            .or_else(|| elections::sentence(before, kind))
            .or_else(|| breaches::sentence(kind))
            .or_else(|| clients::sentence(before, event))
            .or_else(|| reads::sentence(before, kind))
            .or_else(|| surroundings::sentence(before, kind))
            .or_else(|| waiting::sentence(kind, has_failed)),
    }
}
