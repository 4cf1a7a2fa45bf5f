//! The moment to draw, and what its latest step did.

use crate::explain::{self, Mark, Subject};
use crate::history::{Past, Violation};
use crate::model::{ClientEvent, Entry, Event, EventId, EventKind, NodeId, NodeView, Role, View};
use crate::picture::emphasis::Emphasis;
use std::ops::Range;

/// One step can hold a whole `settle`, of which only the end is worth marking.
const MOST_EVENTS: usize = 600;
const MOST_OVERWRITES: usize = 64;

pub struct Scene<'a> {
    pub(super) view: &'a View,
    pub(super) past: Past<'a>,
    pub(super) step: Range<EventId>,
    pub(super) events: Vec<Event>,
    pub(super) before: Option<&'a View>,
    pub(super) emphasis: Emphasis<'a>,
}

impl<'a> Scene<'a> {
    /// `step` holds the events that led to `view`.
    pub fn new(view: &'a View, past: Past<'a>, step: Range<EventId>) -> Self {
        let events = past.events_in(step.start.max(step.end.saturating_sub(MOST_EVENTS))..step.end).collect();
        Self { view, past, step, events, before: None, emphasis: Emphasis::default() }
    }

    /// Has what changed move there from where it was in the view before the step.
    pub fn moving_from(self, before: Option<&'a View>) -> Self {
        Self { before, ..self }
    }

    pub fn emphasising(self, emphasis: Emphasis<'a>) -> Self {
        Self { emphasis, ..self }
    }

    /// Whether the step holds a commit, an overwrite or a violation, and so deserves more time.
    pub fn is_weighty(&self) -> bool {
        self.violation().is_some()
            || self.kinds().any(|kind| matches!(explain::mark(kind), Some(Mark::Commit | Mark::Overwrite)))
    }

    pub(super) fn earlier(&self) -> Option<Self> {
        let start = self.step.start;
        Some(Self::new(self.before?, self.past.before(start), start..start).emphasising(self.emphasis))
    }

    pub(super) fn node_before(&self, node: NodeId) -> Option<&'a NodeView> {
        self.before?.node(node)
    }

    pub(super) fn kinds(&self) -> impl DoubleEndedIterator<Item = &EventKind> {
        self.events.iter().map(|event| &event.kind)
    }

    pub(super) fn has_arrivals(&self) -> bool {
        self.kinds().any(|kind| {
            matches!(
                kind,
                EventKind::Delivered(..) | EventKind::Proposed { .. } | EventKind::Client(ClientEvent::Tried { .. })
            )
        })
    }

    pub(super) fn violation(&self) -> Option<&'a Violation> {
        self.past.violations().iter().find(|broken| self.step.contains(&broken.at))
    }

    /// The entries that the reader has selected, or that words point at.
    pub(super) fn emphasised_entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.emphasis.selected.iter().chain(self.emphasis.highlighted).filter_map(|subject| match *subject {
            Subject::Entry(key) => self.past.entry(key).map(|record| &*record.entry),
            _ => None,
        })
    }

    /// The entry whose commit is in question, and the leader that counts copies of it.
    pub(super) fn awaited(&self) -> Option<(&'a NodeView, &'a Entry)> {
        let awaiting = |entry: &'a Entry| {
            let waits = |node: &&NodeView| node.role == Role::Leader && node.commit < entry.index;
            let leaders = self.view.nodes.iter().filter(waits).filter(|leader| leader.log.holds(entry));
            leaders.max_by_key(|leader| leader.term).map(|leader| (leader, entry))
        };
        self.emphasised_entries().find_map(awaiting).or_else(|| {
            let leader = self.view.leader()?;
            let open = leader.log.between(leader.commit + 1, leader.log.last().index);
            Some((leader, &**open.iter().find(|entry| entry.proposal().is_some()).or(open.last())?))
        })
    }

    /// What `node` has had to give up, and has not got back, latest first.
    pub(super) fn given_up_by(&self, node: &NodeView) -> Vec<&'a Entry> {
        let mut entries: Vec<&Entry> = Vec::new();
        for (loser, entry) in self.past.overwrites().rev().take(MOST_OVERWRITES) {
            if loser == node.id && !node.log.holds(entry) && entries.iter().all(|listed| listed.key != entry.key) {
                entries.push(entry);
            }
        }
        entries
    }
}
