//! One machine: its disk, its faults, and the process that may be running on it.

use super::clients::Clients;
use super::crate_log;
use super::disk::Disk;
use super::driver::Driver;
use super::host::Host;
use super::network::Network;
use super::phases::{Phases, draw_election_timeout};
use super::process::{Faults, Process};
use super::recorder::Recorder;
use super::rng::Rng;
use super::wire::{self, Store};
use crate::model::{
    Breach, BreakableRule, EventKind, Halt, Index, Membership, NodeId, NodeSet, NodeView, PerNode, Role, Settings,
    Status, Tick,
};
use std::rc::Rc;

/// What a node touches besides itself.
pub struct Surroundings<'a> {
    pub network: &'a mut Network,
    pub clients: &'a mut Clients,
    pub recorder: &'a mut Recorder,
}

#[derive(Clone)]
pub struct Node {
    pub id: NodeId,
    pub faults: Faults,
    pub needs_recovery: bool,
    pub ever_forced: bool,
    disk: Disk,
    backup: Option<Rc<Disk>>,
    process: Option<Box<Process>>,
    halt: Option<Halt>,
    rng: Rng,
    since: Tick,
    ever_wiped: bool,
    was_member: bool,
}

impl Node {
    /// A machine that has yet to be started.
    pub fn new(id: NodeId, seed: u64, disk: Disk) -> Self {
        Self {
            id,
            faults: Faults::NONE,
            needs_recovery: false,
            ever_forced: false,
            disk,
            backup: None,
            process: None,
            halt: None,
            rng: Rng::new(seed, id.0.into()),
            since: 0,
            ever_wiped: false,
            was_member: false,
        }
    }

    pub fn process(&self) -> Option<&Process> {
        self.process.as_deref()
    }

    /// Makes a stopped node with an empty disk wait for a snapshot, as a blank node does.
    pub fn forget_founders(&mut self) {
        if self.process.is_none() && self.disk.emptiness().is_some() {
            self.disk = Disk::default();
        }
    }

    pub fn status(&self) -> Status {
        match (&self.process, self.halt) {
            (Some(_), _) => Status::Up,
            (None, None) => Status::Down,
            (None, Some(_)) => Status::Halted,
        }
    }

    pub fn membership(&self) -> Membership {
        wire::membership(&self.store().membership)
    }

    fn store(&self) -> &Store {
        self.process().map_or(&self.disk.store, |process| process.host.store())
    }

    /// Does nothing unless the node is running. If the crate would have panicked, the node halts.
    pub fn drive(
        &mut self,
        Surroundings { network, clients, recorder }: Surroundings,
        act: impl FnOnce(&mut Driver) -> Result<(), Halt>,
    ) {
        let Self { process: Some(process), disk, faults, rng, .. } = self else { return };
        if let Err(halt) = act(&mut Driver(Phases { process, disk, faults, rng, network, clients, recorder })) {
            recorder.record_crate_log(self.id);
            recorder.record(EventKind::Halted(self.id, halt));
            self.stop(recorder);
            self.halt = Some(halt);
        }
        self.was_member = self.was_member || self.membership().members().contains(self.id);
    }

    pub fn restart(&mut self, settings: Settings, around: Surroundings) {
        around.recorder.record(EventKind::Restarted { node: self.id, empty: self.disk.emptiness() });
        if self.faults.broken.contains(BreakableRule::SaveTerm)
            && let Some(breach) = self.disk.forget_term()
        {
            around.recorder.record(EventKind::Breached(self.id, breach));
        }
        self.start(settings, around);
    }

