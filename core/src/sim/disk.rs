//! What survives a crash: the hard state, the log and the state machine.
//!
//! The crate's `MemStorage` shares its contents between clones, and a
//! checkpoint needs a copy that stays as it is.

use super::wire;
use crate::model::*;
use raft::eraftpb as pb;
use raft::{GetEntriesContext, RaftState, Storage, StorageError};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Disk {
    pub hard_state: pb::HardState,
    pub log: Log,
    /// The state machine, as of the last entry applied.
    pub machine: Snapshot,
    source: SnapshotSource,
    /// Snapshots that the crate has asked for and whose messages have yet to leave.
    offered: RefCell<Vec<Rc<Snapshot>>>,
}

impl Disk {
    pub fn blank(source: SnapshotSource) -> Self {
        Self {
            hard_state: pb::HardState::default(),
            log: Log::default(),
            machine: Snapshot::default(),
            source,
            offered: RefCell::default(),
        }
    }

    /// Founding voters start from a snapshot. With the voters only in `ConfState`, a
    /// later joiner would replay "add voter 4" onto nothing and elect itself.
    pub fn founding(voters: NodeSet, source: SnapshotSource) -> Self {
        let mut disk = Self::blank(source);
        disk.install(Rc::new(Snapshot {
            last: Position { index: FIRST_INDEX - 1, term: 1 },
            config: Config { voters, ..Config::default() },
            ..Snapshot::default()
        }));
        disk.hard_state.term = 1;
        disk.hard_state.commit = disk.applied().into();
        disk
    }

    pub fn is_blank(&self) -> bool {
        self.hard_state.term == 0 && self.applied() == 0
    }

    pub fn applied(&self) -> Index {
        self.machine.last.index
    }

    /// Replaces the whole log and the state machine, and returns the entries dropped.
    pub fn install(&mut self, snapshot: Rc<Snapshot>) -> Rc<Vec<Rc<Entry>>> {
        self.machine = Snapshot::clone(&snapshot);
        std::mem::replace(&mut self.log, Log { snapshot, entries: Rc::default() }).entries
    }

    /// Removes and returns the entries from `index` on.
    pub fn truncate(&mut self, index: Index) -> Vec<Rc<Entry>> {
        if index > self.log.last().index {
            return Vec::new();
        }
        let kept = (index - self.log.first_index()) as usize;
        Rc::make_mut(&mut self.log.entries).split_off(kept)
    }

    pub fn append(&mut self, entry: Rc<Entry>) {
        Rc::make_mut(&mut self.log.entries).push(entry);
    }

    pub fn apply(&mut self, entry: &Entry) {
        if let Some(write) = entry.write() {
            Rc::make_mut(&mut self.machine.store).insert(write.key.clone(), write.value.clone());
        }
        Rc::make_mut(&mut self.machine.covered).push(entry.key);
        self.machine.last = entry.position();
    }

    pub fn compact(&mut self) {
        let kept = self.entries_between(self.applied() + 1, self.log.last().index + 1).to_vec();
        self.log = Log { snapshot: Rc::new(self.machine.clone()), entries: Rc::new(kept) };
    }

    /// The entries from `low` up to, but not including, `high`. Both must be in the log.
    pub fn entries_between(&self, low: Index, high: Index) -> &[Rc<Entry>] {
        let first = self.log.first_index();
        &self.log.entries[(low - first) as usize..(high - first) as usize]
    }

    pub fn take_offered(&self, index: Index) -> Option<Rc<Snapshot>> {
        let mut offered = self.offered.borrow_mut();
        let place = offered.iter().position(|snapshot| snapshot.last.index == index)?;
        Some(offered.swap_remove(place))
    }
}

impl Storage for Disk {
    fn initial_state(&self) -> raft::Result<RaftState> {
        Ok(RaftState::new(self.hard_state.clone(), wire::conf_state(&self.machine.config)))
    }

    fn entries(
        &self,
        low: u64,
        high: u64,
        max_size: impl Into<Option<u64>>,
        _: GetEntriesContext,
    ) -> raft::Result<Vec<pb::Entry>> {
        if low < self.log.first_index().into() {
            return Err(StorageError::Compacted.into());
        }
        // The only sizes ever configured are 0, which means one entry, and no limit.
        let most = if max_size.into() == Some(0) { 1 } else { usize::MAX };
        let entries = self.entries_between(low as Index, high as Index);
        Ok(entries.iter().take(most).map(|entry| wire::entry(entry)).collect())
    }

    fn term(&self, index: u64) -> raft::Result<u64> {
        match self.log.term_at(index as Index) {
            Some(term) => Ok(term.into()),
            None if index < self.log.first_index().into() => Err(StorageError::Compacted.into()),
            None => Err(StorageError::Unavailable.into()),
        }
    }

    fn first_index(&self) -> raft::Result<u64> {
        Ok(self.log.first_index().into())
    }

    fn last_index(&self) -> raft::Result<u64> {
        Ok(self.log.last().index.into())
    }

    fn snapshot(&self, _request_index: u64, _to: u64) -> raft::Result<pb::Snapshot> {
        let snapshot = match self.source {
            SnapshotSource::Fresh => Rc::new(self.machine.clone()),
            SnapshotSource::Saved => self.log.snapshot.clone(),
        };
        let message = wire::snapshot(&snapshot);
        self.offered.borrow_mut().push(snapshot);
        Ok(message)
    }
}
