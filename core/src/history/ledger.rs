//! Follows the events to know who holds and has committed each entry.

use super::operations::Operations;
use super::pages::Pages;
use super::rules::RuleRecord;
use super::tag::Tag;
use crate::model::{
    Breach, ClientEvent, Entry, EntryKey, EventId, EventKind, Index, MessageId, MessageKind, NoEffect, NodeCommand,
    NodeId, NodeSet, PerNode, Term,
};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct EntryRecord {
    pub entry: Rc<Entry>,
    pub born: EventId,
    pub(super) committed: Option<EventId>,
    /// Who held it after each event that changed that.
    holders: Vec<(u32, NodeSet)>,
}

impl EntryRecord {
    pub(super) fn holders_before(&self, id: EventId) -> NodeSet {
        let known = self.holders.partition_point(|&(at, _)| (at as EventId) < id);
        known.checked_sub(1).map_or(NodeSet::EMPTY, |last| self.holders[last].1)
    }

    pub(super) fn ever_held_before(&self, id: EventId) -> NodeSet {
        let known = self.holders.iter().take_while(|&&(at, _)| (at as EventId) < id);
        known.fold(NodeSet::EMPTY, |all, &(_, holders)| all | holders)
    }

    fn set_held(&mut self, id: EventId, node: NodeId, held: bool) {
        let before = self.holders.last().map_or(NodeSet::EMPTY, |&(_, holders)| holders);
        self.holders.push((id as u32, if held { before | node.into() } else { before - node.into() }));
    }
}

#[derive(Clone, Default)]
pub struct Ledger {
    /// By key.
    pub entries: Vec<EntryRecord>,
    pub operations: Operations,
    /// The event that sent each message, by message id less one.
    pub sendings: Pages<u32>,
    /// For each copy that the network made, the message that a node really sent.
    pub originals: BTreeMap<MessageId, MessageId>,
    /// The first event that copied a read-index message.
    pub copied_read: Option<EventId>,
    /// By term.
    pub elections: BTreeMap<Term, Vec<(NodeId, EventId)>>,
    pub overwrites: Vec<(EventId, NodeId, Rc<Entry>)>,
    /// The events with each tag.
    pub tagged: BTreeMap<Tag, Vec<u32>>,
    /// By proposal id.
    pub successes: BTreeMap<u32, EventId>,
    /// By proposal id, for those that had to wait for a frozen node.
    pub waits: BTreeMap<u32, EventId>,
    /// The first event in which the crate refused to apply each such conf change.
    pub failed_changes: BTreeMap<EntryKey, EventId>,
    /// The first in which a node applied one, and those in which a node refused or skipped one.
    pub applied_changes: BTreeMap<EntryKey, EventId>,
    pub unapplied_changes: BTreeMap<(EntryKey, NodeId), EventId>,
    /// The commands that a node applied, and whose store changed nothing.
    pub no_effects: BTreeMap<(EntryKey, NodeId), (EventId, NoEffect)>,
    pub rules: RuleRecord,
    /// Each node's whole log, with what its snapshot covers. This and the next two start at the first index.
    logs: PerNode<Vec<EntryKey>>,
    pub committed: Vec<EntryKey>,
    by_index: Vec<Vec<EntryKey>>,
}

impl Ledger {
    /// That of the run's first entry. It is 2 if the cluster was founded on a snapshot.
    pub fn first_index(&self) -> Index {
        self.entries.first().map_or(1, |first| first.entry.index)
    }

    pub fn place(&self, index: Index) -> usize {
        (index as usize).wrapping_sub(self.first_index() as usize)
    }

    pub fn entry(&self, key: EntryKey) -> &Rc<Entry> {
        &self.entries[key.0 as usize].entry
    }

    /// The entry that `node` holds at `index`.
    pub fn held(&self, node: NodeId, index: Index) -> Option<&Rc<Entry>> {
        self.logs[node.slot()].get(self.place(index)).map(|&key| self.entry(key))
    }

    /// The entry that was first committed at `index`.
    pub fn committed(&self, index: Index) -> Option<&Rc<Entry>> {
        self.committed.get(self.place(index)).map(|&key| self.entry(key))
    }

    /// Every entry ever made at `index`.
    pub fn keys_at(&self, index: Index) -> &[EntryKey] {
        self.by_index.get(self.place(index)).map_or(&[], Vec::as_slice)
    }

