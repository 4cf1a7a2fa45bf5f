//! Who is waiting for what. It is all in memory: a crash leaves the node's clients with no answer.

use raft::ReadState;
use raft::eraftpb::{Entry, Message};
use std::collections::BTreeMap;

/// Names a request. It travels as the context of an entry or a read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RequestId(pub u128);

impl RequestId {
    pub fn to_context(self) -> Vec<u8> {
        self.0.to_be_bytes().to_vec()
    }

    /// None for the entries that the crate makes itself, which have no context.
    pub fn from_context(context: &[u8]) -> Option<Self> {
        Some(Self(u128::from_be_bytes(*context.first_chunk()?)))
    }
}

#[derive(Clone, Debug)]
pub struct Requests {
    /// Each start of a node counts up from a random 128-bit number. So an entry from another
    /// node, or from before a restart, cannot answer a new request.
    pub next_id: RequestId,
    now: u64,
    /// Each with the tick at which it began.
    proposals: BTreeMap<RequestId, u64>,
    unconfirmed_reads: BTreeMap<RequestId, u64>,
    confirmed_reads: Vec<ConfirmedRead>,
}

#[derive(Clone, Debug)]
struct ConfirmedRead {
    id: RequestId,
    began: u64,
    /// The store must reach this index first.
    index: u64,
}

impl Requests {
    pub(crate) fn new() -> Self {
        let (proposals, unconfirmed_reads, confirmed_reads) = Default::default();
        Self { next_id: RequestId(rand::random()), now: 0, proposals, unconfirmed_reads, confirmed_reads }
    }

    pub(crate) fn new_id(&mut self) -> RequestId {
        let next = RequestId(self.next_id.0.wrapping_add(1));
        std::mem::replace(&mut self.next_id, next)
    }

    pub(crate) fn tick(&mut self) {
        self.now += 1;
    }

    pub(crate) fn waiting(&self) -> usize {
        self.proposals.len() + self.unconfirmed_reads.len() + self.confirmed_reads.len()
    }

    /// How many reads wait only for the store.
    pub fn confirmed_reads(&self) -> usize {
        self.confirmed_reads.len()
    }

    pub(crate) fn add_proposal(&mut self, id: RequestId) {
        self.proposals.insert(id, self.now);
    }

    pub(crate) fn add_read(&mut self, id: RequestId) {
        self.unconfirmed_reads.insert(id, self.now);
    }

    /// A leader confirms a read with heartbeats, and matches their replies to the read only by its
    /// context. If the network copies a read request, an old reply for the first copy would confirm
    /// the second copy, and every read before it. So each arrival gets a new id after its own.
    pub(crate) fn make_context_unique(&mut self, read_request: &mut Message) {
        for entry in read_request.entries.iter_mut() {
            let asker = entry.data.iter().copied().take(size_of::<RequestId>());
            entry.data = asker.chain(self.new_id().to_context()).collect();
        }
    }

    pub(crate) fn take_proposal(&mut self, entry: &Entry) -> Option<RequestId> {
        self.proposals.remove_entry(&RequestId::from_context(&entry.context)?).map(|(id, _)| id)
    }

    pub(crate) fn confirm_read(&mut self, state: &ReadState) {
        let id = RequestId::from_context(&state.request_ctx);
        if let Some((id, began)) = id.and_then(|id| self.unconfirmed_reads.remove_entry(&id)) {
            self.confirmed_reads.push(ConfirmedRead { id, began, index: state.index });
        }
    }

    /// The confirmed reads that a store can answer when it has applied the log up to `index`.
    pub fn take_reads_up_to(&mut self, index: u64) -> Vec<RequestId> {
        self.confirmed_reads.extract_if(.., |read| read.index <= index).map(|read| read.id).collect()
    }

    pub(crate) fn take_older_than(&mut self, ticks: u64) -> Vec<RequestId> {
        let is_late = |began: u64| self.now - began > ticks;
        let mut late: Vec<_> =
            self.confirmed_reads.extract_if(.., |read| is_late(read.began)).map(|read| read.id).collect();
        for waiting in [&mut self.proposals, &mut self.unconfirmed_reads] {
            // Ids count up, so the oldest request is the first.
            while let Some(oldest) = waiting.first_entry().filter(|oldest| is_late(*oldest.get())) {
                late.push(oldest.remove_entry().0);
            }
        }
        late
    }
}
