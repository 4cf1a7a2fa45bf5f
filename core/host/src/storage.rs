//! What the crate reads. It is all in memory, and holds each write from the moment that the
//! write is handed out: `advance_append_async` needs entries to be readable, not yet durable.

use crate::{Log, SnapshotSource, StateMachine, Store};
use protobuf::Message as _;
use raft::eraftpb::{Entry, Snapshot};
use raft::{GetEntriesContext, RaftState, StorageError};

#[derive(Clone)]
pub struct Storage<M: StateMachine> {
    pub log: Log,
    pub store: Store<M>,
    pub snapshots: SnapshotSource,
}

impl<M: StateMachine> raft::Storage for Storage<M> {
    /// The membership is the store's: the crate hands over again any change after the applied index.
    fn initial_state(&self) -> raft::Result<RaftState> {
        Ok(RaftState::new(self.log.hard_state.clone(), self.store.membership.clone()))
    }

    fn entries(
        &self,
        low: u64,
        high: u64,
        max_size: impl Into<Option<u64>>,
        _: GetEntriesContext,
    ) -> raft::Result<Vec<Entry>> {
        // This error is what makes a leader send a snapshot.
        if low <= self.log.base_index() {
            return Err(StorageError::Compacted.into());
        }
        let max_size = max_size.into().unwrap_or(raft::NO_LIMIT);
        let (mut entries, mut size) = (Vec::new(), 0);
        for entry in self.log.entries_between(low, high) {
            size += u64::from(entry.compute_size());
            // The first goes whatever its size, or one large entry would block the log for ever.
            if size > max_size && !entries.is_empty() {
                break;
            }
            entries.push(Entry::clone(entry));
        }
        Ok(entries)
    }

    fn term(&self, index: u64) -> raft::Result<u64> {
        match index {
            // This entry may be gone, but the next append is still matched against its term.
            _ if index == self.log.snapshot_index() => Ok(self.log.snapshot.get_metadata().term),
            _ if index < self.log.base_index() => Err(StorageError::Compacted.into()),
            _ if index > self.log.last_index() => Err(StorageError::Unavailable.into()),
            _ => Ok(self.log.entries_between(index, index + 1)[0].term),
        }
    }

    fn first_index(&self) -> raft::Result<u64> {
        Ok(self.log.base_index() + 1)
    }

    fn last_index(&self) -> raft::Result<u64> {
        Ok(self.log.last_index())
    }

    /// A follower may ask for a snapshot that reaches at least `request_index`.
    fn snapshot(&self, request_index: u64, _to: u64) -> raft::Result<Snapshot> {
        if self.snapshots == SnapshotSource::Saved && self.log.snapshot_index() >= request_index {
            Ok(Snapshot::clone(&self.log.snapshot))
        } else if self.store.applied >= request_index {
            Ok(self.store.to_snapshot())
        } else {
            // The leader asks again later. Any other error makes it panic.
            Err(StorageError::SnapshotTemporarilyUnavailable.into())
        }
    }
}
