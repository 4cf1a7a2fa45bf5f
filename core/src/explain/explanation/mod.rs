//! What can be said of a run: a kind, and the nodes, entries and counts that it speaks of.
//!
//! Each topic has a file, which also gives the rule and the facts that follow from each kind.

mod dead_ends;
mod disasters;
mod elections;
mod entries;
mod harm;
mod life;
mod messages;
mod outlook;
mod parts;
mod requests;
mod setup;
mod stalls;
mod summary;
mod waits;

pub use dead_ends::{DeadEnd, Quantity};
pub use disasters::{Disaster, Survivor};
pub use elections::Voting;
pub use entries::{ClientBelief, Lacking, Replication, Rival};
pub use harm::{Blame, Harm, Heard, LostAcknowledgement};
pub use life::{Occurrence, Tone};
pub use messages::{SnapshotCause, SnapshotCure, Tampering, Traffic};
pub use outlook::{Prospect, Whereabouts};
pub use parts::{EntryList, Headcount, MessageLabel};
pub use requests::{Freshness, ReadSource, Requesting, RoundTrip, Timing, WriteAnswer};
pub use setup::{Kept, Setup};
pub use stalls::{Advice, Obstacle, Unanswered};
pub use summary::Summary;
pub use waits::Wait;

use super::facts::{DatedFact, Facts};
use super::rule::Rule;
use crate::model::{Caller, Entry, EventId, Kinds, NodeSet, OperatorEvent, Tick};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Explanation {
    Voting(#[kinds] Voting),
    Replication(#[kinds] Replication),
    Traffic(#[kinds] Traffic),
    Requesting(#[kinds] Requesting),
    Setup(#[kinds] Setup),
    Disaster(#[kinds] Disaster),
    Wait(#[kinds] Wait),
    Operator(#[kinds] OperatorEvent),
    Harm(#[kinds] Harm),
    /// A line in the life of an entry, about these nodes.
    Life(Rc<Entry>, NodeSet, #[kinds] Occurrence),
    Whereabouts(Rc<Entry>, #[kinds] Whereabouts),
    Prospect(Rc<Entry>, #[kinds] Prospect),
    Obstacle(#[kinds] Obstacle),
    Unanswered(#[kinds] Unanswered),
    Advice(#[kinds] Advice),
    Summary(#[kinds] Summary),
    /// Looks back on an earlier event.
    Recalled(EventId, Tick, Box<Explanation>),
}

macro_rules! topics {
    ($($topic:ident),+) => {$(
        impl From<$topic> for Explanation {
            fn from(kind: $topic) -> Self {
                Self::$topic(kind)
            }
        }
    )+};
}

topics!(Voting, Replication, Traffic, Requesting, Setup, Disaster, Wait, Harm, Obstacle, Unanswered, Advice, Summary);

impl Explanation {
    pub fn rule(&self) -> Option<Rule> {
        match self {
            Self::Voting(kind) => kind.rule(),
            Self::Replication(kind) => Some(kind.rule()),
            Self::Traffic(kind) => kind.rule(),
            Self::Requesting(kind) => Some(kind.rule()),
            Self::Setup(kind) => Some(kind.rule()),
            Self::Disaster(kind) => Some(kind.rule()),
            Self::Wait(kind) => Some(kind.rule()),
            Self::Operator(event) => Some(operators_rule(event)),
            Self::Harm(kind) => Some(kind.rule()),
            _ => None,
        }
    }

    /// The entry whose life this is a part of, if any.
    pub fn entry(&self) -> Option<&Rc<Entry>> {
        match self {
            Self::Replication(kind) => kind.entry(),
            Self::Traffic(kind) => kind.entry(),
            Self::Requesting(kind) => kind.entry(),
            Self::Wait(kind) => kind.entry(),
            Self::Harm(kind) => kind.entry(),
            _ => None,
        }
    }

    pub fn facts(&self) -> Vec<DatedFact> {
        let mut facts = Facts::default();
        self.state(&mut facts);
        facts.all
    }

    fn state(&self, facts: &mut Facts) {
        match self {
            Self::Voting(kind) => kind.state(facts),
            Self::Replication(kind) => kind.state(facts),
            Self::Traffic(kind) => kind.state(facts),
            Self::Requesting(kind) => kind.state(facts),
            Self::Setup(kind) => kind.state(facts),
            Self::Disaster(kind) => kind.state(facts),
            Self::Wait(kind) => kind.state(facts),
            Self::Harm(kind) => kind.state(facts),
            Self::Life(entry, _, kind) => kind.state(entry, facts),
            Self::Whereabouts(entry, kind) => kind.state(entry, facts),
            Self::Prospect(entry, kind) => kind.state(entry, facts),
            Self::Obstacle(kind) => kind.state(facts),
            Self::Unanswered(kind) => kind.state(facts),
            Self::Summary(kind) => kind.state(facts),
            Self::Recalled(event, _, earlier) => facts.at(*event, |facts| earlier.state(facts)),
            Self::Operator(_) | Self::Advice(_) => {}
        }
    }

    /// The names of its kind and of the kinds inside it, such as `Voting::Refuses` and `VoteRefusal::Lease`.
    pub fn kind(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        self.kinds(&mut |name| names.push(name));
        names
    }

    /// The first two of those names.
    pub fn topic_and_kind(&self) -> Vec<&'static str> {
        self.kind().into_iter().take(2).collect()
    }

    pub fn without_recall(&self) -> &Self {
        if let Self::Recalled(.., earlier) = self { earlier } else { self }
    }

    pub fn tone(&self) -> Tone {
        match self {
            Self::Life(.., kind) => kind.tone(),
            Self::Replication(Replication::Commits { .. } | Replication::ChangeApplied { .. }) => Tone::Success,
            Self::Replication(Replication::Overwrites { .. } | Replication::ChangeFails { .. }) => Tone::Loss,
            Self::Replication(Replication::HeldBack { .. }) => Tone::Setback,
            Self::Harm(_) => Tone::Loss,
            _ => Tone::Plain,
        }
    }
}

fn operators_rule(event: &OperatorEvent) -> Rule {
    match event {
        OperatorEvent::Refused(..) | OperatorEvent::RecoveryRefused { .. } => Rule::ServerRules,
        OperatorEvent::RecoveryBegan { .. } | OperatorEvent::Recovered { .. } => Rule::Recovery,
        OperatorEvent::Queued { call, .. } | OperatorEvent::Proposing { call, .. } | OperatorEvent::Done(call) => {
            match call.caller {
                Caller::User => Rule::ServerRules,
                Caller::Agent => Rule::Recovery,
                Caller::Autopilot => Rule::Autopilot,
            }
        }
        _ => Rule::Autopilot,
    }
}

/// An explanation of one event, or of several that it folds together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Told {
    pub first: EventId,
    /// Its facts are about this event.
    pub last: EventId,
    /// How often the very same thing happened.
    pub times: u32,
    pub explanation: Explanation,
}

impl Told {
    pub fn at(event: EventId, explanation: impl Into<Explanation>) -> Self {
        Self { first: event, last: event, times: 1, explanation: explanation.into() }
    }
}