    pub fn start(&mut self, settings: Settings, around: Surroundings) {
        let recorder = &mut *around.recorder;
        let timeout = draw_election_timeout(&mut self.rng, &settings);
        let process = Process::start(self.id, settings, &self.disk, timeout);
        // The crate hands these over again.
        recorder.charge_copy((process.host.commit() - process.host.applied()) as usize);
        self.process = Some(Box::new(process));
        (self.halt, self.since) = (None, recorder.tick);
        recorder.record_crate_log(self.id);
        self.drive(around, |driver| driver.catch_up());
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if let Some(process) = &mut self.process {
            process.is_paused = is_paused;
        }
    }

    pub fn crash(&mut self, recorder: &mut Recorder) {
        let (in_sync, omits_vote) = (self.disk.waiting().is_empty(), self.disk.omitted_vote().is_some());
        recorder.record(EventKind::Crashed { node: self.id, in_sync, omits_vote });
        self.stop(recorder);
    }

    pub fn wipe(&mut self, settings: &Settings, recorder: &mut Recorder) {
        recorder.record(EventKind::Wiped(self.id));
        self.disk.lose_waiting_writes();
        self.disk.take_omitted_vote();
        self.stop(recorder);
        self.disk = Disk::empty(settings);
        (self.ever_wiped, self.needs_recovery, self.was_member) = (true, true, false);
    }

    pub fn back_up(&mut self, recorder: &mut Recorder) {
        let mut copy = self.disk.clone();
        copy.store = self.store().clone();
        copy.lose_waiting_writes();
        copy.take_omitted_vote();
        recorder.charge_copy(copy.log().entries.len() + copy.store.machine.values.len());
        recorder.record(EventKind::BackupTaken { node: self.id, last: copy.saved(0).log.last().index });
        self.backup = Some(Rc::new(copy));
    }

    /// `counted` is a leader, and how far it takes this node's log to match.
    pub fn restore(&mut self, counted: Option<(NodeId, Index)>, recorder: &mut Recorder) {
        let Some(backup) = &self.backup else { return };
        let [had, saved] = [&self.disk, backup].map(|disk| Rc::new(disk.saved(disk.store.applied as Index)));
        self.disk = Disk::clone(backup);
        (self.halt, self.needs_recovery) = (None, false);
        self.was_member = self.membership().members().contains(self.id);
        recorder.charge_copy((had.log.last().index + saved.log.last().index) as usize);
        let counted_by = counted.filter(|(_, matched)| *matched > saved.log.last().index);
        recorder.record(EventKind::BackupRestored { node: self.id, had, saved, counted_by });
    }

    pub fn force(&mut self, voters: NodeSet, recorder: &mut Recorder) {
        let log = self.disk.force(voters);
        (self.halt, self.ever_forced) = (None, true);
        self.was_member |= voters.contains(self.id);
        recorder.charge_snapshot(&log.snapshot);
        let later_change = log.entries.iter().find(|entry| entry.conf_change().is_some()).cloned();
        recorder.record(EventKind::Forced { node: self.id, voters, index: log.snapshot.last.index, later_change });
    }

    fn stop(&mut self, recorder: &mut Recorder) {
        self.halt = None;
        let Some(process) = self.process.take() else { return };
        let (node, Process { host, notes, waiting_commands, .. }) = (self.id, *process);
        (self.disk.store, self.since) = (host.store().clone(), recorder.tick);
        if self.disk.lose_waiting_writes() {
            let saved = Rc::new(self.disk.saved(host.applied()));
            let lost = notes.log.entries.iter().filter(|entry| !saved.log.holds(entry)).cloned().collect();
            recorder.charge_copy(notes.log.last().index as usize);
            recorder.record(EventKind::WritesLost { node, saved, lost, term: host.term() });
        }
        if let Some(candidate) = self.disk.take_omitted_vote() {
            recorder.record(EventKind::Breached(node, Breach::VoteLost { candidate, term: self.disk.saved(0).term }));
        }
        for proposal in notes.proposals.into_values() {
            recorder.record(EventKind::ClientTold { proposal, success: false });
        }
        for command in waiting_commands.iter().cloned() {
            recorder.record(EventKind::CommandLost { node, command });
        }
    }

