use super::{Index, MessageId, NodeId, Term, keywords};
use std::fmt;
use std::ops::RangeInclusive;

keywords! {
    /// Every kind of message that the crate sends over a network.
    MessageKind {
        Append = "append",
        AppendReply = "append-reply",
        Heartbeat = "heartbeat",
        HeartbeatReply = "heartbeat-reply",
        Vote = "vote",
        VoteReply = "vote-reply",
        PreVote = "pre-vote",
        PreVoteReply = "pre-vote-reply",
        Snapshot = "snapshot",
        Propose = "propose",
        TimeoutNow = "timeout-now",
        TransferLeader = "transfer-leader",
        ReadIndex = "read-index",
        ReadIndexReply = "read-index-reply",
    }
}

impl MessageKind {
    /// The message type's name in raft-rs and in etcd's Go library.
    pub fn library_names(self) -> (&'static str, &'static str) {
        match self {
            Self::Append => ("MsgAppend", "MsgApp"),
            Self::AppendReply => ("MsgAppendResponse", "MsgAppResp"),
            Self::Heartbeat => ("MsgHeartbeat", "MsgHeartbeat"),
            Self::HeartbeatReply => ("MsgHeartbeatResponse", "MsgHeartbeatResp"),
            Self::Vote => ("MsgRequestVote", "MsgVote"),
            Self::VoteReply => ("MsgRequestVoteResponse", "MsgVoteResp"),
            Self::PreVote => ("MsgRequestPreVote", "MsgPreVote"),
            Self::PreVoteReply => ("MsgRequestPreVoteResponse", "MsgPreVoteResp"),
            Self::Snapshot => ("MsgSnapshot", "MsgSnap"),
            Self::Propose => ("MsgPropose", "MsgProp"),
            Self::TimeoutNow => ("MsgTimeoutNow", "MsgTimeoutNow"),
            Self::TransferLeader => ("MsgTransferLeader", "MsgTransferLeader"),
            Self::ReadIndex => ("MsgReadIndex", "MsgReadIndex"),
            Self::ReadIndexReply => ("MsgReadIndexResp", "MsgReadIndexResp"),
        }
    }

    pub fn is_heartbeat_traffic(self) -> bool {
        matches!(self, Self::Heartbeat | Self::HeartbeatReply)
    }
}

/// A message's fields, small enough to copy into every event about it.
/// A snapshot's position is in `index` and `log_term`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Message {
    pub id: MessageId,
    /// The node that put it on the wire, even if it only forwarded it.
    pub from: NodeId,
    pub to: NodeId,
    pub kind: MessageKind,
    pub reject: bool,
    pub term: Term,
    pub index: Index,
    pub log_term: Term,
    pub commit: Index,
    pub reject_hint: Index,
    /// How many log entries an append carries.
    pub entry_count: u32,
}

impl Message {
    /// The indexes of the entries carried; empty if there are none.
    pub fn carried(&self) -> RangeInclusive<Index> {
        self.index + 1..=self.index + self.entry_count
    }
}

/// Picks messages in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Id(MessageId),
    Matching { from: Option<NodeId>, to: Option<NodeId>, kind: Option<MessageKind> },
}

impl Which {
    pub const ALL: Self = Self::Matching { from: None, to: None, kind: None };

    pub fn matches(&self, message: &Message) -> bool {
        match *self {
            Self::Id(id) => id == message.id,
            Self::Matching { from, to, kind } => {
                from.is_none_or(|from| from == message.from)
                    && to.is_none_or(|to| to == message.to)
                    && kind.is_none_or(|kind| kind == message.kind)
            }
        }
    }
}

/// As in scripts. [`Which::ALL`] shows as `*->*`.
impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let end = |node: Option<NodeId>| node.map_or("*".into(), |node| node.0.to_string());
        match *self {
            Self::Id(id) => id.fmt(f),
            Self::Matching { from: None, to: None, kind: Some(kind) } => kind.fmt(f),
            Self::Matching { from, to, kind: None } => write!(f, "{}->{}", end(from), end(to)),
            Self::Matching { from, to, kind: Some(kind) } => write!(f, "{}->{} {kind}", end(from), end(to)),
        }
    }
}
