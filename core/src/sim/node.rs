//! One machine: its disk, and the process that may be running on it.

use super::Rng;
use super::disk::Disk;
use super::process::Process;
use super::recorder::Recorder;
use super::wire;
use crate::model::*;

#[derive(Clone)]
pub struct Node {
    pub id: NodeId,
    pub rejecting: Option<Rejecting>,
    pub rng: Rng,
    pub needs_recovery: bool,
    state: State,
    since: Tick,
    ever_wiped: bool,
}

#[derive(Clone)]
enum State {
    Running(Box<Process>),
    Stopped(Box<Disk>, Option<Halt>),
}

pub fn draw_election_timeout(rng: &mut Rng, settings: &Settings) -> Tick {
    settings.election_tick + rng.below(settings.election_tick)
}

impl Node {
    /// A machine that has yet to be booted.
    pub fn new(id: NodeId, seed: u64, disk: Disk) -> Self {
        let rng = Rng::new(seed, id.0.into());
        Self {
            id,
            rejecting: None,
            rng,
            state: State::Stopped(Box::new(disk), None),
            since: 0,
            ever_wiped: false,
            needs_recovery: false,
        }
    }

    pub fn process(&self) -> Option<&Process> {
        match &self.state {
            State::Running(process) => Some(process),
            State::Stopped(..) => None,
        }
    }

    pub fn running(&mut self) -> Option<(&mut Process, &mut Rng)> {
        match &mut self.state {
            State::Running(process) => Some((process, &mut self.rng)),
            State::Stopped(..) => None,
        }
    }

    pub fn disk(&self) -> &Disk {
        match &self.state {
            State::Running(process) => process.disk(),
            State::Stopped(disk, _) => disk,
        }
    }

    pub fn status(&self) -> Status {
        match self.state {
            State::Running(_) => Status::Up,
            State::Stopped(_, None) => Status::Down,
            State::Stopped(_, Some(_)) => Status::Halted,
        }
    }

    pub fn boot(&mut self, settings: Settings, recorder: &mut Recorder) {
        let mut process = Process::boot(self.id, settings, self.disk().clone());
        process.app.election_timeout = draw_election_timeout(&mut self.rng, &settings);
        self.state = State::Running(Box::new(process));
        self.since = recorder.tick;
        recorder.record_crate_log(self.id);
    }

    pub fn stop(&mut self, halt: Option<Halt>, recorder: &mut Recorder) {
        if let State::Running(process) = &mut self.state {
            for proposal in std::mem::take(&mut process.app.waiting).into_values() {
                recorder.record(What::ClientTold { proposal, success: false });
            }
            self.since = recorder.tick;
        }
        self.state = State::Stopped(Box::new(self.disk().clone()), halt);
    }

    pub fn wipe(&mut self, source: SnapshotSource, recorder: &mut Recorder) {
        self.stop(None, recorder);
        self.state = State::Stopped(Box::new(Disk::blank(source)), None);
        (self.ever_wiped, self.needs_recovery) = (true, true);
    }

    pub fn view(&self) -> NodeView {
        let disk = self.disk();
        let process = self.process();
        let config = disk.machine.config;
        NodeView {
            id: self.id,
            status: self.status(),
            since: self.since,
            halt: match self.state {
                State::Stopped(_, halt) => halt,
                State::Running(_) => None,
            },
            ever_wiped: self.ever_wiped,
            needs_recovery: self.needs_recovery,
            rejecting: self.rejecting,
            role: process.map_or(Role::Follower, Process::role),
            term: disk.hard_state.term as Term,
            vote: wire::node(disk.hard_state.vote),
            leader: process.and_then(Process::leader),
            commit: disk.hard_state.commit as Index,
            log: disk.log.clone(),
            config,
            store: disk.machine.store.clone(),
            election_elapsed: process.map_or(0, |process| process.raw.raft.election_elapsed as Tick),
            election_timeout: process.map_or(0, |process| process.app.election_timeout),
            votes: process.map_or(NodeSet::EMPTY, |process| process.app.votes),
            progress: config.members().iter().filter_map(|member| process?.progress_of(member)).collect(),
            transferee: process.and_then(Process::transferee),
            change_pending: process.is_some_and(|process| process.raw.raft.has_pending_conf()),
            heard: process.map_or(PerNode::default(), |process| process.app.heard),
            last_ready: process.and_then(|process| process.app.last_ready),
        }
    }
}
