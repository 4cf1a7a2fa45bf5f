//! What a node keeps back, and until when.

use crate::support::{Node, append, change, entry, finish, founding, logger, snapshot_message, start};
use protobuf::Message as _;
use raft::eraftpb::{ConfChangeType, Entry, EntryType, Message, MessageType};
use raftlens_host::key_value::{Command, KeyValue};
use raftlens_host::{Error, Settings, StateMachine, Store};

fn follower() -> Node {
    start(2, founding(&[1, 2, 3]))
}

/// From a leader of `term`: one entry at index 2, made in `entry_term`.
fn write_of(term: u64, entry_term: u64, commit: u64) -> Message {
    append(term, entry(2, entry_term, Command::set("x", entry_term.to_string())), commit)
}

/// Steps the message, and returns the number of the batch that follows.
fn receive(node: &mut Node, message: Message) -> u64 {
    node.step(message).unwrap();
    let batch = node.take_ready().unwrap();
    assert_eq!(batch.messages, []);
    batch.number
}

fn kinds(messages: &[Message]) -> Vec<MessageType> {
    messages.iter().map(|message| message.msg_type).collect()
}

#[test]
fn a_repeated_acknowledgement_waits_for_the_first_ones_write() {
    let mut node = follower();
    let first = receive(&mut node, write_of(2, 2, 1));
    receive(&mut node, write_of(2, 2, 1));
    assert_eq!(kinds(&node.synced(first).unwrap()), [MessageType::MsgAppendResponse; 2]);
}

#[test]
fn a_sole_voter_sends_nothing_until_its_term_is_synced() {
    let mut node = start(1, founding(&[1]));
    node.campaign().unwrap();
    finish(&mut node);
    node.propose_change(change(ConfChangeType::AddLearnerNode, 2)).unwrap();
    finish(&mut node);

    let mut node = start(1, node.log().clone());
    finish(&mut node);
    node.campaign().unwrap();
    node.propose(Command::set("x", "1"), None).unwrap();
    let batch = node.take_ready().unwrap();
    assert_eq!(batch.messages, []);
    assert_eq!(kinds(&node.synced(batch.number).unwrap()), [MessageType::MsgAppend]);
}

#[test]
fn an_entry_that_is_replaced_and_put_back_is_applied_only_once_the_disk_has_caught_up() {
    let mut node = follower();
    let stored = receive(&mut node, write_of(2, 2, 1));
    let replaced = receive(&mut node, write_of(3, 3, 1));
    let put_back = receive(&mut node, write_of(4, 2, 2));
    for number in [stored, replaced] {
        node.synced(number).unwrap();
        node.take_ready();
        assert_eq!(node.backlog().unapplied.len(), 1, "the crate has handed it over");
        assert_eq!(node.next_committed(), None);
    }
    node.synced(put_back).unwrap();
    assert_eq!(node.next_committed().map(|entry| entry.term), Some(2));
}

#[test]
fn a_snapshot_reaches_the_store_once_it_is_synced() {
    let mut node = follower();
    let mut sent = Store { applied: 9, applied_term: 2, ..node.store().clone() };
    sent.machine.apply(Command::set("x", "1"));
    let number = receive(&mut node, snapshot_message(&sent));
    assert!(node.is_restoring() && node.store().machine.get("x").is_none());
    node.synced(number).unwrap();
    assert!(!node.is_restoring());
    assert_eq!(node.store(), &sent);
}

#[test]
fn a_restart_raises_the_commit_index_to_the_store() {
    let mut node = follower();
    node.step(write_of(2, 2, 2)).unwrap();
    finish(&mut node);
    let mut log = node.log().clone();
    log.hard_state.commit = 1;
    let restart = |log| Node::start_with_store(Settings::new(2), log, node.store().clone(), &logger());
    assert_eq!(restart(log).unwrap().raft().raft_log.committed, 2);
    assert!(matches!(restart(founding(&[1, 2, 3])), Err(Error::LostEntries)));
}

#[test]
fn bytes_that_are_no_command_are_an_error_and_leave_the_store_alone() {
    let mut store = Store::<KeyValue>::default();
    let result = store.apply(&Entry { index: 2, data: b"x=1".to_vec().into(), ..Entry::default() });
    assert!(matches!(result, Err(Error::UnreadableEntry(2))));
    assert_eq!(store, Store::default());
}

#[test]
fn a_membership_change_waits_until_its_commit_is_synced() {
    let data = change(ConfChangeType::RemoveNode, 3).write_to_bytes().unwrap().into();
    let removal = Entry { index: 2, term: 2, entry_type: EntryType::EntryConfChangeV2, data, ..Entry::default() };
    let mut node = follower();
    node.step(append(2, removal.clone(), 1)).unwrap();
    finish(&mut node);
    let commit = receive(&mut node, append(2, removal.clone(), 2));
    assert_eq!(node.next_committed(), None);
    node.synced(commit).unwrap();
    assert_eq!(node.next_committed(), Some(removal));
}
