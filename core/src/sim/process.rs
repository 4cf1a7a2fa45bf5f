//! A running node's memory: everything that a crash loses.

use super::disk::Disk;
use super::{crate_log, wire};
use crate::model::*;
use raft::{RawNode, StateRole};
use std::rc::Rc;

pub struct Process {
    pub id: NodeId,
    pub raw: RawNode<Disk>,
    settings: Settings,
    pub app: App,
}

/// What the application around the crate remembers.
#[derive(Clone, Default)]
pub struct App {
    /// The seeded stand-in for the timeout that the crate draws from `thread_rng`.
    pub election_timeout: Tick,
    /// The answers in the current campaign. The crate keeps its own count private.
    pub votes: NodeSet,
    pub refusals: NodeSet,
    pub heard: PerNode<Option<Tick>>,
    /// Proposals whose clients wait on this node, by id.
    pub waiting: IdMap<Rc<Proposal>>,
    /// Reads that wait for the crate to give them an index, by id.
    pub unconfirmed_reads: IdMap<Rc<Read>>,
    /// Reads that wait for this node to apply their index.
    pub confirmed_reads: Vec<(Index, Rc<Read>)>,
    pub last_ready: Option<ReadySummary>,
}

impl Process {
    pub fn boot(id: NodeId, settings: Settings, disk: Disk) -> Self {
        let config = raft::Config {
            id: wire::raft_id(id),
            election_tick: settings.election_tick as usize,
            heartbeat_tick: settings.heartbeat_tick as usize,
            pre_vote: settings.pre_vote,
            check_quorum: settings.check_quorum,
            max_size_per_msg: if settings.batching { raft::NO_LIMIT } else { 0 },
            applied: disk.applied().into(),
            ..raft::Config::default()
        };
        let raw = RawNode::new(&config, disk, &crate_log::logger())
            .expect("the parser checks the settings, and the disk only holds configurations that the crate made");
        Self { id, raw, settings, app: App::default() }
    }

    pub fn disk(&self) -> &Disk {
        self.raw.store()
    }

    pub fn role(&self) -> Role {
        wire::role(self.raw.raft.state)
    }

    pub fn term(&self) -> Term {
        self.raw.raft.term as Term
    }

    pub fn leader(&self) -> Option<NodeId> {
        wire::node(self.raw.raft.leader_id)
    }

    pub fn transferee(&self) -> Option<NodeId> {
        self.raw.raft.lead_transferee.and_then(wire::node)
    }

    pub fn config(&self) -> Config {
        self.disk().machine.config
    }

    pub fn progress_of(&self, node: NodeId) -> Option<Progress> {
        let progress = self.raw.raft.prs().get(wire::raft_id(node)).filter(|_| self.role() == Role::Leader)?;
        Some(wire::progress(node, progress))
    }

    /// The members that this leader knows to hold `index`.
    pub fn acks(&self, index: Index) -> NodeSet {
        let tracked = self.raw.raft.prs().iter();
        tracked.filter(|(_, progress)| progress.matched >= index.into()).filter_map(|(&id, _)| wire::node(id)).collect()
    }
}

/// `RawNode` is not `Clone`, but one with no pending `Ready` can be rebuilt through its
/// public fields. A property test holds the copy to the original's behaviour.
impl Clone for Process {
    fn clone(&self) -> Self {
        let mut copy = Self::boot(self.id, self.settings, self.disk().clone());
        copy.app = self.app.clone();
        let (from, to) = (&self.raw.raft, &mut copy.raw.raft);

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
        *to.mut_prs() = from.prs().clone();

        // This `Ready` only reports the role just set, which the original has long reported.
        let ready = copy.raw.ready();
        let number = ready.number();
        copy.raw.advance_append_async(ready);
        copy.raw.on_persist_ready(number);
        crate_log::take();
        copy
    }
}

/// The configuration that the crate makes of `config` by applying `change`.
pub fn config_after(config: Config, change: &ConfChange) -> Config {
    let mut disk = Disk::founding(config.voters, SnapshotSource::Fresh);
    disk.machine.config = config;
    let result = Process::boot(NodeId(1), Settings::default(), disk).raw.apply_conf_change(&wire::conf_change(change));
    crate_log::take();
    result.map_or(config, |state| wire::config(&state))
}
