//! The messages in flight, and the links that they need.

use super::{Rng, wire};
use crate::model::limits::MAX_NODE;
use crate::model::*;
use raft::eraftpb as pb;

/// The crate's entries are up to fifty times the size of the cargo's, and millions can be in flight.
const MOST_ENTRIES_KEPT: u32 = 8;

#[derive(Clone)]
pub struct Envelope {
    pub flight: Flight,
    /// The crate's message. That of a long append lacks its entries until it is opened.
    pub wire: Box<pb::Message>,
    /// Rounds of `run` left to sit out; drawn when `run` first meets the message.
    delay: Option<Tick>,
}

impl Envelope {
    pub fn new(message: Message, cargo: Cargo, mut wire: pb::Message) -> Self {
        if message.entry_count > MOST_ENTRIES_KEPT {
            wire.entries = Default::default();
        }
        Self { flight: Flight { message, held: false, cargo }, wire: Box::new(wire), delay: None }
    }

    /// The flight, and the message for the crate to step.
    pub fn open(mut self) -> (Flight, Box<pb::Message>) {
        if self.flight.message.entry_count > MOST_ENTRIES_KEPT {
            self.wire.entries = self.flight.cargo.entries().iter().map(|entry| wire::entry(entry)).collect();
        }
        (self.flight, self.wire)
    }
}

#[derive(Clone)]
pub struct Network {
    /// Oldest first.
    pub in_flight: Vec<Envelope>,
    pub cuts: PerNode<NodeSet>,
    pub weather: Weather,
    rng: Rng,
}

impl Network {
    pub fn new(seed: u64) -> Self {
        // Nodes use the streams of their ids, which leaves 0.
        Self { in_flight: Vec::new(), cuts: PerNode::default(), weather: Weather::default(), rng: Rng::new(seed, 0) }
    }

    pub fn take(&mut self, test: impl Fn(&Flight) -> bool) -> Vec<Envelope> {
        self.in_flight.extract_if(.., |envelope| test(&envelope.flight)).collect()
    }

    /// The messages that arrive in this round of `run`.
    pub fn take_due(&mut self) -> Vec<Envelope> {
        let Weather { min_delay, max_delay, .. } = self.weather;
        let rng = &mut self.rng;
        let is_due = |envelope: &mut Envelope| {
            if envelope.flight.held {
                return false;
            }
            let delay = envelope.delay.unwrap_or_else(|| min_delay + rng.below(max_delay - min_delay + 1));
            envelope.delay = Some(delay.saturating_sub(1));
            delay == 0
        };
        self.in_flight.extract_if(.., is_due).collect()
    }

    pub fn weather_loses_next(&mut self) -> bool {
        self.rng.percent(self.weather.loss_percent)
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
