//! Keeps a run's events in order, in little memory.
//!
//! Most events of a long run are about heartbeats, and differ from the last one on their link
//! only in their tick and message ids. Those are kept as just that difference.

use super::pages::Pages;
use crate::model::{Cause, Event, EventId, EventKind, MessageId, Tick, limits};
use std::ops::Range;

#[derive(Clone, Default)]
pub struct Events {
    /// Those that are not about heartbeats, and their ids.
    others: Pages<Event>,
    other_ids: Vec<u32>,
    heartbeats: Pages<Repeat>,
    /// Heartbeat events, each moved back to tick 0 and message 0.
    patterns: Pages<Event>,
    /// The place in `patterns` of the latest of each sort, by [`sort_of`].
    latest: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Repeat {
    pattern: u32,
    tick: Tick,
    message: MessageId,
}

/// For an event about a heartbeat or its reply: the message's id, and a small number for its link,
/// its kind and what happened to it.
fn sort_of(event: &Event) -> Option<(MessageId, usize)> {
    let (message, stage) = match &event.kind {
        EventKind::Sent(message) => (message, 0),
        EventKind::Delivered(message, _) => (message, 1),
        EventKind::Lost(message, _) => (message, 2),
        _ => return None,
    };
    let link = message.from.slot() * (usize::from(limits::MAX_NODE) + 1) + message.to.slot();
    let sort = (link * 2 + usize::from(message.kind.is_reply())) * 3 + stage;
    message.kind.is_heartbeat_traffic().then_some((message.id, sort))
}

/// The same event so many ticks and messages later. The sums wrap, so that it can move back too.
fn moved(mut event: Event, ticks: u32, messages: u32) -> Event {
    event.tick = event.tick.wrapping_add(ticks);
    if let Cause::Message(id) = &mut event.cause {
        id.0 = id.0.wrapping_add(messages);
    }
    if let EventKind::Sent(message) | EventKind::Delivered(message, _) | EventKind::Lost(message, _) = &mut event.kind {
        message.id.0 = message.id.0.wrapping_add(messages);
    }
    event
}

impl Events {
    pub fn len(&self) -> usize {
        self.others.len() + self.heartbeats.len()
    }

    pub fn push(&mut self, event: Event) {
        match sort_of(&event) {
            Some((message, sort)) => self.push_heartbeat(event, message, sort),
            None => {
                self.other_ids.push(self.len() as u32);
                self.others.push(event);
            }
        }
    }

    fn push_heartbeat(&mut self, event: Event, message: MessageId, sort: usize) {
        let tick = event.tick;
        let pattern = moved(event, tick.wrapping_neg(), message.0.wrapping_neg());
        if self.latest.len() <= sort {
            self.latest.resize(sort + 1, 0);
        }
        if self.latest[sort] >= self.patterns.len() || self.patterns[self.latest[sort]] != pattern {
            self.latest[sort] = self.patterns.len();
            self.patterns.push(pattern);
        }
        self.heartbeats.push(Repeat { pattern: self.latest[sort] as u32, tick, message });
    }

    pub fn get(&self, id: EventId) -> Event {
        let others_before = self.others_before(id);
        if self.other_ids.get(others_before) == Some(&(id as u32)) {
            return self.others[others_before].clone();
        }
        let Repeat { pattern, tick, message } = self.heartbeats[id - others_before];
        moved(self.patterns[pattern as usize].clone(), tick, message.0)
    }

    pub fn without_heartbeats(&self, ids: Range<EventId>) -> impl DoubleEndedIterator<Item = (EventId, &Event)> {
        let places = self.others_before(ids.start)..self.others_before(ids.end.max(ids.start));
        places.map(|place| (self.other_ids[place] as EventId, &self.others[place]))
    }

    pub fn truncate(&mut self, len: usize) {
        let others = self.others_before(len);
        self.others.truncate(others);
        self.other_ids.truncate(others);
        self.heartbeats.truncate(len - others);
        let in_use = (0..self.heartbeats.len()).map(|nth| self.heartbeats[nth].pattern + 1).max();
        self.patterns.truncate(in_use.unwrap_or(0) as usize);
    }

    fn others_before(&self, id: EventId) -> usize {
        self.other_ids.partition_point(|&other| (other as EventId) < id)
    }
}
