//! What the observer knows: of a process, of one call into it, and of the moment before.

use crate::model::{
    Cause, EntryKey, IgnoredBecause, Index, Log, Membership, Message, NodeId, NodeSet, Payload, PerNode, Progress,
    Proposal, Read, ReadySummary, Role, Saved, Term, Tick,
};
use crate::sim::clients::Clients;
use crate::sim::host::Host;
use crate::sim::network::SharedEntries;
use crate::sim::recorder::Recorder;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

pub struct Observer<'a> {
    pub host: &'a Host,
    pub notes: &'a mut Notes,
    /// It passes the host's answers on to them.
    pub clients: &'a mut Clients,
    pub recorder: &'a mut Recorder,
}

#[derive(Clone, Default)]
pub struct Notes {
    /// The host's log as of its latest batch.
    pub log: Log,
    /// The latest rise of the commit index, and the latest that a batch has taken.
    pub(super) commit: CommitNote,
    pub(super) taken_commit: CommitNote,
    /// How far events have told of it.
    pub told_commit: Index,
    /// How many of the oldest unsynced writes an event has said to wait.
    pub(super) told_writes: usize,
    /// The messages that batches have taken and that have yet to leave, in the order that they will.
    pub unsent: VecDeque<Unsent>,
    /// The answers in the current campaign. The crate keeps its own count private.
    pub votes: NodeSet,
    pub refusals: NodeSet,
    pub heard: PerNode<Option<Tick>>,
    /// Those whose clients wait on this node, by id.
    pub proposals: BTreeMap<u32, Rc<Proposal>>,
    /// By context.
    pub reads: BTreeMap<u32, Rc<Read>>,
    /// The contexts of those that this call has confirmed, each with its index.
    pub(super) confirmed_reads: Vec<(u32, Index)>,
    /// The first entry that this process made.
    pub(super) first_entry: Option<EntryKey>,
    /// Its own clients' proposals that were overwritten, by their index and id.
    pub(super) displaced: BTreeMap<(Index, u32), Rc<Proposal>>,
    /// The latest term that it led without a vote.
    pub overstayed_in: Option<Term>,
    pub last_ready: Option<ReadySummary>,
}

impl Notes {
    pub fn new(Saved { log, commit, term, .. }: Saved) -> Self {
        let known = CommitNote { index: commit, term, quorum: None };
        Self { log, commit: known, taken_commit: known, told_commit: commit, ..Self::default() }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct CommitNote {
    pub index: Index,
    pub term: Term,
    /// What a leader counted.
    pub quorum: Option<(NodeSet, Membership)>,
}

#[derive(Clone)]
pub struct Unsent {
    /// It has no id until it leaves.
    pub message: Message,
    pub payload: Payload,
    pub shared_entries: SharedEntries,
    pub(super) cause: Cause,
}

/// What went into a call, which says where new entries and snapshots came from.
pub struct Input {
    pub message: Option<Message>,
    pub payload: Payload,
    /// Why a leader would ignore the conf change in the payload, as things stood before the call.
    pub ignoring: Option<IgnoredBecause>,
    /// For a tick, the node's election timeout.
    pub timeout: Option<Tick>,
}

impl Input {
    pub const NONE: Self = Self { message: None, payload: Payload::None, ignoring: None, timeout: None };
}

/// The parts of a node that a call may change, just before it.
#[derive(Clone, Copy)]
pub struct Before {
    pub role: Role,
    pub term: Term,
    pub leader: Option<NodeId>,
    pub transferee: Option<NodeId>,
    /// The reads that wait for a quorum to confirm this leader.
    pub unconfirmed_reads: usize,
    /// For a message, a leader's record of its sender.
    pub sender_progress: Option<Progress>,
}

impl Before {
    pub fn of(host: &Host) -> Self {
        let (role, term, leader, transferee) = (host.role(), host.term(), host.leader(), host.transferee());
        let unconfirmed_reads = host.raft().pending_read_count();
        Self { role, term, leader, transferee, unconfirmed_reads, sender_progress: None }
    }
}
