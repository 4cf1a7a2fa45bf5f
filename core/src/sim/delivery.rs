//! What becomes of the messages in flight.

use super::cluster::Cluster;
use super::network::Envelope;
use super::node::Node;
use super::process::Process;
use crate::model::{
    Breach, BreakableRule, Cause, EventKind, InFlight, Loss, Message, MessageFilter, MessageKind, NodeCommand, NodeId,
    NodeSet, ProgressState, Refusal, Rejecting,
};

impl Cluster {
    /// Whether `settle` for these recipients has more to deliver.
    pub fn is_unsettled(&self, recipients: Option<NodeSet>) -> bool {
        let frozen = self.frozen();
        let mut flights = self.network.in_flight.iter().map(|envelope| &envelope.flight);
        flights.any(|flight| is_bound_for(flight, recipients) && !frozen.contains(flight.message.to))
    }

    pub fn is_quiet(&self) -> bool {
        self.network.in_flight.is_empty()
    }

    /// Discards every message to or from `node`.
    pub fn purge(&mut self, node: NodeId) {
        self.recorder.cause = Cause::Operator;
        self.lose_all(|InFlight { message, .. }| message.from == node || message.to == node, Loss::Purged);
    }

    pub(super) fn run_round(&mut self) -> Result<(), Refusal> {
        let due = self.network.take_due(self.frozen());
        self.hand_over(due, |cluster, envelope| match cluster.network.loses_at_random(&envelope.flight.message) {
            true => cluster.lose(envelope.flight.message, Loss::Random),
            false => cluster.arrive(envelope, None),
        })?;
        self.tick_nodes(None);
        Ok(())
    }

    pub(super) fn deliver(
        &mut self,
        test: impl Fn(&InFlight) -> bool,
        rejecting: Option<Rejecting>,
    ) -> Result<(), Refusal> {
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
                self.recorder.cause = Cause::Message(envelope.flight.message.id);
                act(self, envelope);
                self.check_limits()?;
            }
        }
        self.network.put_back(passed_over);
        Ok(())
    }

    fn arrive(&mut self, envelope: Envelope, rejecting: Option<Rejecting>) {
        let message = envelope.flight.message;
        if self.network.is_cut(&message) {
            return self.lose(message, Loss::LinkCut);
        }
        if self.node(message.to).and_then(Node::process).is_none() {
            return self.lose(message, Loss::NotRunning);
        }
        self.drive(message.to, |driver| driver.receive(envelope, rejecting));
        self.report_snapshot(&message, true);
    }

    pub(super) fn lose_all(&mut self, test: impl Fn(&InFlight) -> bool, why: Loss) {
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
        if message.kind != MessageKind::Snapshot {
            return;
        }
        let Some(sender) = self.node(message.from) else { return };
        if !sender.faults.broken.contains(BreakableRule::ReportSnapshots) {
            return self.command(message.from, NodeCommand::ReportSnapshot { to: message.to, arrived });
        }
        let progress = sender.process().and_then(|process| process.host.progress_of(message.to));
        if !arrived && progress.is_some_and(|progress| progress.state == ProgressState::Snapshot) {
            self.recorder.record(EventKind::Breached(message.from, Breach::SnapshotUnreported(message.to)));
        }
    }

    pub(super) fn duplicate(&mut self, filter: &MessageFilter) {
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

    pub(super) fn set_held(&mut self, filter: &MessageFilter, held: bool) {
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
}

pub fn is_bound_for(flight: &InFlight, recipients: Option<NodeSet>) -> bool {
    !flight.held && recipients.is_none_or(|recipients| recipients.contains(flight.message.to))
}
