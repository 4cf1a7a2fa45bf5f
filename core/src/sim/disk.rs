//! A node's disk: what would survive a crash, and the writes that are still on their way.

use super::wire::{self, Store};
use crate::model::{
    Boot, Breach, DiskWrite, EmptyDisk, Entry, Index, Log, Membership, NodeId, NodeSet, Saved, Settings, Snapshot,
    Term, Tick,
};
use raft::eraftpb as pb;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Disk {
    /// What the host wrote, and starts from.
    log: Rc<raftlens_host::Log>,
    /// The same log in the model's terms, which also know who made each entry and why.
    described: Log,
    /// Applying an entry makes it durable at once, so a stopping host leaves its store here.
    pub store: Store,
    /// Oldest first.
    waiting: VecDeque<WaitingWrite>,
    waiting_overwrites: usize,
    omitted_vote: Option<NodeId>,
}

/// A host's write, with the observer's description of it.
#[derive(Clone)]
pub struct WaitingWrite {
    pub write: raftlens_host::Write,
    pub snapshot: Option<Rc<Snapshot>>,
    /// None if it need not be synced.
    pub description: Option<Rc<DiskWrite>>,
    /// The vote that its hard state should have had.
    pub omitted_vote: Option<NodeId>,
    /// Whether it replaces entries.
    pub overwrites: bool,
    pub since: Tick,
}

impl Disk {
    pub fn founding(settings: &Settings) -> Self {
        let mut store = Store::founding(settings.founders().iter().map(wire::raft_id).collect());
        store.sessions.capacity = u64::MAX;
        if settings.boot == Boot::Empty {
            (store.applied, store.applied_term) = (0, 0);
        }
        let log = raftlens_host::Log::founding(&store);
        let described = Log { snapshot: Rc::new(wire::snapshot(&store, &Log::default())), entries: Rc::default() };
        Self { log: Rc::new(log), described, store, ..Self::default() }
    }

    /// For a new or a wiped node. With no snapshot to learn them from, it must be told who the founders were.
    pub fn empty(settings: &Settings) -> Self {
        if settings.boot == Boot::Empty { Self::founding(settings) } else { Self::default() }
    }

    /// Puts a stated log on an empty disk.
    pub fn state(&mut self, term: Term, entries: Rc<Vec<Rc<Entry>>>) {
        let log = Rc::make_mut(&mut self.log);
        let bare =
            |entry: &Rc<Entry>| pb::Entry { index: entry.index.into(), term: entry.term.into(), ..Default::default() };
        (log.hard_state.term, log.entries) = (term.into(), entries.iter().map(bare).map(Arc::new).collect());
        self.described.entries = entries;
    }

    /// Leaves the term of the last entry, and no vote. Returns the breach, if that loses anything.
    pub fn forget_term(&mut self) -> Option<Breach> {
        let (Saved { term, vote, .. }, back_to) = (self.saved(0), self.described.last().term);
        let hard_state = &mut Rc::make_mut(&mut self.log).hard_state;
        (hard_state.term, hard_state.vote) = (back_to.into(), raft::INVALID_ID);
        (term != back_to || vote.is_some()).then_some(Breach::TermLost { term, back_to })
    }

    /// None if it holds a term.
    pub fn emptiness(&self) -> Option<EmptyDisk> {
        let knowledge =
            if self.store.membership.voters.is_empty() { EmptyDisk::Blank } else { EmptyDisk::KnowsFounders };
        (self.log.hard_state.term == 0).then_some(knowledge)
    }

    pub fn log(&self) -> &raftlens_host::Log {
        &self.log
    }

    /// A start raises the commit index to the store's, which has got to `applied`.
    pub fn saved(&self, applied: Index) -> Saved {
        let pb::HardState { term, vote, commit, .. } = self.log.hard_state;
        let commit = applied.max(commit as Index);
        Saved { term: term as Term, vote: wire::node(vote), commit, log: self.described.clone() }
    }

    pub fn waiting(&self) -> &VecDeque<WaitingWrite> {
        &self.waiting
    }

    /// The vote that was left out when the term on this disk was saved.
    pub fn omitted_vote(&self) -> Option<NodeId> {
        self.omitted_vote
    }

    /// Returns it once, for the moment at which it is lost for good.
    pub fn take_omitted_vote(&mut self) -> Option<NodeId> {
        self.omitted_vote.take()
    }

    pub fn waiting_overwrites(&self) -> usize {
        self.waiting_overwrites
    }

    /// A write that need not be synced goes with the one before it, as the host expects.
    pub fn queue(&mut self, new: WaitingWrite) {
        self.waiting_overwrites += usize::from(new.overwrites);
        match self.waiting.back_mut() {
            Some(earlier) if !new.write.must_sync => {
                if new.write.hard_state.is_some() {
                    (earlier.write.hard_state, earlier.omitted_vote) = (new.write.hard_state, new.omitted_vote);
                }
            }
            _ => self.waiting.push_back(new),
        }
    }

    /// Makes the oldest write durable.
    pub fn sync_oldest(&mut self) -> Option<WaitingWrite> {
        let oldest = self.waiting.pop_front()?;
        self.waiting_overwrites -= usize::from(oldest.overwrites);
        if oldest.write.must_sync || oldest.write.hard_state.is_some() {
            Rc::make_mut(&mut self.log).write(&oldest.write);
        }
        if oldest.write.hard_state.is_some() {
            self.omitted_vote = oldest.omitted_vote;
        }
        if let Some(snapshot) = &oldest.snapshot {
            self.described = Log { snapshot: snapshot.clone(), entries: Rc::default() };
        }
        if let Some(description) = &oldest.description {
            self.described.overwrite(&description.entries);
        }
        Some(oldest)
    }

    /// Takes no time, whatever the disk's pace.
    pub fn compact(&mut self, compaction: &raftlens_host::Compaction, described: Rc<Snapshot>) {
        Rc::make_mut(&mut self.log).compact(compaction);
        self.described.compact(described);
    }

    /// Rewrites the membership of a stopped node, and saves it in a snapshot. Returns the log that is left.
    pub fn force(&mut self, voters: NodeSet) -> Log {
        self.store.membership = wire::conf_state(&Membership { voters, ..Membership::default() });
        let snapshot = Arc::new(self.store.to_snapshot());
        let described = Rc::new(wire::snapshot(&self.store, &self.described));
        self.compact(&raftlens_host::Compaction { snapshot, keep_from: self.store.applied }, described);
        self.described.clone()
    }

    /// Returns whether any write was waiting.
    pub fn lose_waiting_writes(&mut self) -> bool {
        self.waiting_overwrites = 0;
        !std::mem::take(&mut self.waiting).is_empty()
    }
}
