//! The state of the nodes after every arrival, tick and command of a run.

use crate::model::{EventId, NodeId, NodeView, View};

pub struct Chronicle {
    pages: Vec<Page>,
}

struct Page {
    /// How many events there were once the nodes were in this state.
    events: EventId,
    view: View,
    is_blurred: bool,
}

/// The states on either side of one arrival, tick or command, and all before them.
#[derive(Clone, Copy)]
pub struct BeforeAndAfter<'a> {
    pub before: &'a View,
    pub after: &'a View,
    pages: &'a [Page],
}

impl Chronicle {
    pub fn new(view: View, events: EventId) -> Self {
        Self { pages: vec![Page { events, view, is_blurred: false }] }
    }

    pub fn latest(&self) -> &View {
        &self.pages[self.pages.len() - 1].view
    }

    /// A moment `is_blurred` if a node went through states that neither view shows.
    pub fn push(&mut self, view: View, events: EventId, is_blurred: bool) {
        self.pages.push(Page { events, view, is_blurred });
    }

    /// With no event, the present on both sides. None if the views do not pin the event down.
    pub fn around(&self, event: Option<EventId>) -> Option<BeforeAndAfter<'_>> {
        let Some(event) = event else {
            return Some(BeforeAndAfter { before: self.latest(), after: self.latest(), pages: &self.pages });
        };
        let pages = &self.pages[..=self.pages.partition_point(|page| page.events <= event)];
        let [.., before, after] = pages else { return None };
        (!after.is_blurred).then_some(BeforeAndAfter { before: &before.view, after: &after.view, pages })
    }
}

impl<'a> BeforeAndAfter<'a> {
    /// Every state up to `after`, latest first.
    pub fn so_far(self) -> impl Iterator<Item = &'a View> {
        self.pages.iter().rev().map(|page| &page.view)
    }

    /// Those that had come about before `event`, latest first.
    pub fn until(self, event: EventId) -> impl Iterator<Item = &'a View> {
        self.pages.iter().rev().filter(move |page| page.events <= event).map(|page| &page.view)
    }

    /// A node before and after.
    pub fn sides(self, id: NodeId) -> impl Iterator<Item = &'a NodeView> + Clone {
        self.before.node(id).into_iter().chain(self.after.node(id))
    }
}
