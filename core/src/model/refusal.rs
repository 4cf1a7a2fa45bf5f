use super::{ClientId, Frozen, Index, Kinds, Message, MessageFilter, MessageId, NodeId, NodeSet, Status, Tick};

/// Why a command makes no sense, or goes past a limit. The run stays as it was.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Refusal {
    NoSuchNode {
        node: NodeId,
        nodes: NodeSet,
    },
    NotNew(NodeId),
    AlreadyExists(NodeId),
    NotRunning(NodeId, Status),
    AlreadyDown(NodeId),
    AlreadyRunning(NodeId),
    NotAVoter {
        node: NodeId,
        is_learner: bool,
    },
    ClientIsBusy(ClientId),
    AllClientsAreBusy,
    TimeoutOutOfRange {
        ticks: Tick,
        least: Tick,
        most: Tick,
    },
    NotApplied {
        node: NodeId,
        applied: Index,
    },
    AlreadyCompacted {
        node: NodeId,
        index: Index,
    },
    RecipientIsFrozen {
        node: NodeId,
        message: MessageId,
        why: Frozen,
    },
    AlreadyRecovered(NodeId),
    DiskIsNotLost(NodeId),
    StillRunning(NodeId),
    NoBackup(NodeId),
    NothingApplied(NodeId),
    /// `wanted` is what the messages that match lack, if any match. `in_flight` has the first few of all
    /// `count` messages, each with whether it is held.
    NoSuchMessage {
        filter: MessageFilter,
        wanted: Option<MessageNeed>,
        in_flight: Vec<(Message, bool)>,
        count: usize,
    },
    UnplayableLogs,
    TooManyTicks {
        left: Tick,
    },
    TooManyMessages,
    TooManyWaitingMessages,
    TooMuchWork,
    TooManyWaves,
}

/// What a command needs of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MessageNeed {
    Free,
    Held,
    WithEntries,
}

impl Refusal {
    pub fn node(&self) -> Option<NodeId> {
        match *self {
            Self::NoSuchNode { node, .. }
            | Self::NotNew(node)
            | Self::AlreadyExists(node)
            | Self::NotRunning(node, _)
            | Self::AlreadyDown(node)
            | Self::AlreadyRunning(node)
            | Self::NotAVoter { node, .. }
            | Self::NotApplied { node, .. }
            | Self::AlreadyCompacted { node, .. }
            | Self::RecipientIsFrozen { node, .. }
            | Self::AlreadyRecovered(node)
            | Self::StillRunning(node)
            | Self::NoBackup(node)
            | Self::NothingApplied(node)
            | Self::DiskIsNotLost(node) => Some(node),
            _ => None,
        }
    }
}
