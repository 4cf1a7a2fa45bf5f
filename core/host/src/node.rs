//! The `Ready` loop, one phase to a method, in the order in which they are called.

use crate::{Command, Execution, Log, ReadAnswer, RequestId, Requests, Result, SnapshotSource, Storage, Store, Write};
use protobuf::Message as _;
use raft::eraftpb::{ConfChangeV2, Entry, EntryType, Message, Snapshot};
use raft::{RawNode, SnapshotStatus, StateRole};
use smol_str::SmolStr;
use std::collections::VecDeque;
use std::sync::Arc;

pub struct Node {
    /// For the rest of the crate's calls, such as `transfer_leader`. Check `raft.promotable()`
    /// before `campaign`: the crate does not, and a node that is no member would win and panic.
    pub raw: RawNode<Storage>,
    pub backlog: Backlog,
}

/// Work that has been taken from the crate and is not finished. A crash loses all of it, safely.
#[derive(Clone, Debug, Default)]
pub struct Backlog {
    /// Oldest first.
    pub unsynced: VecDeque<Unsynced>,
    /// The term that the disk has.
    pub synced_term: u64,
    /// Committed entries, oldest first.
    pub unapplied: VecDeque<Entry>,
    pub requests: Requests,
}

/// A write that is on its way to the disk.
#[derive(Clone, Debug)]
pub struct Unsynced {
    pub number: u64,
    pub write: Write,
    /// The node's term as of this write.
    pub term: u64,
    /// The messages that may not leave before it is synced.
    pub messages: Vec<Message>,
}

/// What the caller must do about one `Ready`.
#[derive(Debug)]
pub struct Batch {
    /// Send these now.
    pub messages: Vec<Message>,
    /// Give this to the disk, after the writes of earlier batches.
    pub write: Write,
    /// Once the disk has it, pass this to [`Node::synced`].
    pub number: u64,
}

#[derive(Debug)]
pub enum Outcome {
    /// One of the crate's own empty entries.
    Nothing,
    Command(Execution),
    MembershipChanged,
    /// Such as a change that removes every voter. Every node refuses it alike, and goes on.
    MembershipRefused(raft::Error),
}

/// Starting, and what comes in. After any of these calls, run the phases below.
impl Node {
    /// `log` and `store` are what the disk holds. A program that saves its store only as
    /// snapshots passes the default one, and the entries since are applied again.
    pub fn start(
        config: raft::Config,
        snapshots: SnapshotSource,
        mut log: Log,
        mut store: Store,
        logger: &slog::Logger,
    ) -> Result<Self> {
        if store.applied < log.snapshot_index() {
            store = Store::from_snapshot(&log.snapshot)?;
        }
        // The commit index need not be synced, so the store may be ahead of it. The crate would panic.
        log.hard_state.commit = log.hard_state.commit.max(store.applied);
        let backlog = Backlog { synced_term: log.hard_state.term, ..Backlog::default() };
        let config = raft::Config { applied: store.applied, ..config };
        let raw = RawNode::new(&config, Storage { log, store, snapshots }, logger)?;
        Ok(Self { raw, backlog })
    }

    pub fn log(&self) -> &Log {
        &self.raw.store().log
    }

    /// It may be behind the cluster's. [`Self::read`] gives an answer that is not.
    pub fn store(&self) -> &Store {
        &self.raw.store().store
    }

    /// Whether a leader's snapshot is on its way to the disk. Until it is there, the crate's log
    /// starts beyond the applied index, so give the node no tick, message or request, and do not compact.
    pub fn is_restoring(&self) -> bool {
        self.backlog.unsynced.back().is_some_and(|unsynced| unsynced.write.snapshot.is_some())
    }

    pub fn tick(&mut self) {
        self.raw.tick();
    }

    /// An error means only that this message was of no use, as when its sender has been removed.
    pub fn step(&mut self, message: Message) -> raft::Result<()> {
        self.raw.step(message)
    }

    /// `Ok` is no promise: the entry may be lost on its way to the leader, or be overwritten.
    /// An error is one: the command will never be applied.
    pub fn propose(&mut self, id: RequestId, command: &Command) -> raft::Result<()> {
        self.raw.propose(id.to_context(), command.to_bytes())?;
        self.backlog.requests.add_proposal(id);
        Ok(())
    }

    /// While another change is pending, the crate says `Ok` and appends an empty entry instead.
    /// That entry has no context, so the request is never answered.
    pub fn propose_change(&mut self, id: RequestId, change: ConfChangeV2) -> raft::Result<()> {
        self.raw.propose_conf_change(id.to_context(), change)?;
        self.backlog.requests.add_proposal(id);
        Ok(())
    }

    /// Asks the leader for its commit index. The answer comes from [`Self::due_reads`].
    pub fn read(&mut self, id: RequestId, key: SmolStr) {
        self.backlog.requests.add_read(id, key);
        self.raw.read_index(id.to_context());
    }

    /// Call this for each snapshot sent, whether it arrived or not. A leader that hears nothing
    /// of a lost one sends that follower only heartbeats from then on.
    pub fn report_snapshot(&mut self, to: u64, status: SnapshotStatus) {
        self.raw.report_snapshot(to, status);
    }
}

