//! Ways to name links and messages, and how good each link is.

use super::{Message, MessageId, MessageKind, NodeId, NodeSet, Tick};
use itertools::Itertools;
use std::fmt;

/// What `run` does to messages. `deliver` and `settle` ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetworkConditions {
    pub loss_percent: u32,
    pub min_delay: Tick,
    pub max_delay: Tick,
}

/// Links by their ends, where None is any node. Shown as in scripts: `1->*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Links {
    pub from: Option<NodeId>,
    pub to: Option<NodeId>,
}

impl Links {
    pub const ALL: Self = Self { from: None, to: None };

    pub fn of(message: &Message) -> Self {
        Self { from: Some(message.from), to: Some(message.to) }
    }

    /// Each link from one of `groups` to another.
    pub fn between(groups: &[NodeSet]) -> impl Iterator<Item = Self> {
        let all = groups.iter().fold(NodeSet::EMPTY, |all, &group| all | group);
        let pairs = groups.iter().flat_map(move |&group| group.iter().cartesian_product((all - group).iter()));
        pairs.map(|(from, to)| Self { from: Some(from), to: Some(to) })
    }

    pub fn include(self, other: Self) -> bool {
        (self.from.is_none() || self.from == other.from) && (self.to.is_none() || self.to == other.to)
    }
}

impl fmt::Display for Links {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = |node: Option<NodeId>| node.map_or("*".into(), |node| node.0.to_string());
        write!(f, "{}->{}", end(self.from), end(self.to))
    }
}

/// The conditions of every link. Where two settings cover one, the later holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkConditions {
    pub general: NetworkConditions,
    /// Oldest first.
    pub exceptions: Vec<(Links, NetworkConditions)>,
}

impl LinkConditions {
    pub fn set(&mut self, links: Links, conditions: NetworkConditions) {
        self.exceptions.retain(|(earlier, _)| !links.include(*earlier));
        if links == Links::ALL {
            self.general = conditions;
        } else {
            self.exceptions.push((links, conditions));
        }
    }

    pub fn of(&self, message: &Message) -> NetworkConditions {
        self.on(Links::of(message))
    }

    pub fn on(&self, link: Links) -> NetworkConditions {
        let exception = self.exceptions.iter().rfind(|(links, _)| links.include(link));
        exception.map_or(self.general, |(_, conditions)| *conditions)
    }
}

/// Picks messages in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MessageFilter {
    Id(MessageId),
    Matching { from: Option<NodeId>, to: Option<NodeId>, kind: Option<MessageKind> },
}

impl MessageFilter {
    pub const ALL: Self = Self::Matching { from: None, to: None, kind: None };

    pub fn matches(&self, message: &Message) -> bool {
        match *self {
            Self::Id(id) => id == message.id,
            Self::Matching { from, to, kind } => {
                Links { from, to }.include(Links::of(message)) && kind.is_none_or(|kind| kind == message.kind)
            }
        }
    }
}

/// As in scripts. [`MessageFilter::ALL`] shows as `*->*`.
impl fmt::Display for MessageFilter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Id(id) => id.fmt(f),
            Self::Matching { from: None, to: None, kind: Some(kind) } => kind.fmt(f),
            Self::Matching { from, to, kind: None } => Links { from, to }.fmt(f),
            Self::Matching { from, to, kind: Some(kind) } => write!(f, "{} {kind}", Links { from, to }),
        }
    }
}
