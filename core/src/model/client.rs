//! Clients, what they ask for, and what they hear.

use super::{Entry, Kinds, NodeId, Tick, Write};
use smol_str::SmolStr;
use std::fmt;
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

/// From 1 to [`super::limits::MAX_CLIENT`]. Shown as `c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClientId(pub u8);

impl fmt::Display for ClientId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "c{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientSettings {
    pub timeout: Tick,
    pub retries: u32,
    pub session: bool,
}

impl Default for ClientSettings {
    fn default() -> Self {
        Self { timeout: 30, retries: 0, session: false }
    }
}

/// What is asked of one key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyRequest {
    pub key: SmolStr,
    pub verb: Verb,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Set(SmolStr),
    SetIf { value: SmolStr, expected: Option<SmolStr> },
    Add(i64),
    Get { local: bool },
}

impl Verb {
    pub fn is_read(&self) -> bool {
        matches!(self, Self::Get { .. })
    }

    /// What one store with no replicas would do: the key's next value, and the answer.
    /// Runs are judged against this. It shares no code with the host's store.
    pub fn on(&self, held: &Option<SmolStr>) -> (Option<SmolStr>, Ending) {
        let refused = || (held.clone(), Ending::Refused);
        match self {
            Self::Get { .. } => (held.clone(), Ending::Ok(held.clone())),
            Self::SetIf { expected, .. } if expected != held => refused(),
            Self::Set(value) | Self::SetIf { value, .. } => (Some(value.clone()), Ending::Ok(None)),
            Self::Add(amount) => {
                let sum = held.as_deref().unwrap_or("0").parse::<i64>().ok().and_then(|held| held.checked_add(*amount));
                let sum = sum.map(|sum| SmolStr::from(sum.to_string()));
                if sum.is_some() { (sum.clone(), Ending::Ok(sum)) } else { refused() }
            }
        }
    }
}

impl From<Write> for KeyRequest {
    fn from(Write { key, value }: Write) -> Self {
        Self::set(&key, &value)
    }
}

impl KeyRequest {
    pub fn set(key: &str, value: &str) -> Self {
        Self { key: key.into(), verb: Verb::Set(value.into()) }
    }

    /// A write's `data`, as the two sides of its `=`. It leaves out any condition.
    pub fn as_write(&self) -> Option<Write> {
        let (key, value) = match &self.verb {
            Verb::Set(value) | Verb::SetIf { value, .. } => (self.key.to_string(), value.to_string()),
            Verb::Add(amount) => (format!("{}+", self.key), amount.to_string()),
            Verb::Get { .. } => return None,
        };
        Some(Write { key: key.into(), value: value.into() })
    }
}

/// One `write` or `get`, however often it is tried.
#[derive(Debug, PartialEq, Eq)]
pub struct Operation {
    /// Counts from 0 in the order begun, so it serves as a session's sequence number too.
    pub id: u32,
    pub client: ClientId,
    pub request: KeyRequest,
    /// The client's, when it began.
    pub settings: ClientSettings,
    /// For a `get`, its id among the reads.
    pub read: Option<u32>,
}

/// How an operation ended, as its client sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Kinds)]
pub enum Ending {
    /// With what a read found, or a sum.
    Ok(Option<SmolStr>),
    /// By the store.
    Refused,
    /// It is certain to have had no effect.
    Failed,
    Unknown,
}

impl Ending {
    /// Whether `self`, heard for `verb`, is what a store would say in giving `real`. A node that
    /// answers without having applied an addition can tell of success, but of no sum.
    pub fn fits(&self, verb: &Verb, real: &Self) -> bool {
        self == real || matches!((verb, self, real), (Verb::Add(_), Self::Ok(None), Self::Ok(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum OperationStatus {
    Pending,
    Ok,
    Refused,
    Failed,
    Unknown,
}

impl OperationStatus {
    pub fn of(ending: Option<&Ending>) -> Self {
        match ending {
            None => Self::Pending,
            Some(Ending::Ok(_)) => Self::Ok,
            Some(Ending::Refused) => Self::Refused,
            Some(Ending::Failed) => Self::Failed,
            Some(Ending::Unknown) => Self::Unknown,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum ClientEvent {
    Configured(ClientId, ClientSettings),
    Isolated(ClientId),
    /// `attempt` counts from 1. There is no `node` if none was running.
    Tried {
        operation: Rc<Operation>,
        attempt: u32,
        node: Option<NodeId>,
        #[kinds]
        outcome: TryOutcome,
    },
    /// `node` answered a client that was cut off.
    AnswerLost {
        operation: Rc<Operation>,
        node: NodeId,
    },
    Ended {
        operation: Rc<Operation>,
        #[kinds]
        ending: Ending,
        node: Option<NodeId>,
    },
    /// `node` applied the entry, and its store changed nothing.
    HadNoEffect {
        node: NodeId,
        entry: Rc<Entry>,
        #[kinds]
        why: NoEffect,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum TryOutcome {
    Arrived,
    /// The client is cut off.
    Lost,
    NotRunning,
}

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum NoEffect {
    /// The key held this.
    Refused(Option<SmolStr>),
    Repeat,
    Superseded,
}

/// A client at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ClientView {
    pub settings: ClientSettings,
    pub is_isolated: bool,
    pub pending: Option<PendingOperation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PendingOperation {
    pub operation: Rc<Operation>,
    pub tries: u32,
    pub asked: Option<NodeId>,
    /// The tick at which this try times out.
    pub deadline: Tick,
}
