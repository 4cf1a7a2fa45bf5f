//! Starts a host with a run's settings, reads it in the model's terms, and copies it.
//!
//! A run shows the crate as it is. So the host's limits are left open, and its guards are skipped.

use super::crate_log;
use super::wire::{self, Store};
use crate::model::{
    ConfChange, Index, Membership, NodeId, NodeSet, Progress, ReadMode, Role, Settings, SnapshotSource, Term, Tick,
};
use raft::eraftpb as pb;
use raft::{RawNode, ReadOnlyOption, StateRole};
use raftlens_host::key_value::KeyValue;
use raftlens_host::{Limits, RequestId};
use std::ops::{Deref, DerefMut};

const STARTS: &str = "the parser checks the settings, and a disk holds only what a host wrote";

const NO_LIMITS: Limits = Limits {
    command_bytes: usize::MAX,
    waiting_requests: usize::MAX,
    request_ticks: u64::MAX,
    // A script says when to compact, and how far.
    entries_between_snapshots: u64::MAX,
    entries_kept: 0,
};

pub struct Host {
    node: raftlens_host::Node<KeyValue>,
    pub id: NodeId,
    settings: Settings,
}

impl Deref for Host {
    type Target = raftlens_host::Node<KeyValue>;

    fn deref(&self) -> &Self::Target {
        &self.node
    }
}

impl DerefMut for Host {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.node
    }
}

fn config(id: NodeId, settings: &Settings) -> raft::Config {
    raft::Config {
        id: wire::raft_id(id),
        election_tick: settings.election_tick as usize,
        min_election_tick: settings.election_tick as usize,
        max_election_tick: *settings.timeouts().end() as usize + 1,
        heartbeat_tick: settings.heartbeat_tick as usize,
        pre_vote: settings.pre_vote,
        check_quorum: settings.check_quorum,
        max_size_per_msg: if settings.batching { raft::NO_LIMIT } else { 0 },
        max_inflight_msgs: settings.max_inflight as usize,
        read_only_option: match settings.reads {
            ReadMode::Index => ReadOnlyOption::Safe,
            ReadMode::Lease => ReadOnlyOption::LeaseBased,
        },
        ..raft::Config::default()
    }
}

impl Host {
    pub fn start(id: NodeId, settings: Settings, log: raftlens_host::Log, store: Store) -> Self {
        let snapshots = match settings.snapshots {
            SnapshotSource::Fresh => raftlens_host::SnapshotSource::Fresh,
            SnapshotSource::Saved => raftlens_host::SnapshotSource::Saved,
        };
        let raft = config(id, &settings);
        let of_host = raftlens_host::Settings { raft, limits: NO_LIMITS, snapshots, store_is_synced: true };
        let node = raftlens_host::Node::start_with_store(of_host, log, store, &crate_log::logger());
        Self { node: node.expect(STARTS), id, settings }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn role(&self) -> Role {
        wire::role(self.raft().state)
    }

    pub fn term(&self) -> Term {
        self.raft().term as Term
    }

    pub fn vote(&self) -> Option<NodeId> {
        wire::node(self.raft().vote)
    }

    pub fn leader(&self) -> Option<NodeId> {
        wire::node(self.raft().leader_id)
    }

    pub fn transferee(&self) -> Option<NodeId> {
        self.raft().lead_transferee.and_then(wire::node)
    }

    pub fn commit(&self) -> Index {
        self.raft().raft_log.committed as Index
    }

    pub fn persisted(&self) -> Index {
        self.raft().raft_log.persisted as Index
    }

    pub fn applied(&self) -> Index {
        self.store().applied as Index
    }

    /// The last entry that the crate has handed over to be applied, or that a snapshot stands for.
    pub fn handed_over(&self) -> Index {
        let queued = self.backlog().unapplied.back().map(|entry| entry.index);
        queued.unwrap_or(self.store().applied.max(self.log().snapshot_index())) as Index
    }

    pub fn membership(&self) -> Membership {
        wire::membership(&self.store().membership)
    }

    pub fn is_voter(&self) -> bool {
        self.raft().promotable()
    }

    pub fn pending_change(&self) -> Option<Index> {
        self.raft().has_pending_conf().then_some(self.raft().pending_conf_index as Index)
    }

    pub fn progress_of(&self, node: NodeId) -> Option<Progress> {
        let progress = self.raft().prs().get(wire::raft_id(node)).filter(|_| self.role() == Role::Leader)?;
        Some(wire::progress(node, progress))
    }

    /// The members that this leader knows to have `index` on disk.
    pub fn acks(&self, index: Index) -> NodeSet {
        let tracked = self.raft().prs().iter();
        tracked.filter(|(_, progress)| progress.matched >= index.into()).filter_map(|(&id, _)| wire::node(id)).collect()
    }
}

/// Inputs that go straight to the crate. `guard.rs` says what becomes of those that would panic.
impl Host {
    /// The crate redraws its timeout from `thread_rng` at moments of its own choosing, so each tick names ours.
    pub fn tick_unguarded(&mut self, election_timeout: Tick) {
        let raw = self.unguarded_raw();
        raw.raft.set_randomized_election_timeout(election_timeout as usize);
        raw.tick();
    }

