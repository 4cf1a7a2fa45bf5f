//! What Raft needs a node to remember, and the changes to it that a disk must repeat.

use crate::Store;
use raft::eraftpb::{ConfState, Entry, HardState, Snapshot};
use std::sync::Arc;

/// A node's term and vote, its latest snapshot, and the entries after that snapshot.
///
/// The default is a blank disk, which is how a node joins an existing cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub hard_state: HardState,
    pub snapshot: Arc<Snapshot>,
    pub entries: Vec<Arc<Entry>>,
}

/// One `Ready`'s changes to the [`Log`]. A disk must keep all of it or none: a commit index
/// that outlived its entries would make the crate panic at the next start.
#[derive(Clone, Debug, Default)]
pub struct Write {
    /// Replaces the whole log.
    pub snapshot: Option<Arc<Snapshot>>,
    /// Replace any entries at or after the first one's index.
    pub entries: Vec<Arc<Entry>>,
    pub hard_state: Option<HardState>,
    /// False if at most the commit index has changed, which any leader can tell the node again.
    pub must_sync: bool,
}

impl Log {
    /// The log with which each of a new cluster's first voters starts.
    ///
    /// It begins with a snapshot, so that a later joiner is sent one and learns of these voters.
    /// Given only entries, it would replay "add voter 4" onto nothing and elect itself.
    pub fn founding(voters: Vec<u64>) -> Self {
        let membership = ConfState { voters, ..ConfState::default() };
        let store = Store { applied: 1, applied_term: 1, membership, ..Store::default() };
        Self {
            hard_state: HardState { term: 1, commit: 1, ..HardState::default() },
            snapshot: Arc::new(store.to_snapshot()),
            entries: Vec::new(),
        }
    }

    pub fn snapshot_index(&self) -> u64 {
        self.snapshot.metadata.as_ref().map_or(0, |metadata| metadata.index)
    }

    pub fn last_index(&self) -> u64 {
        self.snapshot_index() + self.entries.len() as u64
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

    /// Drops the entries that the node's own `snapshot` covers. Unlike a leader's snapshot, it
    /// leaves the later ones, which the node may have acknowledged.
    pub fn compact(&mut self, snapshot: Arc<Snapshot>) {
        self.entries.drain(..self.position_of(snapshot.get_metadata().index + 1));
        self.snapshot = snapshot;
    }

    fn position_of(&self, index: u64) -> usize {
        (index - self.snapshot_index() - 1) as usize
    }
}
