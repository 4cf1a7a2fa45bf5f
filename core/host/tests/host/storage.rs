//! Holds our `Storage` to the crate's `MemStorage`, through random appends, overwrites,
//! compactions and snapshots.

use crate::support::founding;
use proptest::prelude::*;
use raft::eraftpb::{Entry, HardState};
use raft::storage::MemStorage;
use raft::{GetEntriesContext, Storage as _, StorageError};
use raftlens_host::key_value::{Command, KeyValue};
use raftlens_host::{Compaction, SnapshotSource, Storage, Store, Write};
use std::sync::Arc;

#[derive(Clone, Debug)]
enum Change {
    /// Replaces up to `overwritten` entries by ones whose values have these lengths.
    Append {
        overwritten: u64,
        lengths: Vec<usize>,
    },
    Apply(u64),
    Compact {
        kept: u64,
    },
    Restore {
        ahead: u64,
    },
}

fn change() -> impl Strategy<Value = Change> {
    let lengths = prop::collection::vec(0..60_usize, 1..5);
    prop_oneof![
        4 => (0..4_u64, lengths).prop_map(|(overwritten, lengths)| Change::Append { overwritten, lengths }),
        3 => (1..4_u64).prop_map(Change::Apply),
        2 => (0..4_u64).prop_map(|kept| Change::Compact { kept }),
        1 => (1..4_u64).prop_map(|ahead| Change::Restore { ahead }),
    ]
}

struct Both {
    ours: Storage<KeyValue>,
    theirs: MemStorage,
}

impl Both {
    fn new(snapshots: SnapshotSource) -> Self {
        let log = founding(&[1, 2, 3]);
        let theirs = MemStorage::new();
        theirs.wl().apply_snapshot((*log.snapshot).clone()).unwrap();
        Self { ours: Storage { store: Store::from_snapshot(&log.snapshot).unwrap(), log, snapshots }, theirs }
    }

    fn change(&mut self, change: &Change) {
        let Storage { log, store, .. } = &mut self.ours;
        let term = log.hard_state.term + 1;
        let mut write = Write::default();
        match change {
            Change::Append { overwritten, lengths } => {
                let first = (log.last_index() + 1).saturating_sub(*overwritten).max(store.applied + 1);
                let entries: Vec<_> =
                    (first..).zip(lengths).map(|(index, &length)| entry(index, term, length)).collect();
                self.theirs.wl().append(&entries).unwrap();
                write.entries = entries.into_iter().map(Arc::new).collect();
            }
            Change::Apply(count) => {
                let last = (store.applied + count).min(log.last_index());
                log.entries_between(store.applied + 1, last + 1)
                    .iter()
                    .for_each(|entry| drop(store.apply(entry).unwrap()));
            }
            Change::Compact { kept } => {
                let keep_from = store.applied.saturating_sub(*kept);
                // The old snapshot's term goes with that snapshot, so the base is always an entry.
                let base = keep_from.max(log.entries.first().map_or(0, |first| first.index)).min(store.applied);
                if base >= self.theirs.first_index().unwrap() {
                    // `MemStorage::compact` forgets the last compacted term, which the trait says to keep.
                    let kept = self.theirs.entries(base, log.last_index() + 1, None, context()).unwrap();
                    let base = Store { applied: base, applied_term: kept[0].term, ..store.clone() };
                    self.theirs.wl().apply_snapshot(base.to_snapshot()).unwrap();
                    self.theirs.wl().append(&kept[1..]).unwrap();
                }
                log.compact(&Compaction { snapshot: Arc::new(store.to_snapshot()), keep_from });
            }
            Change::Restore { ahead } => {
                (store.applied, store.applied_term) = (store.applied + ahead, term);
                self.theirs.wl().apply_snapshot(store.to_snapshot()).unwrap();
                write.snapshot = Some(Arc::new(store.to_snapshot()));
            }
        }
        let hard_state = HardState { term, vote: term % 4, commit: store.applied, ..HardState::default() };
        self.theirs.wl().set_hardstate(hard_state.clone());
        log.write(&Write { hard_state: Some(hard_state), ..write });
    }

    fn assert_alike(&self, max_size: u64) {
        let Self { ours, theirs } = self;
        assert_eq!(ours.initial_state().unwrap().hard_state, theirs.initial_state().unwrap().hard_state);
        assert_eq!(ours.initial_state().unwrap().conf_state, theirs.initial_state().unwrap().conf_state);
        assert_eq!((ours.first_index(), ours.last_index()), (theirs.first_index(), theirs.last_index()));
        let end = ours.last_index().unwrap() + 1;
        for low in 0..=end {
            assert_eq!(ours.term(low), theirs.term(low), "term({low})");
            for high in low + 1..=end {
                for limit in [None, Some(0), Some(max_size), Some(raft::NO_LIMIT)] {
                    let expected = theirs.entries(low, high, limit, context());
                    assert_eq!(
                        ours.entries(low, high, limit, context()),
                        expected,
                        "entries({low}, {high}, {limit:?})"
                    );
                }
            }
        }
    }
}

fn entry(index: u64, term: u64, length: usize) -> Entry {
    let command = Command::set(format!("k={}", index % 3), "\"".repeat(length));
    if length == 0 { Entry { index, term, ..Entry::default() } } else { crate::support::entry(index, term, command) }
}

fn context() -> GetEntriesContext {
    GetEntriesContext::empty(false)
}

proptest! {
    #[test]
    fn it_answers_as_the_crates_own_storage_does(changes in prop::collection::vec(change(), 1..16), max_size in 0..400_u64) {
        let mut both = Both::new(SnapshotSource::Fresh);
        for change in &changes {
            both.change(change);
            both.assert_alike(max_size);
        }
    }

    #[test]
    fn a_fresh_snapshot_is_the_store(changes in prop::collection::vec(change(), 1..16)) {
        let mut both = Both::new(SnapshotSource::Fresh);
        changes.iter().for_each(|change| both.change(change));
        let snapshot = both.ours.snapshot(0, 2).unwrap();
        prop_assert_eq!(&snapshot.metadata, &both.theirs.snapshot(0, 2).unwrap().metadata);
        prop_assert_eq!(Store::from_snapshot(&snapshot).unwrap(), both.ours.store);
    }
}

#[test]
fn a_snapshot_reaches_the_index_asked_for_or_is_put_off() {
    let mut both = Both::new(SnapshotSource::Saved);
    both.change(&Change::Append { overwritten: 0, lengths: vec![1, 1, 1] });
    both.change(&Change::Apply(2));
    let index = |asked| both.ours.snapshot(asked, 2).map(|snapshot| snapshot.get_metadata().index);
    assert_eq!([index(0), index(2), index(3)], [Ok(1), Ok(3), Ok(3)]);
    assert_eq!(index(4), Err(StorageError::SnapshotTemporarilyUnavailable.into()));
}
