use super::{Index, Kinds, MessageId, NodeId, Term};
use std::ops::RangeInclusive;
use strum::{Display, IntoStaticStr, VariantArray};

/// Every kind of message that the crate sends over a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray, Kinds)]
#[strum(serialize_all = "kebab-case")]
pub enum MessageKind {
    Append,
    AppendReply,
    Heartbeat,
    HeartbeatReply,
    Vote,
    VoteReply,
    PreVote,
    PreVoteReply,
    Snapshot,
    Propose,
    TimeoutNow,
    TransferLeader,
    ReadIndex,
    ReadIndexReply,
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

    pub fn is_reply(self) -> bool {
        matches!(
            self,
            Self::AppendReply | Self::HeartbeatReply | Self::VoteReply | Self::PreVoteReply | Self::ReadIndexReply
        )
    }

    /// Whether nothing resends it if it is lost.
    pub fn is_sent_once(self) -> bool {
        matches!(self, Self::Propose | Self::ReadIndex | Self::ReadIndexReply | Self::TimeoutNow | Self::TransferLeader)
    }

    pub fn is_heartbeat_traffic(self) -> bool {
        matches!(self, Self::Heartbeat | Self::HeartbeatReply)
    }
}

/// A message's fields, small enough to copy into every event about it.
/// A snapshot's position is in `index` and `log_term`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub struct Message {
    pub id: MessageId,
    /// The node that put it on the wire, even if it only forwarded it.
    pub from: NodeId,
    pub to: NodeId,
    #[kinds]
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
