//! Who is waiting for what. It is all in memory: a crash leaves its clients with no answer.

use crate::Store;
use raft::ReadState;
use raft::eraftpb::Entry;
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

/// Names a request. It travels as the context of an entry or a read, and must never be used
/// twice, on any node or after any restart: the crate tells reads apart by nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub u64);

impl RequestId {
    pub fn to_context(self) -> Vec<u8> {
        self.0.to_be_bytes().to_vec()
    }

    /// None for the entries that the crate makes itself, which have no context.
    pub fn from_context(context: &[u8]) -> Option<Self> {
        Some(Self(u64::from_be_bytes(context.try_into().ok()?)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadAnswer {
    pub id: RequestId,
    pub value: Option<SmolStr>,
}

/// The crate drops proposals and reads without a word, so some here will never be answered.
/// The caller needs a timeout, and then calls [`Requests::forget`].
#[derive(Clone, Debug, Default)]
pub struct Requests {
    proposals: BTreeSet<RequestId>,
    /// The keys of reads for which the leader has yet to name an index.
    unconfirmed_reads: BTreeMap<RequestId, SmolStr>,
    /// Each with the index that the store must reach first.
    confirmed_reads: Vec<(u64, RequestId, SmolStr)>,
}

impl Requests {
    pub(crate) fn add_proposal(&mut self, id: RequestId) {
        self.proposals.insert(id);
    }

    pub(crate) fn add_read(&mut self, id: RequestId, key: SmolStr) {
        self.unconfirmed_reads.insert(id, key);
    }

    pub(crate) fn take_proposal(&mut self, entry: &Entry) -> Option<RequestId> {
        self.proposals.take(&RequestId::from_context(&entry.context)?)
    }

    pub(crate) fn confirm_read(&mut self, state: &ReadState) {
        let id = RequestId::from_context(&state.request_ctx);
        if let Some((id, key)) = id.and_then(|id| self.unconfirmed_reads.remove_entry(&id)) {
            self.confirmed_reads.push((state.index, id, key));
        }
    }

    /// How many reads wait only for the store.
    pub fn confirmed_reads(&self) -> usize {
        self.confirmed_reads.len()
    }

    /// Answers from `store` the confirmed reads whose index is at most `index`.
    pub fn answer_reads(&mut self, index: u64, store: &Store) -> Vec<ReadAnswer> {
        let due = self.confirmed_reads.extract_if(.., |(needed, ..)| *needed <= index);
        due.map(|(_, id, key)| ReadAnswer { id, value: store.get(&key) }).collect()
    }

    /// Stops waiting. A forgotten proposal may still be applied, so its outcome is unknown.
    pub fn forget(&mut self, id: RequestId) {
        self.proposals.remove(&id);
        self.unconfirmed_reads.remove(&id);
        self.confirmed_reads.retain(|(_, waiting, _)| *waiting != id);
    }
}
