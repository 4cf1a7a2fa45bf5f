//! The phases of the loop, in the order in which they are called.
//!
//! [`Node::handle_ready`] calls them in a row. They are public for a loop that must not wait for
//! its disk, and takes further batches while a write is being synced.

use crate::{Compaction, Error, Node, Outcome, RequestId, Requests, Result, StateMachine, Store, Write};
use protobuf::{Message as _, ProtobufResult};
use raft::StateRole;
use raft::eraftpb::{ConfChange, ConfChangeType, ConfChangeV2, Entry, EntryType, HardState, Message, Snapshot};
use std::collections::VecDeque;
use std::sync::Arc;

/// Work that has been taken from the crate and is not finished. A crash loses all of it, safely.
#[derive(Clone, Debug)]
pub struct Backlog {
    /// Oldest first.
    pub unsynced: VecDeque<Unsynced>,
    /// Committed entries, oldest first.
    pub unapplied: VecDeque<Entry>,
    pub requests: Requests,
    /// The term and the commit index that a crash cannot lose.
    synced_term: u64,
    synced_commit: u64,
}

impl Backlog {
    pub(crate) fn new(on_disk: &HardState) -> Self {
        let (unsynced, unapplied) = Default::default();
        Self {
            unsynced,
            unapplied,
            requests: Requests::new(),
            synced_term: on_disk.term,
            synced_commit: on_disk.commit,
        }
    }
}

/// A write that is on its way to the disk.
#[derive(Clone, Debug)]
pub struct Unsynced {
    pub number: u64,
    pub write: Write,
    /// The node's term as of this write.
    pub term: u64,
    /// The messages that may not leave before this write is synced.
    pub messages: Vec<Message>,
}

/// What the loop must do about one `Ready`.
#[derive(Debug)]
pub struct Batch {
    /// Send these now.
    pub messages: Vec<Message>,
    /// Give this to the disk, after the writes of earlier batches.
    pub write: Write,
    /// Once the disk has the write, pass this to [`Node::synced`].
    pub number: u64,
}

impl<M: StateMachine> Node<M> {
    /// Phase 1: takes what the crate wants done.
    pub fn take_ready(&mut self) -> Option<Batch> {
        if !self.raw.has_ready() {
            return None;
        }
        let mut ready = self.raw.ready();
        let mut write = Write {
            snapshot: (!ready.snapshot().is_empty()).then(|| Arc::new(ready.snapshot().clone())),
            entries: ready.take_entries().drain(..).map(Arc::new).collect(),
            hard_state: ready.hs().cloned(),
            must_sync: ready.must_sync(),
        };
        if ready.committed_entries().iter().any(|entry| self.needs_synced_commit(entry)) {
            (write.hard_state, write.must_sync) = (Some(self.raw.raft.hard_state()), true);
        }
        let number = ready.number();
        self.hold_until_synced(number, &write, ready.take_persisted_messages());
        let messages = self.hold_if_term_is_unsynced(ready.take_messages());

        if write.snapshot.is_some() {
            // The snapshot has these entries' effects already, and later ones too.
            self.backlog.unapplied.clear();
        }
        self.backlog.unapplied.extend(ready.take_committed_entries());
        for state in ready.read_states() {
            self.backlog.requests.confirm_read(state);
        }

        // The crate now drops its own copy of the write, and expects to find it in `Storage`.
        self.raw.mut_store().log.write(&write);
        self.raw.advance_append_async(ready);
        Some(Batch { messages, write, number })
    }

    /// The crate asks for no sync when only the commit index changes. But a restart applies the log
    /// only as far as the commit index on disk, so a crash could undo a membership change. The node
    /// might then wait for ever for the vote of a node that was removed and switched off.
    fn needs_synced_commit(&self, entry: &Entry) -> bool {
        let is_change = entry.get_entry_type() != EntryType::EntryNormal;
        is_change && !self.store_is_synced && entry.index > self.backlog.synced_commit
    }

    /// A vote or an acknowledgement is a promise, which must still be true after a crash. A reply
    /// with no write of its own may speak of an earlier write, so it waits for the earlier ones.
    fn hold_until_synced(&mut self, number: u64, write: &Write, messages: Vec<Message>) {
        if let Some(earlier) = self.backlog.unsynced.back_mut().filter(|_| !write.must_sync) {
            return earlier.messages.extend(messages);
        }
        self.backlog.unsynced.push_back(Unsynced { number, write: write.clone(), term: self.raw.raft.term, messages });
    }

    /// A leader's messages promise nothing about its disk, so they can leave at once. But the only
    /// voter leads before its term is synced. If it sent entries and then crashed, it would use
    /// the same term again for different entries.
    fn hold_if_term_is_unsynced(&mut self, mut messages: Vec<Message>) -> Vec<Message> {
        let (term, unsynced) = (self.raw.raft.term, &mut self.backlog.unsynced);
        if self.backlog.synced_term < term {
            let first_of_term = unsynced.partition_point(|earlier| earlier.term < term);
            unsynced[first_of_term].messages.append(&mut messages);
        }
        messages
    }

