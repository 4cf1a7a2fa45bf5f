use super::crate_log;
use crate::model::{Cause, EntryKey, Event, EventKind, MessageId, NodeId, Snapshot, Tick};

/// Stamps events with their time and cause, hands out ids and counts work.
#[derive(Clone)]
pub struct Recorder {
    pub tick: Tick,
    pub cause: Cause,
    pub work: u64,
    pub events: Vec<Event>,
    messages: u32,
    entries: u32,
    proposals: u32,
    reads: u32,
    contexts: u32,
}

fn take_next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

impl Recorder {
    pub fn new() -> Self {
        Self {
            tick: 0,
            cause: Cause::Command,
            work: 0,
            events: Vec::new(),
            messages: 1,
            entries: 0,
            proposals: 0,
            reads: 0,
            contexts: 0,
        }
    }

    pub fn record(&mut self, kind: EventKind) {
        self.record_caused_by(self.cause, kind);
    }

    pub fn record_caused_by(&mut self, cause: Cause, kind: EventKind) {
        self.work += 1;
        self.events.push(Event { tick: self.tick, cause, kind });
    }

    pub fn record_crate_log(&mut self, node: NodeId) {
        for line in crate_log::take() {
            // A line takes the memory of a few events. Its length varies by platform, and work must not.
            self.work += 3;
            self.record(EventKind::CrateLog { node, line: line.into() });
        }
    }

    /// Counts a pass over `items` things, each far cheaper than an event.
    pub fn charge_scan(&mut self, items: usize) {
        self.work += items as u64 / 64;
    }

    /// Counts the copying or decoding of so many entries.
    pub fn charge_copy(&mut self, entries: usize) {
        self.work += entries as u64 / 4;
    }

    /// Counts the copy of a state machine that keeping this snapshot brings about.
    pub fn charge_snapshot(&mut self, snapshot: &Snapshot) {
        self.work += (snapshot.store.len() + snapshot.covered.len() / 4) as u64;
    }

    pub fn next_message(&mut self) -> MessageId {
        MessageId(take_next(&mut self.messages))
    }

    pub fn next_entry(&mut self) -> EntryKey {
        EntryKey(take_next(&mut self.entries))
    }

    pub fn next_proposal(&mut self) -> u32 {
        take_next(&mut self.proposals)
    }

    pub fn next_context(&mut self) -> u32 {
        take_next(&mut self.contexts)
    }

    pub fn next_read(&mut self) -> u32 {
        take_next(&mut self.reads)
    }
}
