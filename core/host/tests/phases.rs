//! What a node keeps back, and until when.

use raft::eraftpb::{ConfChangeSingle, ConfChangeType, ConfChangeV2, Entry, Message, MessageType};
use raftlens_host::{Command, Error, Log, Node, RequestId, SnapshotSource, Store};

fn start(id: u64, log: Log, store: Store) -> Node {
    let logger = slog::Logger::root(slog::Discard, slog::o!());
    Node::start(raft::Config::new(id), SnapshotSource::Fresh, log, store, &logger).unwrap()
}

fn follower() -> Node {
    start(2, Log::founding(vec![1, 2, 3]), Store::default())
}

/// From a leader of `term`: one entry at index 2, made in `entry_term`.
fn append(term: u64, entry_term: u64, commit: u64) -> Message {
    let data = Command::set("x", entry_term.to_string()).to_bytes();
    let entries = vec![Entry { index: 2, term: entry_term, data: data.into(), ..Entry::default() }].into();
    let msg_type = MessageType::MsgAppend;
    Message { msg_type, from: 1, to: 2, term, index: 1, log_term: 1, commit, entries, ..Message::default() }
}

/// Steps the message, and returns the number of the batch that follows.
fn receive(node: &mut Node, message: Message) -> u64 {
    node.step(message).unwrap();
    let batch = node.take_ready().unwrap();
    assert_eq!(batch.messages, []);
    batch.number
}

fn finish(node: &mut Node) {
    while let Some(batch) = node.take_ready() {
        node.synced(batch.number).unwrap();
        while let Some(entry) = node.next_committed() {
            node.apply(&entry).unwrap();
        }
    }
}

fn kinds(messages: &[Message]) -> Vec<MessageType> {
    messages.iter().map(|message| message.msg_type).collect()
}

#[test]
fn a_repeated_acknowledgement_waits_for_the_first_ones_write() {
    let mut node = follower();
    let first = receive(&mut node, append(2, 2, 1));
    receive(&mut node, append(2, 2, 1));
    assert_eq!(kinds(&node.synced(first).unwrap()), [MessageType::MsgAppendResponse; 2]);
}

#[test]
fn a_sole_voter_sends_nothing_until_its_term_is_synced() {
    let mut node = start(1, Log::founding(vec![1]), Store::default());
    node.raw.campaign().unwrap();
    finish(&mut node);
    let learner = ConfChangeSingle { change_type: ConfChangeType::AddLearnerNode, node_id: 2, ..Default::default() };
    node.propose_change(RequestId(1), ConfChangeV2 { changes: vec![learner].into(), ..Default::default() }).unwrap();
    finish(&mut node);

    let mut node = start(1, node.log().clone(), node.store().clone());
    node.raw.campaign().unwrap();
    node.propose(RequestId(2), &Command::set("x", "1")).unwrap();
    let batch = node.take_ready().unwrap();
    assert_eq!(batch.messages, []);
    assert_eq!(kinds(&node.synced(batch.number).unwrap()), [MessageType::MsgAppend]);
}

#[test]
fn an_entry_that_is_replaced_and_put_back_is_applied_only_once_the_disk_has_caught_up() {
    let mut node = follower();
    let stored = receive(&mut node, append(2, 2, 1));
    let replaced = receive(&mut node, append(3, 3, 1));
    let put_back = receive(&mut node, append(4, 2, 2));
    for number in [stored, replaced] {
        node.synced(number).unwrap();
        node.take_ready();
        assert_eq!(node.backlog.unapplied.len(), 1, "the crate has handed it over");
        assert_eq!(node.next_committed(), None);
    }
    node.synced(put_back).unwrap();
    assert_eq!(node.next_committed().map(|entry| entry.term), Some(2));
}

#[test]
fn a_snapshot_reaches_the_store_once_it_is_synced() {
    let mut node = follower();
    let values = [("x".into(), "1".into())].into_iter().collect();
    let sent = Store { applied: 9, applied_term: 2, values: std::sync::Arc::new(values), ..node.store().clone() };
    let mut message = Message { msg_type: MessageType::MsgSnapshot, from: 1, to: 2, term: 2, ..Message::default() };
    message.set_snapshot(sent.to_snapshot());
    let number = receive(&mut node, message);
    assert!(node.is_restoring() && node.store().get("x").is_none());
    node.synced(number).unwrap();
    assert!(!node.is_restoring());
    assert_eq!(node.store(), &sent);
}

#[test]
fn a_restart_raises_the_commit_index_to_the_store() {
    let mut node = follower();
    node.step(append(2, 2, 2)).unwrap();
    finish(&mut node);
    let mut log = node.log().clone();
    log.hard_state.commit = 1;
    assert_eq!(start(2, log, node.store().clone()).raw.raft.raft_log.committed, 2);
}

#[test]
fn bytes_that_are_no_command_are_an_error_and_leave_the_store_alone() {
    let mut store = Store::default();
    let result = store.apply(&Entry { index: 2, data: b"x=1".to_vec().into(), ..Entry::default() });
    assert!(matches!(result, Err(Error::Data(_))));
    assert_eq!(store, Store::default());
}
