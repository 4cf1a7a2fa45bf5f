//! The nodes and the network, and what each command does to them.

use super::disk::Disk;
use super::guard::{self, Hazard};
use super::network::{Envelope, Network};
use super::node::Node;
use super::process::Process;
use super::ready::{Input, Turn};
use super::recorder::Recorder;
use super::roles::Before;
use super::wire;
use crate::model::limits::{MAX_IN_FLIGHT, MAX_WORK};
use crate::model::*;
use raft::SnapshotStatus;

#[derive(Clone)]
pub struct Cluster {
    settings: Settings,
    /// In id order.
    pub(super) nodes: Vec<Node>,
    pub(super) network: Network,
    recorder: Recorder,
}

impl Cluster {
    pub fn new(settings: Settings) -> Self {
        let voters: NodeSet = (1..=settings.size).map(NodeId).collect();
        let mut cluster =
            Self { settings, nodes: Vec::new(), network: Network::new(settings.seed), recorder: Recorder::new() };
        for id in voters.iter() {
            cluster.add_node(id, Disk::founding(voters, settings.snapshots));
        }
        cluster
    }

    pub fn tick(&self) -> Tick {
        self.recorder.tick
    }

    /// How much of [`MAX_WORK`] the run has used.
    pub fn work(&self) -> u64 {
        self.recorder.work
    }

