//! What Raft needs a node to remember, and the changes to it that a disk must repeat.

use crate::{StateMachine, Store};
use raft::eraftpb::{Entry, HardState, Snapshot};
use std::sync::Arc;

/// A node's term and vote, its latest snapshot, and its entries.
///
/// The default is a blank disk, which is how a node joins an existing cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub hard_state: HardState,
    pub snapshot: Arc<Snapshot>,
    /// All the entries after the snapshot. A compaction also keeps some that the snapshot covers.
    pub entries: Vec<Arc<Entry>>,
}

/// One `Ready`'s changes to the [`Log`]. A disk must keep all of it or none: a commit index
/// without its entries would make the crate panic at the next start.
#[derive(Clone, Debug, Default)]
pub struct Write {
    /// Replaces the snapshot and all entries.
    pub snapshot: Option<Arc<Snapshot>>,
    /// Replace any entries at or after the first one's index.
    pub entries: Vec<Arc<Entry>>,
    pub hard_state: Option<HardState>,
    /// If false, at most the commit index has changed, and a crash may lose this write.
    pub must_sync: bool,
}

/// A node's own snapshot. Unlike a leader's snapshot, it leaves the later entries in the log,
/// because the node may have acknowledged them.
#[derive(Clone, Debug)]
pub struct Compaction {
    pub snapshot: Arc<Snapshot>,
    /// Delete the entries before this index.
    pub keep_from: u64,
}

impl Log {
    /// The log with which each of a new cluster's first voters starts, from the same [`Store::founding`].
    ///
    /// It begins with a snapshot, so a node that joins later is sent a snapshot and learns of these
    /// voters. Given only entries, that node would apply "add voter 4" to nothing, and elect itself.
    pub fn founding<M: StateMachine>(store: &Store<M>) -> Self {
        Self {
            hard_state: HardState { term: store.applied_term, commit: store.applied, ..HardState::default() },
            snapshot: Arc::new(store.to_snapshot()),
            entries: Vec::new(),
        }
    }

    pub fn snapshot_index(&self) -> u64 {
        self.snapshot.metadata.as_ref().map_or(0, |metadata| metadata.index)
    }

    /// The oldest index whose term is known. Only the entries after it can be sent, because an
    /// append names the term of the entry before its own.
    pub fn base_index(&self) -> u64 {
        self.first_held().min(self.snapshot_index())
    }

    pub fn last_index(&self) -> u64 {
        self.entries.last().map_or(self.snapshot_index(), |last| last.index)
    }

    /// The entries from `low` up to, but not including, `high`. Panics if any is not in the log.
    pub fn entries_between(&self, low: u64, high: u64) -> &[Arc<Entry>] {
        &self.entries[self.position_of(low)..self.position_of(high)]
    }

    pub fn write(&mut self, write: &Write) {
        if let Some(snapshot) = &write.snapshot {
            self.snapshot = snapshot.clone();
            self.entries.clear();
        }
        if let Some(first) = write.entries.first() {
            // Here an uncommitted entry is overwritten, along with everything after it.
            self.entries.truncate(self.position_of(first.index));
            self.entries.extend_from_slice(&write.entries);
        }
        if let Some(hard_state) = &write.hard_state {
            self.hard_state = hard_state.clone();
        }
    }

    pub fn compact(&mut self, compaction: &Compaction) {
        self.entries.drain(..self.entries.partition_point(|entry| entry.index < compaction.keep_from));
        self.snapshot = compaction.snapshot.clone();
    }

    fn first_held(&self) -> u64 {
        self.entries.first().map_or(self.snapshot_index() + 1, |first| first.index)
    }

    fn position_of(&self, index: u64) -> usize {
        (index - self.first_held()) as usize
    }
}
