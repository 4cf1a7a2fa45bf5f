//! The nodes, the network and the clock.

use super::clients::Clients;
use super::disk::Disk;
use super::driver::Driver;
use super::network::Network;
use super::node::{Node, Surroundings};
use super::process::Process;
use super::recorder::Recorder;
use super::rng::Rng;
use crate::logs::{self, Tree, TreeEntry};
use crate::model::limits::{MAX_IN_FLIGHT, MAX_WORK};
use crate::model::{
    Beginning, Cause, Content, Entry, Event, EventKind, Halt, Index, NodeCommand, NodeId, NodeSet, OperatorEvent,
    Position, Refusal, Settings, Tick, View,
};
use std::rc::Rc;

#[derive(Clone)]
pub struct Cluster {
    pub(super) settings: Settings,
    pub(super) is_playable: bool,
    /// In id order.
    pub(super) nodes: Vec<Node>,
    pub(super) network: Network,
    pub(super) clients: Clients,
    pub(super) recorder: Recorder,
}

impl Cluster {
    pub fn new(&Beginning { settings, ref logs }: &Beginning) -> Self {
        let mut cluster = Self {
            settings,
            is_playable: logs::flaw(logs).is_none(),
            nodes: Vec::new(),
            network: Network::new(settings.seed),
            clients: Clients::default(),
            recorder: Recorder::new(),
        };
        let (tree, mut entries) = (Tree::of(logs), Vec::new());
        for &TreeEntry { position: Position { index, term }, first_holder: author, .. } in &tree.entries {
            entries.push(Rc::new(Entry {
                key: cluster.recorder.next_entry(),
                index,
                term,
                author,
                content: Content::Stated,
            }));
        }
        for (nth, node) in settings.founders().iter().enumerate() {
            let mut disk = Disk::founding(&settings);
            if let Some(path) = tree.paths.get(nth) {
                let entries = Rc::new(path.iter().map(|&place| entries[place].clone()).collect());
                disk.state(tree.last_term(), Rc::clone(&entries));
                cluster.recorder.record(EventKind::Stated { node, entries });
            }
            cluster.add_node(node, disk);
        }
        cluster
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn tick(&self) -> Tick {
        self.recorder.tick
    }

    /// A number of rounds for `run MIN..MAX`. It has a stream for each tick, and so shifts no other draw.
    pub fn draw_rounds(&self, least: u32, most: u32) -> u32 {
        least + Rng::new(self.settings.seed, 1 << 32 | u64::from(self.tick())).below(most - least + 1)
    }

    /// How much of [`MAX_WORK`] the run has used.
    pub fn work(&self) -> u64 {
        self.recorder.work
    }

    /// Roughly the memory that a clone comes to own, in units of 64 bytes.
    pub fn bulk(&self) -> u64 {
        (self.nodes.iter().map(Node::bulk).sum::<usize>() + 16 * self.network.in_flight.len()) as u64
    }

    pub fn view(&self) -> View {
        View {
            messages: self.network.in_flight.iter().map(|envelope| envelope.flight.clone()).collect(),
            ..self.view_of_nodes()
        }
    }

    /// A view that leaves out the messages, for callers that look on every tick.
    pub fn view_of_nodes(&self) -> View {
        View {
            tick: self.tick(),
            settings: self.settings,
            is_playable: self.is_playable,
            nodes: self.nodes.iter().map(Node::view).collect(),
            messages: Vec::new(),
            cuts: self.network.cuts,
            conditions: self.network.conditions.clone(),
            clients: self.clients.all.clone(),
        }
    }

    /// A view's log is the observer's description of it. This holds each to the crate's own.
    pub fn views_are_faithful(&self) -> bool {
        self.processes().all(|Process { host, notes, .. }| {
            let (real, last) = (&host.raft().raft_log, notes.log.last().index);
            let agrees = |index: Index| real.term(index.into()).ok() == notes.log.term_at(index).map(u64::from);
            real.last_index() == u64::from(last) && (notes.log.snapshot.last.index..=last).all(agrees)
        })
    }

    /// Here a store survives a crash. This checks that no node needs it to.
    pub fn stores_follow_from_disks(&self) -> bool {
        self.nodes.iter().all(|node| node.can_rebuild_store(self.settings))
    }

    /// The events since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.recorder.events.drain(..)
    }

    pub fn record_operator(&mut self, event: OperatorEvent) {
        self.recorder.cause = Cause::Operator;
        if let OperatorEvent::Recovered { node, .. } = event {
            self.for_each(node.into(), |node, _| node.needs_recovery = false);
        }
        self.recorder.record(EventKind::Operator(event));
    }

    pub fn forget_founders(&mut self, node: NodeId) {
        self.for_each(node.into(), |node, _| node.forget_founders());
    }

    pub(super) fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub(super) fn check_limits(&self) -> Result<(), Refusal> {
        if self.network.in_flight.len() > MAX_IN_FLIGHT {
            return Err(Refusal::TooManyMessages);
        }
        if self.recorder.work > MAX_WORK {
            return Err(Refusal::TooMuchWork);
        }
        Ok(())
    }

    /// They would all be in flight after one `sync`, which must not be what is refused.
    pub(super) fn check_withheld_messages(&self) -> Result<(), Refusal> {
        let withheld: usize = self.processes().map(|process| process.notes.unsent.len()).sum();
        if self.network.in_flight.len() + withheld > MAX_IN_FLIGHT {
            return Err(Refusal::TooManyWaitingMessages);
        }
        Ok(())
    }

    fn processes(&self) -> impl Iterator<Item = &Process> {
        self.nodes.iter().filter_map(Node::process)
    }

    pub(super) fn frozen(&self) -> NodeSet {
        self.processes().filter(|process| process.frozen().is_some()).map(|process| process.host.id).collect()
    }

    pub(super) fn add_node(&mut self, id: NodeId, disk: Disk) {
        let settings = self.settings;
        self.nodes.insert(self.nodes.partition_point(|other| other.id < id), Node::new(id, settings.seed, disk));
        self.for_each(id.into(), |node, around| node.start(settings, around));
    }

    pub(super) fn for_each(&mut self, nodes: NodeSet, act: impl Fn(&mut Node, Surroundings)) {
        let Self { network, clients, recorder, .. } = self;
        for node in self.nodes.iter_mut().filter(|node| nodes.contains(node.id)) {
            act(node, Surroundings { network, clients, recorder });
        }
    }

    /// Does nothing if the node is not running.
    pub(super) fn drive(&mut self, id: NodeId, act: impl FnOnce(&mut Driver) -> Result<(), Halt>) {
        let Self { network, clients, recorder, .. } = self;
        if let Some(node) = self.nodes.iter_mut().find(|node| node.id == id) {
            node.drive(Surroundings { network, clients, recorder }, act);
        }
    }

    pub(super) fn command(&mut self, node: NodeId, command: NodeCommand) {
        self.drive(node, |driver| driver.command(command));
    }

    /// Writes and entries fall due by the run's clock, even on nodes whose own timers stand still.
    pub(super) fn tick_nodes(&mut self, on: Option<NodeSet>) {
        self.recorder.tick += 1;
        self.recorder.cause = Cause::Timer;
        let Self { nodes, network, clients, recorder, .. } = self;
        for node in nodes {
            if node.process().is_some_and(Process::has_backlog) {
                node.drive(Surroundings { network, clients, recorder }, |driver| driver.catch_up());
            }
            if on.is_none_or(|on| on.contains(node.id)) {
                node.drive(Surroundings { network, clients, recorder }, |driver| driver.tick());
            }
        }
    }
}
