//! A run's history, and the questions that can be asked of it as of any moment.

use super::events::Events;
use super::ledger::{EntryRecord, Ledger};
use super::operations::{OperationRecord, Version};
use super::safety::{Checker, Violation};
use super::tag::Tag;
use crate::model::{
    Breach, BreakableRule, Cause, Ending, Entry, EntryKey, EntryName, Event, EventId, EventKind, Fate, Index, Message,
    MessageId, NoEffect, NodeId, NodeSet, OperationStatus, Proposal, Term, Tick,
};
use smol_str::SmolStr;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct History {
    events: Events,
    ledger: Ledger,
    checker: Checker,
}

impl History {
    pub fn push(&mut self, event: Event) {
        self.index(self.events.len(), &event.kind);
        self.events.push(event);
    }

    fn index(&mut self, id: EventId, kind: &EventKind) {
        self.checker.observe(id, kind, &self.ledger);
        self.ledger.observe(id, kind);
    }

    pub fn event_count(&self) -> usize {
        self.events.len()
    }

    /// A history of only the first `len` events.
    pub fn prefix(&self, len: usize) -> Self {
        if len == self.events.len() {
            return self.clone();
        }
        let mut prefix = Self { events: self.events.clone(), ..Self::default() };
        prefix.truncate(len);
        prefix
    }

    pub fn truncate(&mut self, len: usize) {
        let mut events = std::mem::take(self).events;
        events.truncate(len);
        (0..len).for_each(|id| self.index(id, &events.get(id).kind));
        self.events = events;
    }

    pub fn until(&self, len: usize) -> Past<'_> {
        Past { history: self, len }
    }
}

/// A history as known at one moment: it says nothing of later events.
#[derive(Clone, Copy)]
pub struct Past<'a> {
    history: &'a History,
    len: usize,
}

impl<'a> Past<'a> {
    pub fn event_count(self) -> usize {
        self.len
    }

    /// Panics unless it has happened by now.
    pub fn event(self, id: EventId) -> Event {
        assert!(id < self.len, "event {id} is in the future");
        self.history.events.get(id)
    }

