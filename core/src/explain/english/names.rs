//! What kinds of message and a node's variables are called, in plain words and in the paper's Figure 2.
//! No sentence spells these names itself.

use crate::model::{MessageKind, Names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub plain: &'static str,
    pub paper: &'static str,
}

pub const COMMIT_INDEX: Variable = Variable { plain: "commit index", paper: "commitIndex" };
/// To come before a number, where the sentence already says that the leader sends from there.
pub const NEXT_INDEX: Variable = Variable { plain: "index", paper: "nextIndex" };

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

    pub fn name(self, names: Names) -> &'static str {
        let is_paper = names == Names::Paper;
        let (one, many) = match (self.kind, self.reject) {
            (MessageKind::Append, _) if is_paper => ("AppendEntries", "AppendEntries"),
            (MessageKind::AppendReply, false) if is_paper => ("AppendEntries reply", "AppendEntries replies"),
            (MessageKind::Vote, _) if is_paper => ("RequestVote", "RequestVotes"),
            (MessageKind::Snapshot, _) if is_paper => ("InstallSnapshot", "InstallSnapshots"),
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