    pub fn step_unguarded(&mut self, message: pb::Message) -> raft::Result<()> {
        self.unguarded_raw().step(message)
    }

    pub fn campaign_unguarded(&mut self) {
        // It only fails on messages that `campaign` does not send.
        let _ = self.unguarded_raw().campaign();
    }

    /// The run numbers its requests, in place of the host's random ids.
    pub fn with_next_id(&mut self, id: RequestId) -> &mut Self {
        self.unguarded_backlog().requests.next_id = id;
        self
    }

    /// The messages that the next `Ready` will carry.
    pub fn outbox(&mut self) -> &mut [pb::Message] {
        &mut self.unguarded_raw().raft.msgs
    }
}

/// `RawNode` is not `Clone`, but one with no `Ready` left to take can be rebuilt through its
/// public fields. A property test holds the copy to the original's behaviour.
impl Clone for Host {
    fn clone(&self) -> Self {
        // The crate takes `applied` as the place from which to hand over entries, too.
        let config = raft::Config { applied: self.handed_over().into(), ..config(self.id, &self.settings) };
        let mut raw = RawNode::new(&config, self.raw().store().clone(), &crate_log::logger()).expect(STARTS);
        let (from, to) = (self.raft(), &mut raw.raft);
        *to.mut_prs() = from.prs().clone();
        // Works out whether it may campaign, which a snapshot on its way may have changed.
        to.post_conf_change();

        // The heartbeat timer is private, and only runs on a leader.
        to.state = StateRole::Leader;
        for _ in 0..from.heartbeat_elapsed() {
            to.tick();
        }
        to.state = from.state;
        to.leader_id = from.leader_id;
        to.lead_transferee = from.lead_transferee;
        to.pending_conf_index = from.pending_conf_index;
        to.election_elapsed = from.election_elapsed;
        to.read_only = from.read_only.clone();
        to.raft_log.applied = from.raft_log.applied;
        to.raft_log.persisted = from.raft_log.persisted;

        // This `Ready` only reports the role just set, which the original has long reported.
        discard_ready(&mut raw);
        // The crate privately remembers where each unsynced `Ready` ends. Have it make each again.
        let mut backlog = self.backlog().clone();
        for unsynced in &mut backlog.unsynced {
            let unstable = &mut raw.raft.raft_log.unstable;
            unstable.snapshot = unsynced.write.snapshot.as_deref().cloned();
            unstable.entries.extend(unsynced.write.entries.last().map(Deref::deref).cloned());
            unsynced.number = discard_ready(&mut raw);
        }
        raw.raft.raft_log.unstable.offset = from.raft_log.unstable.offset;
        crate_log::take();
        Self { node: self.unguarded_copy(raw, backlog), ..*self }
    }
}

fn discard_ready(raw: &mut RawNode<raftlens_host::Storage<KeyValue>>) -> u64 {
    let ready = raw.ready();
    let number = ready.number();
    raw.advance_append_async(ready);
    number
}

/// The membership that the crate makes of `membership` by applying `change`.
pub fn membership_after(membership: Membership, change: &ConfChange) -> Membership {
    let store = Store { membership: wire::conf_state(&membership), ..Default::default() };
    let mut host = Host::start(NodeId(1), Settings::default(), raftlens_host::Log::default(), store);
    let result = host.unguarded_raw().apply_conf_change(&wire::conf_change(change));
    crate_log::take();
    result.map_or(membership, |state| wire::membership(&state))
}
