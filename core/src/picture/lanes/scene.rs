//! The moment to draw, and what its latest step did.

use crate::explain::{self, Mark, Subject};
use crate::history::{Past, Tag, Violation};
use crate::model::{
    Cause, ClientEvent, Entry, Event, EventId, EventKind, InFlight, Message, NodeId, NodeView, Reception, Role, Term,
    View,
};
use crate::picture::emphasis::Emphasis;
use crate::picture::term_colours::TermColours;
use std::ops::Range;

/// One step can hold a whole `settle`, of which only the end is worth marking.
const MOST_EVENTS: usize = 600;
const MOST_OVERWRITES: usize = 64;
/// Of those in flight, the oldest so many may be drawn.
const MOST_MESSAGES: usize = 90;
/// A reply is sent within this many events of the arrival that it answers, unless it waits for a disk.
const REPLY_REACH: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Reader,
    /// Terms and indexes must be legible from the back row.
    Hall,
    /// Only the nodes and their logs, with no sign of what is committed.
    Exam,
}

pub struct Scene<'a> {
    pub(super) view: &'a View,
    pub(super) past: Past<'a>,
    pub(super) step: Range<EventId>,
    pub(super) events: Vec<Event>,
    pub(super) before: Option<&'a View>,
    pub(super) emphasis: Emphasis<'a>,
    pub(super) audience: Audience,
    colours: TermColours,
}

impl<'a> Scene<'a> {
    /// `step` holds the events that led to `view`.
    pub fn new(view: &'a View, past: Past<'a>, step: Range<EventId>) -> Self {
        let events = past.events_in(step.start.max(step.end.saturating_sub(MOST_EVENTS))..step.end).collect();
        let (emphasis, colours) = (Emphasis::default(), TermColours::of(view, past));
        Self { view, past, step, events, before: None, emphasis, audience: Audience::Reader, colours }
    }

    /// Has what changed move there from where it was in the view before the step.
    pub fn moving_from(self, before: Option<&'a View>) -> Self {
        Self { before, ..self }
    }

    pub fn emphasising(self, emphasis: Emphasis<'a>) -> Self {
        Self { emphasis, ..self }
    }

    pub fn shown_to(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    pub(super) fn has_answers(&self) -> bool {
        self.audience != Audience::Exam
    }

    pub(super) fn colour(&self, term: Term) -> &'static str {
        self.colours.class(term)
    }

    /// Whether the step holds a commit, an overwrite or a violation, and so deserves more time.
    pub fn is_weighty(&self) -> bool {
        self.violation().is_some()
            || self.kinds().any(|kind| matches!(explain::mark(kind), Some(Mark::Commit | Mark::Overwrite)))
    }

    pub(super) fn earlier(&self) -> Option<Self> {
        let start = self.step.start;
        let (view, past) = (self.before?, self.past.before(start));
        Some(Self { view, past, step: start..start, events: Vec::new(), before: None, ..*self })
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

    /// Whether two logs have different entries at one index. Logs that agree on an entry agree on all
    /// before it, so it is enough to look at where each ends.
    pub(super) fn has_conflict(&self) -> bool {
        let logs = || self.view.nodes.iter().map(|node| &node.log);
        logs()
            .map(|log| log.last())
            .any(|end| logs().filter_map(|log| log.get(end.index)).any(|entry| entry.term != end.term))
    }

    pub(super) fn leaders(&self) -> impl Iterator<Item = &'a NodeView> {
        self.view.nodes.iter().filter(|node| node.role == Role::Leader)
    }

    /// The entry whose commit is in question for this leader.
    pub(super) fn awaited_by(&self, leader: &'a NodeView) -> Option<&'a Entry> {
        let open = leader.log.between(leader.commit + 1, leader.log.last().index);
        let chosen = self.emphasised_entries().find(|entry| leader.commit < entry.index && leader.log.holds(entry));
        chosen.or_else(|| Some(&**open.iter().find(|entry| entry.proposal().is_some()).or(open.last())?))
    }

    /// The latest events in which a node gave up an entry that it has not got back, latest first.
    pub(super) fn overwrites(&self) -> impl Iterator<Item = (EventId, EventKind)> {
        let latest = self.past.tagged(Tag::Overwrites).rev().take(MOST_OVERWRITES);
        latest.map(|id| (id, self.past.event(id).kind)).filter(|(_, kind)| {
            matches!(kind, EventKind::Overwritten { node, entry, .. } if !self.view.holders(entry).contains(*node))
        })
    }

    pub(super) fn in_flight(&self) -> &'a [InFlight] {
        &self.view.messages[..self.view.messages.len().min(MOST_MESSAGES)]
    }

    pub(super) fn lost(&self) -> impl Iterator<Item = Message> {
        let lost =
            self.kinds().filter_map(|kind| if let EventKind::Lost(message, _) = kind { Some(*message) } else { None });
        lost.take(MOST_MESSAGES)
    }

    /// The request that `reply` answers, and what its recipient made of it.
    pub(super) fn answered_by(&self, reply: &Message) -> Option<(Message, Reception)> {
        let sent = self.past.first_sending(reply.id).filter(|_| reply.kind.is_reply())?;
        let Cause::Message(cause) = self.past.event(sent).cause else { return None };
        self.past.events_in(sent.saturating_sub(REPLY_REACH)..sent).rev().find_map(|event| match event.kind {
            EventKind::Delivered(request, reception) if request.id == cause && request.from == reply.to => {
                Some((request, reception))
            }
            _ => None,
        })
    }

    /// The requests whose answers are on their way, and what their recipients made of them.
    pub(super) fn answers(&self) -> impl Iterator<Item = (Message, Reception)> {
        let replies = self.in_flight().iter().filter(|flight| !flight.message.kind.is_heartbeat_traffic());
        replies.filter_map(|flight| self.answered_by(&flight.message))
    }
}