    /// Phase 2: the disk has every write up to batch `number`. Returns the messages that waited.
    pub fn synced(&mut self, number: u64) -> Result<Vec<Message>> {
        // Only now does a leader count itself towards the quorum for these entries.
        self.raw.on_persist_ready(number);
        let count = self.backlog.unsynced.partition_point(|unsynced| unsynced.number <= number);
        let mut messages = Vec::new();
        for done in self.backlog.unsynced.drain(..count) {
            self.backlog.synced_term = done.term;
            if let Some(hard_state) = done.write.hard_state.filter(|_| done.write.must_sync) {
                self.backlog.synced_commit = hard_state.commit;
            }
            if let Some(snapshot) = &done.write.snapshot {
                // Not sooner: a store that is ahead of the log on disk cannot be restarted.
                self.raw.mut_store().store = Store::from_snapshot(snapshot)?;
            }
            if messages.is_empty() { messages = done.messages } else { messages.extend(done.messages) }
        }
        // A snapshot moves the applied index. Without a snapshot, this call lets a new leader end
        // an inherited joint configuration at once, and not only after its first commit.
        self.raw.advance_apply_to(self.store().applied);
        Ok(messages)
    }

    /// Phase 3: the next entry to apply. It is committed, and on this node's own disk.
    pub fn next_committed(&mut self) -> Option<Entry> {
        let entry = self.backlog.unapplied.front()?;
        // An entry that was replaced and then put back looks synced to the crate as soon as its
        // first copy is synced. But the disk still has to make both changes.
        let mut on_their_way = self.backlog.unsynced.iter().filter_map(|unsynced| unsynced.write.entries.first());
        if on_their_way.any(|first| first.index <= entry.index) || self.needs_synced_commit(entry) {
            return None;
        }
        self.backlog.unapplied.pop_front()
    }

    /// Apply every entry, the empty ones too: the entry that ends a joint configuration has no data.
    pub fn apply(&mut self, entry: &Entry) -> Result<Outcome<M::Reply>> {
        let change = membership_change_in(entry).map_err(|_| Error::UnreadableEntry(entry.index))?;
        let mut outcome = self.raw.mut_store().store.apply(entry)?;
        if let Some(change) = change {
            outcome = self.change_membership(&change);
        }
        // Until the crate hears this, it takes no further change, and may refuse to campaign.
        self.raw.advance_apply_to(entry.index);
        Ok(outcome)
    }

    /// In this crate a change takes effect when it is applied. In the paper, when it is appended.
    fn change_membership(&mut self, change: &ConfChangeV2) -> Outcome<M::Reply> {
        let membership = match self.raw.apply_conf_change(change) {
            Ok(membership) => membership,
            Err(error) => return Outcome::MembershipRefused(error.to_string()),
        };
        let store = &mut self.raw.mut_store().store;
        let mut added = change.changes.iter().filter(|single| single.get_change_type() != ConfChangeType::RemoveNode);
        if let Some(single) = added.next().filter(|_| !change.context.is_empty()) {
            store.addresses.insert(single.node_id, String::from_utf8_lossy(&change.context).into());
        }
        store.set_membership(membership);
        Outcome::MembershipChanged
    }

    /// The request that an applied entry answers, if the request was made at this node. The index
    /// would not tell: another leader may have put something else there.
    pub fn take_request(&mut self, entry: &Entry) -> Option<RequestId> {
        self.backlog.requests.take_proposal(entry)
    }

    /// Call this after each `apply`. The crate lets a leader that is no longer a voter go on
    /// leading, and panics if a removed leader then commits anything.
    pub fn step_down_if_removed(&mut self) -> bool {
        let raft = &mut self.raw.raft;
        let must_go = raft.state == StateRole::Leader && !raft.promotable();
        if must_go {
            let term = raft.term;
            raft.become_follower(term, raft::INVALID_ID);
        }
        must_go
    }

    /// Phase 4: the reads that can be answered now. The leader has only said how far the log was
    /// committed when each read began, so each read waits until this store has come that far.
    pub fn due_reads(&mut self) -> Vec<RequestId> {
        self.backlog.requests.take_reads_up_to(self.raw.store().store.applied)
    }

    /// The requests for which the node has stopped waiting.
    pub fn timed_out(&mut self) -> Vec<RequestId> {
        self.backlog.requests.take_older_than(self.limits.request_ticks)
    }

    /// Replaces the start of the log by a `snapshot` of this node's store. The disk must do the same.
    pub fn compact(&mut self, snapshot: Snapshot) -> Result<Compaction> {
        self.check_not_restoring()?;
        let index = snapshot.get_metadata().index;
        if !(self.log().snapshot_index()..=self.store().applied).contains(&index) {
            return Err(raft::Error::Store(raft::StorageError::SnapshotOutOfDate).into());
        }
        let keep_from = index.saturating_sub(self.limits.entries_kept);
        let compaction = Compaction { snapshot: Arc::new(snapshot), keep_from };
        self.raw.mut_store().log.compact(&compaction);
        Ok(compaction)
    }
}

/// The crate has two formats for a change. This host proposes only the second, but must apply both.
fn membership_change_in(entry: &Entry) -> ProtobufResult<Option<ConfChangeV2>> {
    let mut change = ConfChangeV2::default();
    match entry.get_entry_type() {
        EntryType::EntryNormal => return Ok(None),
        EntryType::EntryConfChangeV2 => change.merge_from_bytes(&entry.data)?,
        EntryType::EntryConfChange => {
            let mut first_version = ConfChange::default();
            first_version.merge_from_bytes(&entry.data)?;
            change = raft_proto::ConfChangeI::into_v2(first_version);
        }
    }
    Ok(Some(change))
}
