//! Translates between the types of the crate and the host, and the model's plain ones.

use crate::model::{
    ChangeKind, ConfChange, Index, KeyRequest, Log, Membership, Message, MessageId, MessageKind, NodeId, NodeSet,
    Operation, Position, Progress, ProgressState, Role, Snapshot, Term, Transition, Verb,
};
use raft::StateRole;
use raft::eraftpb::{self as pb, MessageType};
use raftlens_host::key_value::{Change, Command, KeyValue};
use raftlens_host::{RequestId, Session};
use std::rc::Rc;

pub type Store = raftlens_host::Store<KeyValue>;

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
        state: match progress.state {
            raft::ProgressState::Probe => ProgressState::Probe,
            raft::ProgressState::Replicate => ProgressState::Replicate,
            raft::ProgressState::Snapshot => ProgressState::Snapshot,
        },
        matched: progress.matched as Index,
        next: progress.next_idx as Index,
        paused: progress.is_paused(),
    }
}

pub fn membership(state: &pb::ConfState) -> Membership {
    let set = |ids: &[u64]| ids.iter().filter_map(|&id| node(id)).collect();
    Membership {
        voters: set(&state.voters),
        outgoing: set(&state.voters_outgoing),
        learners: set(&state.learners),
        learners_next: set(&state.learners_next),
        auto_leave: state.auto_leave,
    }
}

#[allow(clippy::needless_update, reason = "one of the crate's two codecs adds fields of its own")]
pub fn conf_state(membership: &Membership) -> pb::ConfState {
    let ids = |set: NodeSet| set.iter().map(raft_id).collect();
    pb::ConfState {
        voters: ids(membership.voters),
        voters_outgoing: ids(membership.outgoing),
        learners: ids(membership.learners),
        learners_next: ids(membership.learners_next),
        auto_leave: membership.auto_leave,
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
            let mut single = pb::ConfChangeSingle { node_id: raft_id(node), ..Default::default() };
            single.set_change_type(change_type);
            wire.changes.push(single);
        }
    }
    wire.set_transition(match change.transition {
        Transition::Auto => pb::ConfChangeTransition::Auto,
        Transition::Implicit => pb::ConfChangeTransition::Implicit,
        Transition::Explicit => pb::ConfChangeTransition::Explicit,
    });
    wire
}

pub fn command(request: &KeyRequest) -> Command {
    let change = match request.verb.clone() {
        Verb::Set(value) => Change::Set(value),
        Verb::SetIf { value, expected } => Change::SetIf { value, expected },
        Verb::Add(amount) => Change::Add(amount),
        Verb::Get { .. } => unreachable!("a read goes in no entry"),
    };
    Command { key: request.key.clone(), change }
}

pub fn session(operation: &Operation) -> Option<Session> {
    let session = Session { client: operation.client.0.into(), sequence: operation.id.into() };
    operation.settings.session.then_some(session)
}

/// Proposals and reads are numbered apart, as the host keeps them apart.
pub fn request_id(id: u32) -> RequestId {
    RequestId(id.into())
}

pub fn store_in(snapshot: &pb::Snapshot) -> Store {
    Store::from_snapshot(snapshot).expect("every snapshot was encoded by a host")
}

/// Describes a snapshot of `store`, which was reached by applying `log`.
pub fn snapshot(store: &Store, log: &Log) -> Snapshot {
    let last = Position { index: store.applied as Index, term: store.applied_term as Term };
    let covered = log.keys_up_to(last.index).collect();
    Snapshot {
        last,
        membership: membership(&store.membership),
        store: store.machine.values.clone(),
        covered: Rc::new(covered),
    }
}

fn kind(wire: MessageType) -> MessageKind {
    match wire {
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
        | MessageType::MsgCheckQuorum => unreachable!("{wire:?} never leaves a node"),
    }
}

/// The message has no id yet.
pub fn message(from: NodeId, wire: &pb::Message) -> Message {
    let kind = kind(wire.get_msg_type());
    let (index, log_term) = match wire.snapshot.as_ref() {
        Some(snapshot) => (snapshot.get_metadata().index, snapshot.get_metadata().term),
        None => (wire.index, wire.log_term),
    };
    Message {
        id: MessageId(0),
        from,
        to: NodeId(wire.to as u8),
        kind,
        reject: wire.reject,
        term: wire.term as Term,
        index: index as Index,
        log_term: log_term as Term,
        commit: wire.commit as Index,
        reject_hint: wire.reject_hint as Index,
        entry_count: if kind == MessageKind::Append { wire.entries.len() as u32 } else { 0 },
    }
}
