//! Remembers how far each `said` and `logged` has looked, so that a script reads each event once for each text.

use crate::explain;
use crate::history::Past;
use crate::model::{EventId, EventKind, NodeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// A text, and the node whose log lines should have it. With no node, it is looked for in the explanations.
type Wanted = (String, Option<NodeId>);

/// Good for one run, as long as that only grows.
#[derive(Default)]
pub struct TextSearches {
    /// The first event that may have the text.
    next: RefCell<BTreeMap<Wanted, EventId>>,
}

impl TextSearches {
    pub fn finds(&self, text: &str, node: Option<NodeId>, past: Past) -> bool {
        let first = self.first_unread(text, node);
        let found = match node {
            Some(node) => {
                past.without_heartbeats(first).find_map(|(id, event)| logs(&event.kind, node, text).then_some(id))
            }
            None => (first..past.event_count())
                .find(|&id| explain::sentence(past, id).is_some_and(|it| it.text.to_string().contains(text))),
        };
        self.next.borrow_mut().insert((text.into(), node), found.unwrap_or(past.event_count()));
        found.is_some()
    }

    pub fn first_unread(&self, text: &str, node: Option<NodeId>) -> EventId {
        self.next.borrow().get(&(text.into(), node)).copied().unwrap_or(0)
    }
}

fn logs(kind: &EventKind, wanted: NodeId, text: &str) -> bool {
    match kind {
        EventKind::CrateLog { node, line } => *node == wanted && line.contains(text),
        EventKind::Halted(node, halt) => *node == wanted && halt.to_string().contains(text),
        _ => false,
    }
}
