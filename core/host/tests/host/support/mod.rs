mod cluster;
mod drive;

pub use cluster::{Cluster, Told};

use raft::eraftpb::{ConfChangeType, ConfChangeV2, Entry, Message, MessageType};
use raftlens_host::key_value::{Change, Command, KeyValue};
use raftlens_host::{Log, Settings, Store};
use std::path::PathBuf;

pub type Node = raftlens_host::Node<KeyValue>;

pub fn logger() -> slog::Logger {
    slog::Logger::root(slog::Discard, slog::o!())
}

pub fn founding(voters: &[u64]) -> Log {
    Log::founding(&Store::<KeyValue>::founding(voters.to_vec()))
}

pub fn start(id: u64, log: Log) -> Node {
    Node::start(Settings::new(id), log, &logger()).unwrap()
}

/// Runs every phase with an instant disk, and drops the messages.
pub fn finish(node: &mut Node) {
    while let Some(batch) = node.take_ready() {
        node.synced(batch.number).unwrap();
        while let Some(entry) = node.next_committed() {
            drop(node.apply(&entry).unwrap());
        }
    }
}

/// An entry with the bytes that a leader gives to `command`.
pub fn entry(index: u64, term: u64, command: Command) -> Entry {
    let mut leader = start(1, founding(&[1]));
    leader.campaign().unwrap();
    leader.propose(command, None).unwrap();
    let data = leader.take_ready().unwrap().write.entries[1].data.clone();
    Entry { index, term, data, ..Entry::default() }
}

/// From node 1 to node 2: `entry`, to follow the founding snapshot.
pub fn append(term: u64, entry: Entry, commit: u64) -> Message {
    let (msg_type, entries) = (MessageType::MsgAppend, vec![entry].into());
    Message { msg_type, from: 1, to: 2, term, index: 1, log_term: 1, commit, entries, ..Message::default() }
}

/// From node 1 to node 2, in term 2.
pub fn snapshot_message(store: &Store<KeyValue>) -> Message {
    let mut message = Message { msg_type: MessageType::MsgSnapshot, from: 1, to: 2, term: 2, ..Message::default() };
    message.set_snapshot(store.to_snapshot());
    message
}

pub fn change(kind: ConfChangeType, id: u64) -> ConfChangeV2 {
    ConfChangeV2 { changes: vec![raft_proto::new_conf_change_single(id, kind)].into(), ..ConfChangeV2::default() }
}

pub fn add_one(key: &str) -> Command {
    Command { key: key.into(), change: Change::Add(1) }
}

pub fn example(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples").join(name)
}

/// Says how long a random test runs.
pub fn number_from_environment(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}