    pub fn observe(&mut self, id: EventId, kind: &EventKind) {
        if let Some(tag) = Tag::of(kind) {
            self.tagged.entry(tag).or_default().push(id as u32);
        }
        self.operations.observe(id, kind);
        self.rules.observe(id, kind);
        match kind {
            EventKind::Sent(_) => self.sendings.push(id as u32),
            EventKind::Duplicated { copy, original } => {
                self.sendings.push(id as u32);
                if copy.kind == MessageKind::ReadIndex {
                    self.copied_read.get_or_insert(id);
                }
                self.originals.insert(copy.id, *self.originals.get(original).unwrap_or(original));
            }
            EventKind::Elected { node, term, .. } => self.elections.entry(*term).or_default().push((*node, id)),
            EventKind::Appended { node, entry, .. } => self.push_new(id, *node, entry),
            EventKind::Stated { node, entries } => entries.iter().for_each(|entry| self.push_new(id, *node, entry)),
            EventKind::Stored { node, entry } => self.push(id, *node, entry.key),
            EventKind::Overwritten { node, entry, .. } => {
                self.overwrites.push((id, *node, entry.clone()));
                self.truncate(id, *node, self.place(entry.index));
            }
            EventKind::Wiped(node) => self.truncate(id, *node, 0),
            EventKind::Restored { node, snapshot, .. } => self.replace_log(id, *node, &snapshot.covered),
            EventKind::WritesLost { node, saved, .. } | EventKind::BackupRestored { node, saved, .. } => {
                self.replace_log(id, *node, &saved.log.keys().collect::<Vec<_>>())
            }
            EventKind::Committed { node, first, last, .. } => {
                for place in self.place(*first)..=self.place(last.index) {
                    let key = self.logs[node.slot()][place];
                    self.entries[key.0 as usize].committed.get_or_insert(id);
                    if place == self.committed.len() {
                        self.committed.push(key);
                        self.operations.committed(id, &self.entries[key.0 as usize].entry);
                    }
                }
            }
            EventKind::Client(ClientEvent::HadNoEffect { node, entry, why }) => {
                self.no_effects.entry((entry.key, *node)).or_insert((id, why.clone()));
            }
            EventKind::ConfApplied { entry, .. } => {
                self.applied_changes.entry(entry.key).or_insert(id);
            }
            EventKind::Breached(node, Breach::SkippedLeaveJoint(entry)) => {
                self.unapplied_changes.entry((entry.key, *node)).or_insert(id);
            }
            EventKind::ConfFailed { node, entry, .. } => {
                self.failed_changes.entry(entry.key).or_insert(id);
                self.unapplied_changes.entry((entry.key, *node)).or_insert(id);
            }
            EventKind::ClientTold { proposal, success: true } => {
                self.successes.entry(proposal.id).or_insert(id);
            }
            EventKind::CommandWaits { command: NodeCommand::Propose(proposal), .. } => {
                self.waits.insert(proposal.id, id);
            }
            _ => {}
        }
    }

    /// A stated entry may be known from another node's log.
    fn push_new(&mut self, id: EventId, node: NodeId, entry: &Rc<Entry>) {
        if entry.key.0 as usize == self.entries.len() {
            self.entries.push(EntryRecord { entry: entry.clone(), born: id, committed: None, holders: Vec::new() });
            let place = self.place(entry.index);
            self.by_index.resize_with(self.by_index.len().max(place + 1), Vec::new);
            self.by_index[place].push(entry.key);
        }
        self.push(id, node, entry.key);
    }

    fn push(&mut self, id: EventId, node: NodeId, key: EntryKey) {
        self.logs[node.slot()].push(key);
        self.entries[key.0 as usize].set_held(id, node, true);
    }

    fn replace_log(&mut self, id: EventId, node: NodeId, keys: &[EntryKey]) {
        let kept = self.logs[node.slot()].iter().zip(keys).take_while(|(own, new)| own == new).count();
        self.truncate(id, node, kept);
        keys[kept..].iter().for_each(|&key| self.push(id, node, key));
    }

    fn truncate(&mut self, id: EventId, node: NodeId, kept: usize) {
        let log = &mut self.logs[node.slot()];
        for key in log.drain(kept.min(log.len())..) {
            self.entries[key.0 as usize].set_held(id, node, false);
        }
    }
}