    /// Roughly the memory that a clone comes to own, in units of 64 bytes.
    pub fn bulk(&self) -> u64 {
        let of_node = |node: &Node| {
            let clients = node.process().map_or(0, |Process { raw, app, .. }| {
                16 * raw.raft.pending_read_count() + app.waiting.count() + app.unconfirmed_reads.count()
            });
            let Disk { machine, log, .. } = node.disk();
            clients + machine.store.len() + (log.entries.len() + machine.covered.len()) / 8
        };
        (self.nodes.iter().map(of_node).sum::<usize>() + 16 * self.network.in_flight.len()) as u64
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
            nodes: self.nodes.iter().map(Node::view).collect(),
            messages: Vec::new(),
            cuts: self.network.cuts,
            weather: self.network.weather,
        }
    }

    /// The events since the last call.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.recorder.events.drain(..)
    }

    pub fn record_operator(&mut self, event: OperatorEvent) {
        self.recorder.cause = Cause::Operator;
        if let OperatorEvent::Recovered(node) = event {
            self.for_each(node.into(), |node, _, _| node.needs_recovery = false);
        }
        self.recorder.record(What::Operator(event));
    }

    /// Whether `settle` for these recipients has more to deliver.
    pub fn is_unsettled(&self, recipients: Option<NodeSet>) -> bool {
        self.network.in_flight.iter().any(|envelope| is_bound_for(&envelope.flight, recipients))
    }

    /// Does one step of an action that has passed [`super::check`]: one tick of `tick`,
    /// one round of `run`, one wave of `settle`, or the whole of any other.
    pub fn step(&mut self, action: &Action, cause: Cause) -> Result<(), Refusal> {
        self.recorder.cause = cause;
        self.recorder.work += 1;
        self.recorder.charge_scan(self.network.in_flight.len());
        match action {
            Action::Tick { on, .. } => self.tick_nodes(*on),
            Action::Run(_) => self.run_round()?,
            Action::Settle(recipients) => self.deliver(|flight| is_bound_for(flight, *recipients), None)?,
            Action::Deliver(which) => self.deliver(|flight| flight.is_deliverable_by(which), None)?,
            Action::RejectMessage(id, how) => self.deliver(|flight| flight.message.id == *id, Some(*how))?,
            Action::Drop(which) => self.lose_all(|flight| which.matches(&flight.message), Loss::Dropped),
            Action::Duplicate(which) => self.duplicate(which),
            Action::Hold(which) => self.set_held(which, true),
            Action::Release(which) => self.set_held(which, false),
            Action::Partition(groups) => self.change_links(LinkChange::Partitioned(groups.clone())),
            Action::Isolate(node) => self.change_links(LinkChange::Isolated(*node)),
            Action::Cut { from, to } => self.change_links(LinkChange::Cut { from: *from, to: *to }),
            Action::Heal => self.change_links(LinkChange::Healed),
            Action::Network(weather) => {
                self.network.weather = *weather;
                self.recorder.record(What::WeatherSet(*weather));
            }
            Action::Campaign(node) => self.call(*node, |turn| turn.campaign()),
            Action::Propose(node, write) => self.call(*node, |turn| turn.propose(Request::Write(write.clone()))),
            Action::Conf(node, change) => self.call(*node, |turn| turn.propose(Request::Conf(change.clone()))),
            Action::Read { node, key, local } => self.call(*node, |turn| turn.read(key.clone(), *local)),
            Action::Transfer { from, to } => self.call(*from, |turn| turn.transfer(*to)),
            Action::Compact(nodes) => nodes.iter().for_each(|node| self.call(node, |turn| turn.compact())),
            Action::Reject(nodes, how) => self.set_rejecting(*nodes, Some(*how)),
            Action::Accept(nodes) => self.set_rejecting(*nodes, None),
            Action::Crash(nodes) => self.for_each(*nodes, |node, _, recorder| {
                recorder.record(What::Crashed(node.id));
                node.stop(None, recorder);
            }),
            Action::Restart(nodes) => self.for_each(*nodes, |node, settings, recorder| {
                recorder.record(What::Restarted { node: node.id, blank: node.disk().is_blank() });
                node.boot(settings, recorder);
            }),
            Action::Wipe(nodes) => self.for_each(*nodes, |node, settings, recorder| {
                recorder.record(What::Wiped(node.id));
                node.wipe(settings.snapshots, recorder);
            }),
            Action::Start(nodes) => nodes.iter().for_each(|node| {
                self.recorder.record(What::Started(node));
                self.add_node(node, Disk::blank(self.settings.snapshots));
            }),
            Action::Operate(_) => {}
        }
        self.check_limits()
    }

    /// Discards every message to or from `node`.
    pub fn purge(&mut self, node: NodeId) {
        self.recorder.cause = Cause::Operator;
        self.lose_all(|Flight { message, .. }| message.from == node || message.to == node, Loss::Purged);
    }

    pub(super) fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    fn check_limits(&self) -> Result<(), Refusal> {
        if self.network.in_flight.len() > MAX_IN_FLIGHT {
            let fix = "let some arrive with `deliver` or `run`, or `drop` them";
            return Err(Refusal::new("this goes past the limit of 10,000 messages in flight", fix));
        }
        if self.recorder.work > MAX_WORK {
            let cause = "this goes past the limit of 5,000,000 units of work a run (about one for each event, and each entry sent)";
            return Err(Refusal::new(cause, "use fewer ticks, writes or nodes"));
        }
        Ok(())
    }

    fn add_node(&mut self, id: NodeId, disk: Disk) {
        let mut node = Node::new(id, self.settings.seed, disk);
        node.boot(self.settings, &mut self.recorder);
        self.nodes.insert(self.nodes.partition_point(|other| other.id < id), node);
    }

    fn for_each(&mut self, nodes: NodeSet, act: impl Fn(&mut Node, Settings, &mut Recorder)) {
        for node in self.nodes.iter_mut().filter(|node| nodes.contains(node.id)) {
            act(node, self.settings, &mut self.recorder);
        }
    }

    /// Does nothing if the node is not running.
    fn call(&mut self, id: NodeId, act: impl FnOnce(Turn)) {
        if let Some(turn) = self.turn(id) {
            act(turn);
        }
    }

    fn turn(&mut self, id: NodeId) -> Option<Turn<'_>> {
        let (process, rng) = self.nodes.iter_mut().find(|node| node.id == id)?.running()?;
        let before = Before { role: process.role(), term: process.term(), transferee: process.transferee() };
        Some(Turn {
            process,
            rng,
            before,
            recorder: &mut self.recorder,
            network: &mut self.network,
            settings: &self.settings,
        })
    }

    fn tick_nodes(&mut self, on: Option<NodeSet>) {
        self.recorder.tick += 1;
        self.recorder.cause = Cause::Timer;
        for node in on.unwrap_or_else(|| self.nodes.iter().map(|node| node.id).collect()).iter() {
            self.call(node, |turn| turn.tick());
        }
    }

    fn run_round(&mut self) -> Result<(), Refusal> {
        for envelope in self.network.take_due() {
            if self.network.weather_loses_next() {
                self.lose(envelope.flight.message, Loss::Weather);
            } else {
                self.arrive(envelope, None);
            }
            self.check_limits()?;
        }
        self.tick_nodes(None);
        Ok(())
    }

    fn deliver(&mut self, test: impl Fn(&Flight) -> bool, rejecting: Option<Rejecting>) -> Result<(), Refusal> {
        for envelope in self.network.take(test) {
            self.arrive(envelope, rejecting);
            self.check_limits()?;
        }
        Ok(())
    }

    fn arrive(&mut self, envelope: Envelope, rejecting: Option<Rejecting>) {
        let message = envelope.flight.message;
        self.recorder.cause = Cause::Message(message.id);
        if self.network.is_cut(&message) {
            return self.lose(message, Loss::LinkCut);
        }
        let Some((node, process)) = self.node(message.to).and_then(|node| Some((node, node.process()?))) else {
            return self.lose(message, Loss::NotRunning);
        };
        let rejecting = rejecting.or(node.rejecting);
        match guard::hazard(process, &message) {
            None => self.call(message.to, |turn| turn.receive(envelope, rejecting)),
            Some(Hazard::Skip(guard)) => self.recorder.record(What::Delivered(message, Reception::Guarded(guard))),
            Some(Hazard::Fatal(halt)) => self.for_each(message.to.into(), |node, _, recorder| {
                recorder.record(What::Delivered(message, Reception::Handled));
                recorder.record(What::Halted(node.id, halt));
                node.stop(Some(halt), recorder);
            }),
        }
        self.report_snapshot(&message, SnapshotStatus::Finish);
    }

    fn lose_all(&mut self, test: impl Fn(&Flight) -> bool, why: Loss) {
        for envelope in self.network.take(test) {
            self.lose(envelope.flight.message, why);
        }
    }

    fn lose(&mut self, message: Message, why: Loss) {
        self.recorder.record(What::Lost(message, why));
        self.report_snapshot(&message, SnapshotStatus::Failure);
    }

    /// Until it hears this, a leader sends the recipient nothing but heartbeats.
    fn report_snapshot(&mut self, message: &Message, status: SnapshotStatus) {
        if message.kind == MessageKind::Snapshot {
            self.call(message.from, |turn| {
                turn.process.raw.report_snapshot(wire::raft_id(message.to), status);
                turn.finish(&Input::NONE);
            });
        }
    }

    fn duplicate(&mut self, which: &Which) {
        let originals = self.network.in_flight.iter().filter(|envelope| which.matches(&envelope.flight.message));
        let mut copies = Vec::new();
        for Envelope { flight, wire, .. } in originals {
            let copy = Message { id: self.recorder.next_message(), ..flight.message };
            self.recorder.work += u64::from(copy.entry_count);
            self.recorder.record(What::Duplicated { copy, original: flight.message.id });
            copies.push(Envelope::new(copy, flight.cargo.clone(), (**wire).clone()));
        }
        self.network.in_flight.append(&mut copies);
    }

    fn set_held(&mut self, which: &Which, held: bool) {
        for Envelope { flight, .. } in &mut self.network.in_flight {
            if which.matches(&flight.message) && flight.held != held {
                flight.held = held;
                self.recorder.record(if held { What::Held(flight.message) } else { What::Released(flight.message) });
            }
        }
    }

    fn change_links(&mut self, change: LinkChange) {
        self.network.change_links(&change);
        self.recorder.record(What::Links(change));
    }

    fn set_rejecting(&mut self, nodes: NodeSet, how: Option<Rejecting>) {
        self.for_each(nodes, |node, _, _| node.rejecting = how);
        self.recorder.record(What::RejectingSet(nodes, how));
    }
}

fn is_bound_for(flight: &Flight, recipients: Option<NodeSet>) -> bool {
    !flight.held && recipients.is_none_or(|recipients| recipients.contains(flight.message.to))
}