/// The phases. A simple loop calls them in a row. One that must not wait for its disk or its
/// store takes further batches meanwhile.
impl Node {
    /// Phase 1: takes what the crate wants done.
    pub fn take_ready(&mut self) -> Option<Batch> {
        if !self.raw.has_ready() {
            return None;
        }
        let mut ready = self.raw.ready();
        let write = Write {
            snapshot: (!ready.snapshot().is_empty()).then(|| Arc::new(ready.snapshot().clone())),
            entries: ready.take_entries().drain(..).map(Arc::new).collect(),
            hard_state: ready.hs().cloned(),
            must_sync: ready.must_sync(),
        };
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

    /// A vote or an acknowledgement is a promise, which must still be true after a crash. Even a
    /// reply with no write of its own may speak of an earlier one, so it waits for those.
    fn hold_until_synced(&mut self, number: u64, write: &Write, messages: Vec<Message>) {
        if let Some(earlier) = self.backlog.unsynced.back_mut().filter(|_| !write.must_sync) {
            return earlier.messages.extend(messages);
        }
        self.backlog.unsynced.push_back(Unsynced { number, write: write.clone(), term: self.raw.raft.term, messages });
    }

    /// A leader's messages promise nothing about its disk, so they can leave at once. But a sole
    /// voter leads before its term is synced. If it sent entries and then crashed, it would use
    /// the same term again for different ones.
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
            if let Some(snapshot) = &done.write.snapshot {
                // Not sooner: a store that is ahead of the log on disk cannot be restarted.
                self.raw.mut_store().store = Store::from_snapshot(snapshot)?;
            }
            if messages.is_empty() { messages = done.messages } else { messages.extend(done.messages) }
        }
        // A snapshot moves the applied index. Without one, this lets a new leader end an inherited
        // joint configuration at once, rather than after its first commit.
        self.raw.advance_apply_to(self.store().applied);
        Ok(messages)
    }

    /// Phase 3: the next entry to apply. It is committed, and on this node's own disk.
    pub fn next_committed(&mut self) -> Option<Entry> {
        let index = self.backlog.unapplied.front()?.index;
        // An entry that was replaced and then put back looks synced to the crate as soon as its
        // first copy is, while the disk has yet to go through both changes.
        let mut on_their_way = self.backlog.unsynced.iter().filter_map(|unsynced| unsynced.write.entries.first());
        if on_their_way.any(|first| first.index <= index) {
            return None;
        }
        self.backlog.unapplied.pop_front()
    }

    /// Apply every entry, the empty ones too: the one that ends a joint configuration has no data.
    pub fn apply(&mut self, entry: &Entry) -> Result<Outcome> {
        let changed = match entry.get_entry_type() {
            EntryType::EntryNormal => None,
            EntryType::EntryConfChangeV2 => {
                let mut change = ConfChangeV2::default();
                change.merge_from_bytes(&entry.data)?;
                Some(self.change_membership(&change))
            }
            EntryType::EntryConfChange => unreachable!("`propose_change` proposes only the second kind"),
        };
        let executed = self.raw.mut_store().store.apply(entry)?;
        // Until it hears this, the crate takes no further change, and may refuse to campaign.
        self.raw.advance_apply_to(entry.index);
        Ok(changed.or(executed.map(Outcome::Command)).unwrap_or(Outcome::Nothing))
    }

    /// In this crate a change takes effect when it is applied. In the paper, when it is appended.
    fn change_membership(&mut self, change: &ConfChangeV2) -> Outcome {
        match self.raw.apply_conf_change(change) {
            Ok(membership) => {
                self.raw.mut_store().store.membership = membership;
                Outcome::MembershipChanged
            }
            Err(error) => Outcome::MembershipRefused(error),
        }
    }

    /// The request that an applied entry answers, if it was made at this node. The index would
    /// not tell: another leader may have put something else there.
    pub fn take_request(&mut self, entry: &Entry) -> Option<RequestId> {
        self.backlog.requests.take_proposal(entry)
    }

    /// Call this after applying. The crate lets a leader that is no longer a voter go on
    /// leading, and panics if a removed one then commits anything.
    pub fn step_down_if_removed(&mut self) -> bool {
        let raft = &mut self.raw.raft;
        let must_go = raft.state == StateRole::Leader && !raft.promotable();
        if must_go {
            let term = raft.term;
            raft.become_follower(term, raft::INVALID_ID);
        }
        must_go
    }

    /// Phase 4: the reads that can be answered now. The leader has only said how far the log
    /// was committed when each was asked, so each waits until this store has come that far.
    pub fn due_reads(&mut self) -> Vec<ReadAnswer> {
        let store = &self.raw.store().store;
        self.backlog.requests.answer_reads(store.applied, store)
    }

    /// Now and then: replaces the start of the log by a snapshot of `store`, which is a clone of
    /// this node's and is not behind the log's snapshot, as it is while [`Self::is_restoring`].
    /// The disk must do the same with the result.
    pub fn compact(&mut self, store: &Store) -> Arc<Snapshot> {
        let snapshot = Arc::new(store.to_snapshot());
        self.raw.mut_store().log.compact(snapshot.clone());
        snapshot
    }
}
