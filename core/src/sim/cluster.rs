//! The nodes and the network, and what each command does to them.

use super::disk::Disk;
use super::driver::Driver;
use super::network::{Envelope, Network};
use super::node::Node;
use super::process::{Faults, Process};
use super::recorder::Recorder;
use crate::model::limits::{MAX_IN_FLIGHT, MAX_WORK};
use crate::model::{
    Action, Cause, Event, EventKind, Halt, InFlight, LinkChange, Loss, Message, MessageFilter, MessageKind,
    NodeCommand, NodeId, NodeSet, OperatorEvent, Pace, Proposal, Queue, Read, Refusal, Rejecting, Request, Settings,
    Tick, View,
};
use std::rc::Rc;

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
            cluster.add_node(id, Disk::founding(voters));
        }
        cluster
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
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
            nodes: self.nodes.iter().map(Node::view).collect(),
            messages: Vec::new(),
            cuts: self.network.cuts,
            conditions: self.network.conditions.clone(),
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
        self.recorder.record(EventKind::Operator(event));
    }

    /// Whether `settle` for these recipients has more to deliver.
    pub fn is_unsettled(&self, recipients: Option<NodeSet>) -> bool {
        let frozen = self.frozen();
        let mut flights = self.network.in_flight.iter().map(|envelope| &envelope.flight);
        flights.any(|flight| is_bound_for(flight, recipients) && !frozen.contains(flight.message.to))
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
            Action::Deliver(filter) => self.deliver(|flight| flight.is_deliverable_by(filter), None)?,
            Action::RejectMessage(id, how) => self.deliver(|flight| flight.message.id == *id, Some(*how))?,
            Action::Drop(filter) => self.lose_all(|flight| filter.matches(&flight.message), Loss::Dropped),
            Action::Duplicate(filter) => self.duplicate(filter),
            Action::Hold(filter) => self.set_held(filter, true),
            Action::Release(filter) => self.set_held(filter, false),
            Action::Partition(groups) => self.change_links(LinkChange::Partitioned(groups.clone())),
            Action::Isolate(node) => self.change_links(LinkChange::Isolated(*node)),
            Action::Cut { from, to } => self.change_links(LinkChange::Cut { from: *from, to: *to }),
            Action::Heal => self.change_links(LinkChange::Healed),
            Action::Network(links, conditions) => {
                self.network.conditions.set(*links, *conditions);
                self.recorder.record(EventKind::ConditionsSet(*links, *conditions));
            }
            Action::Unreachable { from, to } => self.command(*from, NodeCommand::ReportUnreachable(*to)),
            Action::Campaign(node) => self.command(*node, NodeCommand::Campaign),
            Action::Timeout(node, ticks) => {
                self.recorder.record(EventKind::TimeoutSet { node: *node, ticks: *ticks });
                self.set_faults((*node).into(), |faults| faults.pinned_timeout = *ticks);
            }
            Action::Propose(node, write) => self.propose(*node, Request::Write(write.clone())),
            Action::Conf(node, change) => self.propose(*node, Request::Conf(change.clone())),
            Action::Read { node, key, local } => {
                let read = Read { id: self.recorder.next_read(), asked: *node, key: key.clone(), local: *local };
                self.command(*node, NodeCommand::Read(Rc::new(read)));
            }
            Action::Transfer { from, to } => self.command(*from, NodeCommand::Transfer(*to)),
            Action::Compact { nodes, to } => {
                nodes.iter().for_each(|node| self.command(node, NodeCommand::Compact(*to)))
            }
            Action::Finish(nodes, queue, count) => {
                nodes.iter().for_each(|node| self.command(node, NodeCommand::Finish(*queue, *count)));
            }
            Action::Pace(nodes, queue, pace) => self.set_pace(*nodes, *queue, *pace),
            Action::Pause(nodes) => {
                self.recorder.record(EventKind::Paused(*nodes));
                self.for_each(*nodes, |node, _, _| node.set_paused(true));
            }
            Action::Resume(nodes) => self.resume(*nodes),
            Action::Reject(nodes, how) => self.set_rejecting(*nodes, Some(*how)),
            Action::Accept(nodes) => self.set_rejecting(*nodes, None),
            Action::Crash(nodes) => self.for_each(*nodes, |node, _, recorder| node.crash(recorder)),
            Action::Restart(nodes) => self.restart(*nodes),
            Action::Wipe(nodes) => self.for_each(*nodes, |node, _, recorder| node.wipe(recorder)),
            Action::Start(nodes) => nodes.iter().for_each(|node| {
                self.recorder.record(EventKind::Started(node));
                self.add_node(node, Disk::default());
            }),
            Action::Operate(_) => {}
        }
        self.check_limits().and_then(|()| self.check_withheld_messages())
    }

    /// Discards every message to or from `node`.
    pub fn purge(&mut self, node: NodeId) {
        self.recorder.cause = Cause::Operator;
        self.lose_all(|InFlight { message, .. }| message.from == node || message.to == node, Loss::Purged);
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

    /// They would all be in flight after one `sync`, which must not be what is refused.
    fn check_withheld_messages(&self) -> Result<(), Refusal> {
        let withheld: usize = self.processes().map(|process| process.notes.unsent.len()).sum();
        if self.network.in_flight.len() + withheld > MAX_IN_FLIGHT {
            let cause = "this goes past the limit of 10,000 messages in flight or waiting for a disk";
            return Err(Refusal::new(cause, "let the disks catch up with `sync` or `resume`, or use fewer ticks"));
        }
        Ok(())
    }

    fn processes(&self) -> impl Iterator<Item = &Process> {
        self.nodes.iter().filter_map(Node::process)
    }

    pub(super) fn frozen(&self) -> NodeSet {
        self.processes().filter(|process| process.frozen().is_some()).map(|process| process.host.id).collect()
    }

    fn add_node(&mut self, id: NodeId, disk: Disk) {
        let mut node = Node::new(id, self.settings.seed, disk);
        node.start(self.settings, &mut self.network, &mut self.recorder);
        self.nodes.insert(self.nodes.partition_point(|other| other.id < id), node);
    }

    fn restart(&mut self, nodes: NodeSet) {
        let settings = self.settings;
        self.for_each(nodes, |node, network, recorder| {
            recorder.record(EventKind::Restarted { node: node.id, blank: node.has_blank_disk() });
            node.start(settings, network, recorder);
        });
    }

    fn for_each(&mut self, nodes: NodeSet, act: impl Fn(&mut Node, &mut Network, &mut Recorder)) {
        for node in self.nodes.iter_mut().filter(|node| nodes.contains(node.id)) {
            act(node, &mut self.network, &mut self.recorder);
        }
    }

    /// Does nothing if the node is not running.
    fn drive(&mut self, id: NodeId, act: impl FnOnce(&mut Driver) -> Result<(), Halt>) {
        if let Some(node) = self.nodes.iter_mut().find(|node| node.id == id) {
            node.drive(&mut self.network, &mut self.recorder, act);
        }
    }

    fn command(&mut self, node: NodeId, command: NodeCommand) {
        self.drive(node, |driver| driver.command(command));
    }

    fn propose(&mut self, asked: NodeId, request: Request) {
        let proposal = Proposal { id: self.recorder.next_proposal(), asked, request };
        self.command(asked, NodeCommand::Propose(Rc::new(proposal)));
    }

    /// Writes and entries fall due by the run's clock, even on nodes whose own timers stand still.
    fn tick_nodes(&mut self, on: Option<NodeSet>) {
        self.recorder.tick += 1;
        self.recorder.cause = Cause::Timer;
        let Self { nodes, network, recorder, .. } = self;
        for node in nodes {
            if node.process().is_some_and(Process::has_backlog) {
                node.drive(network, recorder, |driver| driver.catch_up());
            }
            if on.is_none_or(|on| on.contains(node.id)) {
                node.drive(network, recorder, |driver| driver.tick());
            }
        }
    }

    fn run_round(&mut self) -> Result<(), Refusal> {
        let due = self.network.take_due(self.frozen());
        self.hand_over(due, |cluster, envelope| match cluster.network.loses_at_random(&envelope.flight.message) {
            true => cluster.lose(envelope.flight.message, Loss::Random),
            false => cluster.arrive(envelope, None),
        })?;
        self.tick_nodes(None);
        Ok(())
    }

    fn deliver(&mut self, test: impl Fn(&InFlight) -> bool, rejecting: Option<Rejecting>) -> Result<(), Refusal> {
        let frozen = self.frozen();
        let chosen = self.network.take(|flight| test(flight) && !frozen.contains(flight.message.to));
        self.hand_over(chosen, |cluster, envelope| cluster.arrive(envelope, rejecting))
    }

    /// A node may freeze on one of `envelopes`, and the rest of its own then stay in flight.
    fn hand_over(&mut self, envelopes: Vec<Envelope>, act: impl Fn(&mut Self, Envelope)) -> Result<(), Refusal> {
        let mut passed_over = Vec::new();
        for envelope in envelopes {
            if self.node(envelope.flight.message.to).and_then(Node::process).and_then(Process::frozen).is_some() {
                passed_over.push(envelope);
            } else {
                act(self, envelope);
                self.check_limits()?;
            }
        }
        self.network.put_back(passed_over);
        Ok(())
    }

    fn arrive(&mut self, envelope: Envelope, rejecting: Option<Rejecting>) {
        let message = envelope.flight.message;
        self.recorder.cause = Cause::Message(message.id);
        if self.network.is_cut(&message) {
            return self.lose(message, Loss::LinkCut);
        }
        if self.node(message.to).and_then(Node::process).is_none() {
            return self.lose(message, Loss::NotRunning);
        }
        self.drive(message.to, |driver| driver.receive(envelope, rejecting));
        self.report_snapshot(&message, true);
    }

    fn lose_all(&mut self, test: impl Fn(&InFlight) -> bool, why: Loss) {
        for envelope in self.network.take(test) {
            self.lose(envelope.flight.message, why);
        }
    }

    fn lose(&mut self, message: Message, why: Loss) {
        self.recorder.record(EventKind::Lost(message, why));
        self.report_snapshot(&message, false);
    }

    /// Until it hears this, a leader sends the recipient nothing but heartbeats.
    fn report_snapshot(&mut self, message: &Message, arrived: bool) {
        if message.kind == MessageKind::Snapshot {
            self.command(message.from, NodeCommand::ReportSnapshot { to: message.to, arrived });
        }
    }

    fn duplicate(&mut self, filter: &MessageFilter) {
        let mut copies = Vec::new();
        for original in self.network.in_flight.iter().filter(|envelope| filter.matches(&envelope.flight.message)) {
            let envelope = original.duplicate(self.recorder.next_message());
            let copy = envelope.flight.message;
            self.recorder.work += u64::from(copy.entry_count);
            self.recorder.record(EventKind::Duplicated { copy, original: original.flight.message.id });
            copies.push(envelope);
        }
        self.network.in_flight.append(&mut copies);
    }

    fn set_held(&mut self, filter: &MessageFilter, held: bool) {
        for Envelope { flight, .. } in &mut self.network.in_flight {
            if filter.matches(&flight.message) && flight.held != held {
                flight.held = held;
                self.recorder.record(if held {
                    EventKind::Held(flight.message)
                } else {
                    EventKind::Released(flight.message)
                });
            }
        }
    }

    fn change_links(&mut self, change: LinkChange) {
        self.network.change_links(&change);
        self.recorder.record(EventKind::Links(change));
    }

    fn set_rejecting(&mut self, nodes: NodeSet, how: Option<Rejecting>) {
        self.recorder.record(EventKind::RejectingSet(nodes, how));
        self.set_faults(nodes, |faults| faults.rejecting = how);
    }

    fn set_pace(&mut self, nodes: NodeSet, queue: Queue, pace: Pace) {
        self.recorder.record(EventKind::PaceSet(nodes, queue, pace));
        self.set_faults(nodes, |faults| match queue {
            Queue::Disk => faults.disk_pace = pace,
            Queue::Apply => faults.apply_pace = pace,
        });
    }

    fn resume(&mut self, nodes: NodeSet) {
        self.recorder.record(EventKind::Resumed(nodes));
        self.for_each(nodes, |node, _, _| node.set_paused(false));
        self.set_faults(nodes, |faults| (faults.disk_pace, faults.apply_pace) = (Pace::INSTANT, Pace::INSTANT));
    }

    fn set_faults(&mut self, nodes: NodeSet, change: impl Fn(&mut Faults)) {
        self.for_each(nodes, |node, network, recorder| {
            change(&mut node.faults);
            node.drive(network, recorder, |driver| driver.catch_up());
        });
    }
}

fn is_bound_for(flight: &InFlight, recipients: Option<NodeSet>) -> bool {
    !flight.held && recipients.is_none_or(|recipients| recipients.contains(flight.message.to))
}
