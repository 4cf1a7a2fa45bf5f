//! What a batch writes and sends, and what has to wait for the disk.

use super::notes::{Input, Observer, Unsent};
use crate::model::{
    Content, DiskWrite, Entry, EventKind, Index, Log, Message, MessageKind, Payload, Promise, ReadyLoop, ReadySummary,
    Replacement, Role, Snapshot, Term,
};
use crate::sim::disk::WaitingWrite;
use crate::sim::network::MOST_ENTRIES_COPIED;
use crate::sim::wire::{self, Store};
use raft::ReadState;
use raft::eraftpb as pb;
use raftlens_host::RequestId;
use std::rc::Rc;
use std::sync::Arc;

/// What can no longer be seen once a batch is taken.
pub struct BeforeBatch {
    ballot: (u64, u64),
    messages: usize,
    read_states: usize,
    handed_over: Index,
}

impl Observer<'_> {
    /// The host may keep messages back, so each is described now, while its cause is known.
    pub fn before_batch(&mut self, input: &Input) -> BeforeBatch {
        let (raft, hard_state) = (self.host.raft(), &self.host.log().hard_state);
        for wire in &raft.msgs {
            let message = wire::message(self.host.id, wire);
            let payload = match message.kind {
                MessageKind::Snapshot => Payload::Snapshot(self.describe(wire.get_snapshot())),
                MessageKind::Propose | MessageKind::ReadIndex => input.payload.clone(),
                _ => Payload::None,
            };
            self.notes.unsent.push_back(Unsent { message, payload, shared_entries: None, cause: self.recorder.cause });
        }
        let confirmed =
            |state: &ReadState| Some((RequestId::from_context(&state.request_ctx)?.0 as u32, state.index as Index));
        self.notes.confirmed_reads.extend(raft.read_states.iter().filter_map(confirmed));
        BeforeBatch {
            ballot: (hard_state.term, hard_state.vote),
            messages: raft.msgs.len(),
            read_states: raft.read_states.len(),
            handed_over: self.host.handed_over(),
        }
    }

    fn describe(&mut self, snapshot: &pb::Snapshot) -> Rc<Snapshot> {
        let (log, index) = (&self.notes.log, snapshot.get_metadata().index as Index);
        // A node that skipped a change can have two memberships at one index: the saved one and its own.
        let membership = wire::membership(snapshot.get_metadata().get_conf_state());
        let described = match index {
            _ if (index, membership) == (log.snapshot.last.index, log.snapshot.membership) => log.snapshot.clone(),
            _ if index == self.host.applied() => Rc::new(wire::snapshot(self.host.store(), log)),
            _ => Rc::new(wire::snapshot(&wire::store_in(snapshot), log)),
        };
        self.recorder.charge_snapshot(&described);
        described
    }

    /// Of the batch's messages, `free_messages` may leave at once. Returns its write, for the disk.
    pub fn batch_taken(
        &mut self,
        before: BeforeBatch,
        write: raftlens_host::Write,
        free_messages: usize,
        input: &Input,
        is_disk_instant: bool,
    ) -> WaitingWrite {
        let last = u64::from(self.notes.log.last().index);
        let overwrites = write.snapshot.is_some() || write.entries.first().is_some_and(|first| first.index <= last);
        let snapshot = write.snapshot.as_ref().and_then(|_| self.restored(input, !is_disk_instant));
        let entries = self.stored(&write.entries, input);
        self.describe_appends(before.messages);
        self.notes.taken_commit = self.notes.commit;
        self.notes.last_ready = Some(ReadySummary {
            tick: self.recorder.tick,
            hard_state: write.hard_state.is_some(),
            snapshot: snapshot.is_some(),
            entries: entries.len(),
            committed_entries: if snapshot.is_some() {
                0
            } else {
                (self.host.handed_over() - before.handed_over) as usize
            },
            messages: before.messages,
            read_states: before.read_states,
        });

        let is_left_out =
            |vote: &_| write.hard_state.as_ref().is_some_and(|saved| wire::node(saved.vote) != Some(*vote));
        let omitted_vote = self.host.vote().filter(is_left_out);
        let description = write.must_sync.then(|| {
            let (term, vote) = (self.host.term(), self.host.vote());
            let has_new_ballot = before.ballot != (self.host.raft().term, self.host.raft().vote);
            let snapshot = snapshot.as_ref().map(|snapshot| snapshot.last.index);
            Rc::new(DiskWrite {
                ballot: has_new_ballot.then_some((term, vote)),
                omits_vote: omitted_vote.is_some(),
                snapshot,
                entries,
            })
        });
        if !is_disk_instant {
            self.note_waiting(description.clone(), before.messages.saturating_sub(free_messages));
        }
        WaitingWrite { write, snapshot, description, omitted_vote, overwrites, since: self.recorder.tick }
    }

    fn restored(&mut self, input: &Input, waits: bool) -> Option<Rc<Snapshot>> {
        let (Payload::Snapshot(snapshot), Some(message)) = (&input.payload, &input.message) else { return None };
        let old = std::mem::replace(&mut self.notes.log, Log { snapshot: snapshot.clone(), entries: Rc::default() });
        for entry in old.entries.iter().filter(|entry| !snapshot.covers(entry)) {
            self.overwritten(entry.clone(), Some(Replacement::Snapshot(snapshot.last.index)), message);
        }
        self.notes.told_commit = snapshot.last.index;
        self.recorder.charge_snapshot(snapshot);
        self.recorder.record(EventKind::Restored { node: self.host.id, snapshot: snapshot.clone(), waits });
        Some(snapshot.clone())
    }

    fn stored(&mut self, written: &[Arc<pb::Entry>], input: &Input) -> Vec<Rc<Entry>> {
        let Some(first) = written.first().map(|entry| entry.index as Index) else { return Vec::new() };
        let Some(append) = input.message.filter(|message| message.kind == MessageKind::Append) else {
            return written.iter().map(|made| self.appended(made, input)).collect();
        };
        let arrived = &input.payload.entries()[(first - append.index - 1) as usize..];
        // The crate writes no entry that it has already, unless a broken rule makes it cut its log.
        let is_cut = self.notes.log.holds(&arrived[0]);
        for (nth, entry) in self.notes.log.overwrite(arrived).into_iter().enumerate() {
            // Once log matching is broken, an entry can lie beyond a conflict, and come back as itself.
            if arrived.get(nth).is_some_and(|new| new.key == entry.key) {
                continue;
            }
            let nothing = (!is_cut).then_some(Replacement::ConflictAt(first));
            let by = arrived.get(nth).cloned().map(Replacement::Entry).or(nothing);
            self.overwritten(entry, by, &append);
        }
        for entry in &arrived[usize::from(is_cut)..] {
            self.recorder.record(EventKind::Stored { node: self.host.id, entry: entry.clone() });
        }
        arrived.to_vec()
    }

    /// Says what a leader's new entry is, from the entry itself and the call that made it.
    fn appended(&mut self, made: &pb::Entry, input: &Input) -> Rc<Entry> {
        // Proposals carry a context, which tells a client's leave-joint from the leader's own.
        let content = match (&input.payload, input.ignoring) {
            (Payload::Proposal(proposal), _) if !made.context.is_empty() => Content::Proposed(proposal.clone()),
            _ if made.get_entry_type() == pb::EntryType::EntryConfChangeV2 => Content::AutoLeave,
            (Payload::Proposal(proposal), Some(why)) => Content::Ignored(proposal.clone(), why),
            _ => Content::Empty,
        };
        let (node, index, term) = (self.host.id, made.index as Index, made.term as Term);
        let entry = Rc::new(Entry { key: self.recorder.next_entry(), index, term, author: node, content });
        self.notes.log.overwrite(std::slice::from_ref(&entry));
        self.notes.first_entry.get_or_insert(entry.key);
        self.recorder.record(EventKind::Appended { node, entry: entry.clone(), membership: self.host.membership() });
        entry
    }

    fn overwritten(&mut self, entry: Rc<Entry>, by: Option<Replacement>, message: &Message) {
        let (node, leader, term) = (self.host.id, message.from, message.term);
        self.note_displaced(&entry);
        self.recorder.record(EventKind::Overwritten { node, entry, by, leader, term });
    }

    /// The appends among the latest `count` messages may carry entries that were new in their batch.
    fn describe_appends(&mut self, count: usize) {
        for unsent in self.notes.unsent.iter_mut().rev().take(count).filter(|unsent| unsent.message.entry_count > 0) {
            let (first, last) = unsent.message.carried().into_inner();
            unsent.payload = Payload::Entries(self.notes.log.between(first, last).into());
            unsent.shared_entries = (unsent.message.entry_count > MOST_ENTRIES_COPIED)
                .then(|| self.host.log().entries_between(first.into(), u64::from(last) + 1).into());
        }
    }

    /// The latest `held` messages may not leave until the disk has synced all that it has been given.
    fn note_waiting(&mut self, write: Option<Rc<DiskWrite>>, held: usize) {
        let (node, leads) = (self.host.id, self.host.role() == Role::Leader);
        let first_held = self.notes.unsent.get(self.notes.unsent.len() - held).map(|unsent| unsent.message);
        if let Some(write) = write {
            let promise = first_held.map(|message| match (message.kind, message.reject) {
                _ if leads => Promise::Leadership,
                (MessageKind::AppendReply, false) => Promise::Acknowledgement,
                (MessageKind::VoteReply, false) => Promise::Vote(message.to),
                (MessageKind::Vote, _) => Promise::VoteRequests,
                _ => Promise::Reply(message.to),
            });
            let freezes = self.host.settings().ready_loop == ReadyLoop::Blocking;
            self.notes.told_writes += 1;
            self.recorder.record(EventKind::WriteWaits { node, write, promise, leads, freezes });
        } else if let Some(Message { to, kind, reject, .. }) = first_held.filter(|_| self.notes.told_writes > 0) {
            self.recorder.record(EventKind::Withheld { node, to, kind, reject });
        }
    }

    /// A write that never waited has no events of its own.
    pub fn synced(&mut self, WaitingWrite { description, snapshot, since, .. }: WaitingWrite, released: usize) {
        self.watch_commit();
        let Some(write) = description.filter(|_| self.notes.told_writes > 0) else { return };
        let (node, waited) = (self.host.id, self.recorder.tick - since);
        self.notes.told_writes -= 1;
        self.recorder.record(EventKind::Synced { node, write, waited, released_messages: released as u32 });
        if let Some(snapshot) = snapshot {
            self.recorder.record(EventKind::StoreRestored { node, snapshot });
        }
    }

    /// The next message leaves.
    pub fn sent(&mut self) -> Unsent {
        let mut sent = self.notes.unsent.pop_front().expect("a host sends its messages in the order of its batches");
        sent.message.id = self.recorder.next_message();
        self.recorder.work += u64::from(sent.message.entry_count);
        self.recorder.record_caused_by(sent.cause, EventKind::Sent(sent.message));
        sent
    }

    /// The host has replaced the start of its log by a snapshot of `store`.
    pub fn compacted(&mut self, store: &Store) -> Rc<Snapshot> {
        let snapshot = Rc::new(wire::snapshot(store, &self.notes.log));
        self.notes.log.compact(snapshot.clone());
        self.recorder.charge_snapshot(&snapshot);
        self.recorder.charge_scan(self.notes.log.entries.len());
        self.recorder.record(EventKind::Compacted { node: self.host.id, index: snapshot.last.index });
        snapshot
    }
}