    pub fn events(self) -> impl DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone + 'a {
        self.events_in(0..self.len)
    }

    pub fn events_in(
        self,
        ids: Range<EventId>,
    ) -> impl DoubleEndedIterator<Item = Event> + ExactSizeIterator + Clone + 'a {
        ids.map(move |id| self.event(id))
    }

    /// The events from `first` on, less the sending, arrival and loss of heartbeats and their
    /// replies. In a long run this is far quicker than going through them all.
    pub fn without_heartbeats(self, first: EventId) -> impl DoubleEndedIterator<Item = (EventId, &'a Event)> {
        self.history.events.without_heartbeats(first..self.len)
    }

    pub fn count(self, tag: Tag) -> usize {
        self.tagged(tag).len()
    }

    /// Oldest first.
    pub fn tagged(self, tag: Tag) -> impl DoubleEndedIterator<Item = EventId> + ExactSizeIterator {
        let all = self.history.ledger.tagged.get(&tag).map_or(&[][..], Vec::as_slice);
        all[..all.partition_point(|&id| (id as EventId) < self.len)].iter().map(|&id| id as EventId)
    }

    pub fn has_copied_a_read(self) -> bool {
        self.history.ledger.copied_read.is_some_and(|id| id < self.len)
    }

    /// What was known just before event `id`.
    pub fn before(self, id: EventId) -> Self {
        Self { len: id.min(self.len), ..self }
    }

    /// Every entry that any log has held, oldest first.
    pub fn entries(self) -> &'a [EntryRecord] {
        let all = &self.history.ledger.entries;
        &all[..all.partition_point(|record| record.born < self.len)]
    }

    pub fn entry(self, key: EntryKey) -> Option<&'a EntryRecord> {
        self.entries().get(key.0 as usize)
    }

    /// The oldest entry with this name.
    pub fn find(self, name: &EntryName) -> Option<&'a Rc<Entry>> {
        self.entries().iter().map(|record| &record.entry).find(|entry| name.matches(entry))
    }

    /// The nodes whose log or snapshot holds the entry.
    pub fn holders(self, entry: &Entry) -> NodeSet {
        self.entry(entry.key).map_or(NodeSet::EMPTY, |record| record.holders_before(self.len))
    }

    pub fn ever_held(self, entry: &Entry) -> NodeSet {
        self.entry(entry.key).map_or(NodeSet::EMPTY, |record| record.ever_held_before(self.len))
    }

    /// The event in which a node first committed the entry.
    pub fn commit_of(self, entry: &Entry) -> Option<EventId> {
        self.entry(entry.key)?.committed.filter(|&id| id < self.len)
    }

    /// The entry that was first committed at `index`.
    pub fn committed_at(self, index: Index) -> Option<&'a Rc<Entry>> {
        let entry = self.history.ledger.committed(index)?;
        self.commit_of(entry).map(|_| entry)
    }

    /// The committed entry with the highest index.
    pub fn last_committed(self) -> Option<&'a Rc<Entry>> {
        let ledger = &self.history.ledger;
        let count = ledger.committed.partition_point(|&key| self.commit_of(ledger.entry(key)).is_some());
        Some(ledger.entry(ledger.committed[count.checked_sub(1)?]))
    }

    /// What the committed log has made of `key`, if anything.
    pub fn latest_version(self, key: &str) -> Option<&'a Version> {
        let versions = self.history.ledger.operations.versions.get(key)?;
        versions[..versions.partition_point(|version| version.committed < self.len)].last()
    }

    pub fn fate(self, entry: &Entry) -> Fate {
        if self.commit_of(entry).is_some() {
            Fate::Committed
        } else if self.holders(entry).is_empty() {
            Fate::Overwritten
        } else {
            Fate::Uncommitted
        }
    }

    /// The event in which the entry's client was told of success.
    pub fn success_of(self, entry: &Entry) -> Option<EventId> {
        if entry.operation().is_some() {
            return self
                .ending(self.operation_of(entry)?)
                .filter(|(_, ending)| matches!(ending, Ending::Ok(_)))
                .map(|(id, _)| id);
        }
        let is_refused = self.operation_of(entry).is_some_and(|record| self.status(record) == OperationStatus::Refused);
        self.history.ledger.successes.get(&entry.proposal()?.id).copied().filter(|&id| id < self.len && !is_refused)
    }

    /// Whether it is a conf change that the crate has refused to apply, and that no node has applied.
    /// Nodes differ in this only after a lost disk or a broken rule.
    pub fn has_failed(self, entry: &Entry) -> bool {
        let Ledger { failed_changes, applied_changes, .. } = &self.history.ledger;
        self.has_happened(failed_changes.get(&entry.key)) && !self.has_happened(applied_changes.get(&entry.key))
    }

    /// Whether it is a conf change that `node` has got to, and has not applied.
    pub fn has_failed_on(self, node: NodeId, entry: &Entry) -> bool {
        self.has_happened(self.history.ledger.unapplied_changes.get(&(entry.key, node)))
    }

    /// Why the entry changed nothing when `node` applied it, if so.
    pub fn no_effect_on(self, node: NodeId, entry: &Entry) -> Option<&'a NoEffect> {
        self.history.ledger.no_effects.get(&(entry.key, node)).filter(|(id, _)| *id < self.len).map(|(_, why)| why)
    }

    fn has_happened(self, event: Option<&EventId>) -> bool {
        event.is_some_and(|&id| id < self.len)
    }

    pub fn breaks(self, node: NodeId, rule: BreakableRule) -> bool {
        self.history.ledger.rules.before(self.len)[node.slot()].contains(rule)
    }

    /// Whether any rule is broken, or has been.
    pub fn has_broken_a_rule(self) -> bool {
        self.history.ledger.rules.is_any_broken_before(self.len)
    }

    /// Whether a rule on which the logs' safety rests is broken or has left its mark, or a disk has been edited.
    pub fn endangers_logs(self) -> bool {
        self.history.ledger.rules.endangers_logs_before(self.len) || self.last_edit().is_some()
    }

    /// The latest event that restored a backup or forced a membership.
    pub fn last_edit(self) -> Option<EventId> {
        self.tagged(Tag::BackupsRestored).next_back().max(self.tagged(Tag::Forces).next_back())
    }

    /// The committed writes that `node` does not have.
    pub fn writes_missing_on(self, node: NodeId) -> impl Iterator<Item = &'a Rc<Entry>> {
        let writes = self.entries().iter().map(|record| &record.entry).filter(|entry| entry.write().is_some());
        writes.filter(move |entry| self.commit_of(entry).is_some() && !self.holders(entry).contains(node))
    }

    /// Oldest first.
    pub fn breaches(self) -> impl DoubleEndedIterator<Item = (EventId, NodeId, Breach)> {
        self.tagged(Tag::Breaches).filter_map(move |id| match self.event(id).kind {
            EventKind::Breached(node, breach) => Some((id, node, breach)),
            _ => None,
        })
    }

    /// The event in which the entry's proposal found its node frozen.
    pub fn wait_of(self, entry: &Entry) -> Option<EventId> {
        self.history.ledger.waits.get(&entry.proposal()?.id).copied().filter(|&id| id < self.len)
    }

    /// Each entry that some node has had to give up, with that node, oldest first.
    pub fn overwrites(self) -> impl DoubleEndedIterator<Item = (NodeId, &'a Rc<Entry>)> {
        let all = &self.history.ledger.overwrites;
        all[..all.partition_point(|(id, ..)| *id < self.len)].iter().map(|(_, node, entry)| (*node, entry))
    }

    /// The latest event in which `node` won `term`.
    pub fn election(self, node: NodeId, term: Term) -> Option<EventId> {
        self.history
            .ledger
            .elections
            .get(&term)?
            .iter()
            .rfind(|&&(winner, id)| winner == node && id < self.len)
            .map(|&(_, id)| id)
    }

    /// The winner and the event of each election in a term after `term`, by term.
    pub fn elections_after(self, term: Term) -> impl DoubleEndedIterator<Item = (NodeId, EventId)> {
        let later = self.history.ledger.elections.range(term + 1..).flat_map(|(_, elections)| elections);
        later.copied().filter(move |&(_, id)| id < self.len)
    }

    /// A message, and the event that put it in flight.
    pub fn message(self, id: MessageId) -> Option<(EventId, Message)> {
        let (sendings, nth) = (&self.history.ledger.sendings, id.0.checked_sub(1)? as usize);
        let sent = (nth < sendings.len()).then(|| sendings[nth])? as EventId;
        match (sent < self.len).then(|| self.event(sent))?.kind {
            EventKind::Sent(message) | EventKind::Duplicated { copy: message, .. } => Some((sent, message)),
            _ => None,
        }
    }

    /// The event in which a node sent this message, or the one of which it is a copy.
    pub fn first_sending(self, id: MessageId) -> Option<EventId> {
        self.message(id)?;
        self.message(*self.history.ledger.originals.get(&id).unwrap_or(&id)).map(|(sent, _)| sent)
    }

    /// The message whose arrival or loss brought `event` about.
    pub fn cause_of(self, event: &Event) -> Option<Message> {
        match event.cause {
            Cause::Message(id) => self.message(id).map(|(_, message)| message),
            _ => None,
        }
    }

    /// The entry that an append carried at `index`.
    pub fn carried(self, message: &Message, index: Index) -> Option<&'a Rc<Entry>> {
        if !message.carried().contains(&index) {
            return None;
        }
        self.before(self.first_sending(message.id)?).held_by(message.from, index)
    }

    /// The entry that `node` has at `index`.
    pub(crate) fn held_by(self, node: NodeId, index: Index) -> Option<&'a Rc<Entry>> {
        let rivals = self.history.ledger.keys_at(index).iter().filter_map(|&key| self.entry(key));
        rivals.rev().find(|record| record.holders_before(self.len).contains(node)).map(|record| &record.entry)
    }

    /// In the order begun.
    pub fn operations(self) -> &'a [OperationRecord] {
        let all = &self.history.ledger.operations.records;
        &all[..all.partition_point(|record| record.began < self.len)]
    }

    pub fn operation_of(self, entry: &Entry) -> Option<&'a OperationRecord> {
        self.operation_behind(entry.proposal()?)
    }

    pub fn operation_behind(self, proposal: &Proposal) -> Option<&'a OperationRecord> {
        self.operations().get(self.history.ledger.operations.of_proposal(proposal)?)
    }

    pub fn read(self, id: u32) -> Option<&'a OperationRecord> {
        self.operations().get(self.history.ledger.operations.of_read(id)?)
    }

    /// In the order asked.
    pub fn reads(self) -> impl DoubleEndedIterator<Item = &'a OperationRecord> {
        self.operations().iter().filter(|record| record.request.verb.is_read())
    }

    pub fn ending(self, record: &'a OperationRecord) -> Option<(EventId, &'a Ending)> {
        record.ended.as_ref().filter(|(id, _)| *id < self.len).map(|(id, ending)| (*id, ending))
    }

    pub fn status(self, record: &'a OperationRecord) -> OperationStatus {
        OperationStatus::of(self.ending(record).map(|(_, ending)| ending))
    }

    /// The ticks from its start to its answer.
    pub fn took(self, record: &'a OperationRecord) -> Option<Tick> {
        let (ended, _) = self.ending(record).filter(|(_, ending)| **ending != Ending::Unknown)?;
        Some(self.event(ended).tick - self.event(record.began).tick)
    }

    /// What a read found, or a sum. None too if there is no answer.
    pub fn value(self, record: &'a OperationRecord) -> Option<&'a SmolStr> {
        match self.ending(record)? {
            (_, Ending::Ok(value)) => value.as_ref(),
            _ => None,
        }
    }

    /// The event of each try, and the node that it asked.
    pub fn tries(self, record: &'a OperationRecord) -> impl Iterator<Item = (EventId, Option<NodeId>)> {
        record.tries.iter().copied().take_while(move |(id, _)| *id < self.len)
    }

    /// The indexes at which the committed log runs a write.
    pub fn runs_of(self, record: &'a OperationRecord) -> impl Iterator<Item = Index> {
        record.ran.iter().take_while(move |(id, _)| *id < self.len).map(|(_, index)| *index)
    }

    pub fn violations(self) -> &'a [Violation] {
        let all = &self.history.checker.violations;
        &all[..all.partition_point(|violation| violation.at < self.len)]
    }
}
