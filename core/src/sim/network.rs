//! The messages in flight, and the links that they need.

use super::rng::Rng;
use crate::model::limits::MAX_NODE;
use crate::model::{
    InFlight, LinkChange, LinkConditions, Message, MessageId, NetworkConditions, NodeId, NodeSet, Payload, PerNode,
    Tick,
};
use raft::eraftpb as pb;
use std::rc::Rc;
use std::sync::Arc;

/// A copy of an entry is thirteen times the size of a pointer to it, and millions can be in flight.
pub const MOST_ENTRIES_COPIED: u32 = 8;

/// The entries of a longer append, which it shares with its sender's log.
pub type SharedEntries = Option<Rc<[Arc<pb::Entry>]>>;

#[derive(Clone)]
pub struct Envelope {
    pub flight: InFlight,
    /// The crate's message, less any shared entries.
    wire: Box<pb::Message>,
    shared_entries: SharedEntries,
    /// Rounds of `run` left to sit out; drawn when `run` first meets the message.
    delay: Option<Tick>,
}

impl Envelope {
    pub fn new(message: Message, payload: Payload, shared_entries: SharedEntries, mut wire: pb::Message) -> Self {
        if shared_entries.is_some() {
            wire.entries = Default::default();
        }
        Self { flight: InFlight { message, held: false, payload }, wire: Box::new(wire), shared_entries, delay: None }
    }

    pub fn duplicate(&self, id: MessageId) -> Self {
        let mut copy = Self { delay: None, ..self.clone() };
        (copy.flight.message.id, copy.flight.held) = (id, false);
        copy
    }

    /// The description of the message, and the message for the crate to step.
    pub fn open(mut self) -> (InFlight, Box<pb::Message>) {
        if let Some(entries) = self.shared_entries {
            self.wire.entries = entries.iter().map(|entry| pb::Entry::clone(entry)).collect();
        }
        (self.flight, self.wire)
    }
}

#[derive(Clone)]
pub struct Network {
    /// Oldest first.
    pub in_flight: Vec<Envelope>,
    pub cuts: PerNode<NodeSet>,
    pub conditions: LinkConditions,
    rng: Rng,
}

impl Network {
    pub fn new(seed: u64) -> Self {
        // Nodes use the streams of their ids, which leaves 0.
        Self {
            in_flight: Vec::new(),
            cuts: PerNode::default(),
            conditions: LinkConditions::default(),
            rng: Rng::new(seed, 0),
        }
    }

    pub fn take(&mut self, test: impl Fn(&InFlight) -> bool) -> Vec<Envelope> {
        self.in_flight.extract_if(.., |envelope| test(&envelope.flight)).collect()
    }

    /// Returns messages that were taken and could not be delivered to their old places.
    pub fn put_back(&mut self, envelopes: Vec<Envelope>) {
        if !envelopes.is_empty() {
            self.in_flight.extend(envelopes);
            self.in_flight.sort_by_key(|envelope| envelope.flight.message.id);
        }
    }

    /// The messages that arrive in this round of `run`. Those to `frozen` nodes stay.
    pub fn take_due(&mut self, frozen: NodeSet) -> Vec<Envelope> {
        let Self { rng, conditions, .. } = self;
        let is_due = |envelope: &mut Envelope| {
            if envelope.flight.held {
                return false;
            }
            let NetworkConditions { min_delay, max_delay, .. } = conditions.of(&envelope.flight.message);
            let delay = envelope.delay.unwrap_or_else(|| min_delay + rng.below(max_delay - min_delay + 1));
            envelope.delay = Some(delay.saturating_sub(1));
            delay == 0 && !frozen.contains(envelope.flight.message.to)
        };
        self.in_flight.extract_if(.., is_due).collect()
    }

    pub fn loses_at_random(&mut self, message: &Message) -> bool {
        self.rng.percent(self.conditions.of(message).loss_percent)
    }

    pub fn is_cut(&self, message: &Message) -> bool {
        self.cuts[message.from.slot()].contains(message.to)
    }

    pub fn change_links(&mut self, change: &LinkChange) {
        match change {
            LinkChange::Healed => self.cuts = PerNode::default(),
            LinkChange::Cut { from, to } => self.cuts[from.slot()].insert(*to),
            // Nodes that start later are cut off from it too.
            LinkChange::Isolated(node) => self.separate((*node).into(), (1..=MAX_NODE).map(NodeId).collect()),
            LinkChange::Partitioned(groups) => {
                self.cuts = PerNode::default();
                let listed = groups.iter().fold(NodeSet::EMPTY, |all, &group| all | group);
                groups.iter().for_each(|&group| self.separate(group, listed));
            }
        }
    }

    fn separate(&mut self, group: NodeSet, among: NodeSet) {
        for inside in group.iter() {
            for outside in (among - group).iter() {
                self.cuts[inside.slot()].insert(outside);
                self.cuts[outside.slot()].insert(inside);
            }
        }
    }
}
