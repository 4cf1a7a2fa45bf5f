//! What nodes and kinds of message are called. No sentence spells these names itself.

use crate::model::{MessageKind, NodeId};

pub fn node(id: NodeId) -> String {
    id.to_string()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindOfMessage {
    pub kind: MessageKind,
    pub reject: bool,
    pub is_plural: bool,
}

pub const APPEND: KindOfMessage = KindOfMessage::of(MessageKind::Append, false);
pub const HEARTBEAT: KindOfMessage = KindOfMessage::of(MessageKind::Heartbeat, false);

impl KindOfMessage {
    pub const fn of(kind: MessageKind, reject: bool) -> Self {
        Self { kind, reject, is_plural: false }
    }

    pub fn name(self) -> &'static str {
        let (one, many) = match (self.kind, self.reject) {
            (MessageKind::Append, _) => ("append", "appends"),
            (MessageKind::AppendReply, true) => ("rejection", "rejections"),
            (MessageKind::AppendReply, false) => ("append reply", "append replies"),
            (MessageKind::Heartbeat, _) => ("heartbeat", "heartbeats"),
            (MessageKind::HeartbeatReply, _) => ("heartbeat reply", "heartbeat replies"),
            (MessageKind::Vote, _) => ("vote request", "vote requests"),
            (MessageKind::PreVote, _) => ("pre-vote request", "pre-vote requests"),
            (MessageKind::VoteReply, false) => ("vote", "votes"),
            (MessageKind::PreVoteReply, false) => ("pre-vote", "pre-votes"),
            (MessageKind::VoteReply | MessageKind::PreVoteReply, true) => ("refusal", "refusals"),
            (MessageKind::Snapshot, _) => ("snapshot", "snapshots"),
            (MessageKind::Propose, _) => ("forwarded proposal", "forwarded proposals"),
            (MessageKind::TimeoutNow, _) => ("timeout-now", "timeout-now messages"),
            (MessageKind::TransferLeader, _) => ("transfer-leader", "transfer-leader messages"),
            (MessageKind::ReadIndex, _) => ("read-index", "read-index messages"),
            (MessageKind::ReadIndexReply, _) => ("read-index-reply", "read-index-reply messages"),
        };
        if self.is_plural { many } else { one }
    }
}
