//! Translates between the crate's protobuf types and the model's plain ones.

use crate::model::*;
use protobuf::Message as _;
use raft::eraftpb::{self as pb, MessageType};
use raft::{ProgressState, StateRole};

/// The crate uses 0 for "no node".
pub fn node(id: u64) -> Option<NodeId> {
    (id != raft::INVALID_ID).then_some(NodeId(id as u8))
}

pub fn raft_id(node: NodeId) -> u64 {
    node.0.into()
}

pub fn role(state: StateRole) -> Role {
    match state {
        StateRole::Follower => Role::Follower,
        StateRole::PreCandidate => Role::PreCandidate,
        StateRole::Candidate => Role::Candidate,
        StateRole::Leader => Role::Leader,
    }
}

pub fn progress(node: NodeId, progress: &raft::Progress) -> Progress {
    Progress {
        node,
        flow: match progress.state {
            ProgressState::Probe => Flow::Probe,
            ProgressState::Replicate => Flow::Replicate,
            ProgressState::Snapshot => Flow::Snapshot,
        },
        matched: progress.matched as Index,
        next: progress.next_idx as Index,
        paused: progress.is_paused(),
    }
}

pub fn config(state: &pb::ConfState) -> Config {
    let set = |ids: &[u64]| ids.iter().filter_map(|&id| node(id)).collect();
    Config {
        voters: set(&state.voters),
        outgoing: set(&state.voters_outgoing),
        learners: set(&state.learners),
        learners_next: set(&state.learners_next),
        auto_leave: state.auto_leave,
    }
}

pub fn conf_state(config: &Config) -> pb::ConfState {
    let ids = |set: NodeSet| set.iter().map(raft_id).collect();
    pb::ConfState {
        voters: ids(config.voters),
        voters_outgoing: ids(config.outgoing),
        learners: ids(config.learners),
        learners_next: ids(config.learners_next),
        auto_leave: config.auto_leave,
        ..Default::default()
    }
}

pub fn conf_change(change: &ConfChange) -> pb::ConfChangeV2 {
    let mut wire = pb::ConfChangeV2::default();
    for &(kind, nodes) in &change.changes {
        let change_type = match kind {
            ChangeKind::AddVoter => pb::ConfChangeType::AddNode,
            ChangeKind::AddLearner => pb::ConfChangeType::AddLearnerNode,
            ChangeKind::Remove => pb::ConfChangeType::RemoveNode,
        };
        for node in nodes.iter() {
            wire.changes.push(pb::ConfChangeSingle { change_type, node_id: raft_id(node), ..Default::default() });
        }
    }
    if change.explicit {
        wire.transition = pb::ConfChangeTransition::Explicit;
    }
    wire
}

pub fn write_bytes(write: &Write) -> Vec<u8> {
    [write.key.as_bytes(), b"=", write.value.as_bytes()].concat()
}

pub fn entry(entry: &Entry) -> pb::Entry {
    let mut wire = pb::Entry { index: entry.index.into(), term: entry.term.into(), ..Default::default() };
    match entry.effect() {
        None => {}
        Some(Request::Write(write)) => wire.data = write_bytes(write).into(),
        Some(Request::Conf(change)) => {
            wire.entry_type = pb::EntryType::EntryConfChangeV2;
            wire.data = conf_change(change).write_to_bytes().unwrap_or_default().into();
        }
    }
    wire
}

/// Only the metadata. The store travels beside the message, as its cargo.
pub fn snapshot(snapshot: &Snapshot) -> pb::Snapshot {
    let mut wire = pb::Snapshot::default();
    let metadata = wire.mut_metadata();
    metadata.index = snapshot.last.index.into();
    metadata.term = snapshot.last.term.into();
    metadata.set_conf_state(conf_state(&snapshot.config));
    wire
}

/// None for the types that never leave a node.
fn kind(wire: MessageType) -> Option<MessageKind> {
    Some(match wire {
        MessageType::MsgAppend => MessageKind::Append,
        MessageType::MsgAppendResponse => MessageKind::AppendReply,
        MessageType::MsgHeartbeat => MessageKind::Heartbeat,
        MessageType::MsgHeartbeatResponse => MessageKind::HeartbeatReply,
        MessageType::MsgRequestVote => MessageKind::Vote,
        MessageType::MsgRequestVoteResponse => MessageKind::VoteReply,
        MessageType::MsgRequestPreVote => MessageKind::PreVote,
        MessageType::MsgRequestPreVoteResponse => MessageKind::PreVoteReply,
        MessageType::MsgSnapshot => MessageKind::Snapshot,
        MessageType::MsgPropose => MessageKind::Propose,
        MessageType::MsgTimeoutNow => MessageKind::TimeoutNow,
        MessageType::MsgTransferLeader => MessageKind::TransferLeader,
        MessageType::MsgReadIndex => MessageKind::ReadIndex,
        MessageType::MsgReadIndexResp => MessageKind::ReadIndexReply,
        MessageType::MsgHup
        | MessageType::MsgBeat
        | MessageType::MsgUnreachable
        | MessageType::MsgSnapStatus
        | MessageType::MsgCheckQuorum => return None,
    })
}

pub fn message(id: MessageId, from: NodeId, wire: &pb::Message) -> Option<Message> {
    let kind = kind(wire.msg_type)?;
    let (index, log_term) = match wire.snapshot.as_ref() {
        Some(snapshot) => (snapshot.get_metadata().index, snapshot.get_metadata().term),
        None => (wire.index, wire.log_term),
    };
    Some(Message {
        id,
        from,
        to: node(wire.to)?,
        kind,
        reject: wire.reject,
        term: wire.term as Term,
        index: index as Index,
        log_term: log_term as Term,
        commit: wire.commit as Index,
        reject_hint: wire.reject_hint as Index,
        entry_count: if kind == MessageKind::Append { wire.entries.len() as u32 } else { 0 },
    })
}
