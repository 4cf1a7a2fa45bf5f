//! Remembers how far each `said` and `logged` has looked, so that a script reads each event once for each text.

use crate::explain;
use crate::history::Past;
use crate::model::{EventId, EventKind, NodeId};
use crate::timeline::Timeline;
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
    /// Whether a line that `raftlens run --all` prints has the text.
    pub fn is_said(&self, text: &str, timeline: &Timeline) -> bool {
        let (first, count) = (self.first_unread(text, None), timeline.past().event_count());
        let has_it = |&cursor: &usize| {
            explain::lines_of_step(timeline, cursor)
                .iter()
                .any(|line| line.explanation.wording().to_string().contains(text))
        };
        let first_step = if first < count { timeline.cursor_after(first).max(1) } else { usize::MAX };
        let found = (first_step..=timeline.cursor()).find(has_it);
        self.next
            .borrow_mut()
            .insert((text.into(), None), found.map_or(count, |cursor| timeline.events_of(cursor).start));
        found.is_some()
    }

    pub fn is_logged(&self, text: &str, node: NodeId, past: Past) -> bool {
        let first = self.first_unread(text, Some(node));
        let found = past.without_heartbeats(first).find_map(|(id, event)| logs(&event.kind, node, text).then_some(id));
        self.next.borrow_mut().insert((text.into(), Some(node)), found.unwrap_or(past.event_count()));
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