    /// Whether a host that had only this disk's snapshot and log would build the same store again.
    pub fn can_rebuild_store(&self, settings: Settings) -> bool {
        let (store, mut log) = (self.store(), self.disk.log().clone());
        // A leader would tell it this much.
        log.hard_state.commit = log.hard_state.commit.max(store.applied);
        let first = if log.snapshot.data.is_empty() { Store::default() } else { wire::store_in(&log.snapshot) };
        let mut host = Host::start(self.id, settings, log, first);
        while let Some(batch) = host.take_ready() {
            host.synced(batch.number).expect("a start writes no snapshot");
            while host.store().applied < store.applied
                && let Some(entry) = host.next_committed()
            {
                drop(host.apply(&entry));
            }
        }
        crate_log::take();
        // The crate lists members in no fixed order.
        host.membership() == self.membership()
            && *store == Store { membership: store.membership.clone(), ..host.store().clone() }
    }

    /// Roughly the memory that a clone comes to own, in units of 64 bytes.
    pub fn bulk(&self) -> usize {
        let log = self.disk.log();
        let waiting = self.process().map_or(0, |Process { host, notes, waiting_commands, .. }| {
            let backlog = host.backlog();
            let requests = notes.proposals.len() + notes.reads.len() + waiting_commands.len();
            let slow = 8 * (backlog.unsynced.len() + notes.unsent.len()) + 2 * backlog.unapplied.len();
            16 * host.raft().pending_read_count() + 2 * requests + slow
        });
        waiting + self.store().machine.values.len() + log.entries.len() / 2 + log.snapshot.data.len() / 64
    }

    pub fn view(&self) -> NodeView {
        let (process, store, membership) = (self.process(), self.store(), self.membership());
        let host = process.map(|process| &process.host);
        let saved = self.disk.saved(store.applied as Index);
        NodeView {
            id: self.id,
            status: self.status(),
            since: self.since,
            halt: self.halt,
            ever_wiped: self.ever_wiped,
            has_backup: self.backup.is_some(),
            ever_forced: self.ever_forced,
            was_member: self.was_member,
            needs_recovery: self.needs_recovery,
            rejecting: self.faults.rejecting,
            broken: self.faults.broken,
            role: host.map_or(Role::Follower, Host::role),
            term: host.map_or(saved.term, Host::term),
            vote: host.map_or(saved.vote, Host::vote),
            leader: host.and_then(Host::leader),
            commit: host.map_or(saved.commit, Host::commit),
            synced: host.map_or(saved.log.last().index, Host::persisted),
            applied: store.applied as Index,
            log: process.map_or(&saved.log, |process| &process.notes.log).clone(),
            saved,
            unsynced_writes: self.disk.waiting().len(),
            has_unsynced_overwrite: self.disk.waiting_overwrites() > 0,
            withheld_messages: process.map_or(0, |process| process.notes.unsent.len()),
            disk_pace: self.faults.disk_pace,
            apply_pace: self.faults.apply_pace,
            frozen: process.and_then(Process::frozen),
            waiting_commands: process.map_or_else(Rc::default, |process| process.waiting_commands.clone()),
            membership,
            store: store.machine.values.clone(),
            election_elapsed: host.map_or(0, |host| host.raft().election_elapsed as Tick),
            election_timeout: process.map_or(0, |process| process.election_timeout(&self.faults)),
            is_timeout_pinned: self.faults.pinned_timeout.is_some(),
            votes: process.map_or(NodeSet::EMPTY, |process| process.notes.votes),
            progress: membership.members().iter().filter_map(|member| host?.progress_of(member)).collect(),
            transferee: host.and_then(Host::transferee),
            pending_change: host.and_then(Host::pending_change),
            heard: process.map_or(PerNode::default(), |process| process.notes.heard),
            last_ready: process.and_then(|process| process.notes.last_ready),
        }
    }
}
