//! Calls that would lose data, give a wrong answer or panic, if the node passed them straight to the crate.

use crate::support::{
    Cluster, Node, Told, add_one, append, change, entry, finish, founding, logger, snapshot_message, start,
};
use protobuf::Message as _;
use raft::StateRole;
use raft::eraftpb::{ConfChange, ConfChangeType, Entry, EntryType, Message, MessageType};
use raftlens_host::key_value::{Change, Command, KeyValue, Reply};
use raftlens_host::{
    Answer, AnyError, Compaction, Disk, Error, Log, Network, Outcome, RequestId, Settings, StateMachine, Store, Write,
};
use serde::{Deserialize, Serialize};

#[test]
fn an_entry_from_before_a_restart_or_from_another_node_answers_no_new_request() {
    let mut cluster = Cluster::new(&[1, 2, 3]);
    cluster.call(2, |node| node.propose(Command::set("x", "before the restart"), None)).unwrap();
    cluster.call(3, |node| node.propose(Command::set("x", "at another node"), None)).unwrap();
    let old = cluster.settle_except(|_| true);
    cluster.restart(2);
    cluster.run(1);
    let lost = cluster.call(2, |node| node.propose(Command::set("y", "lost"), None)).unwrap();
    cluster.wire.messages = old.into();
    cluster.run(1);
    assert_eq!(cluster.node(2).store().machine.get("x").unwrap(), "at another node");
    assert_eq!(cluster.wire.told.get(&lost), None);
}

#[test]
fn a_refusal_reaches_the_client() {
    let mut cluster = Cluster::new(&[1]);
    let lock =
        |owner: &str| Command { key: "lock".into(), change: Change::SetIf { value: owner.into(), expected: None } };
    assert_eq!(cluster.write(lock("a"), None), Outcome::Ran(Reply::Done));
    assert_eq!(cluster.write(lock("b"), None), Outcome::Ran(Reply::Refused(Some("a".into()))));
    let told = cluster.ask(1, |node| node.propose_change(change(ConfChangeType::RemoveNode, 1)));
    assert_eq!(told, Told::Applied(Outcome::MembershipRefused("removed all voters".into())));
}

/// What the replaced leader answers to a read, after a second copy of an old request reaches it.
fn read_after_a_copied_request(step: fn(&mut Node, Message)) -> Option<Told> {
    let mut cluster = Cluster::new(&[1, 2, 3]);
    assert_eq!(cluster.write(Command::set("x", "old"), None), Outcome::Ran(Reply::Done));
    let first = cluster.call(2, Node::read).unwrap();
    let request = cluster.wire.messages.pop_front().unwrap();
    cluster.call(1, |node| step(node, request.clone()));
    let late_reply = cluster.settle_except(|message| message.from == 3).remove(0);
    assert!(matches!(cluster.wire.told[&first], Told::Read(_)));

    let involves_the_old_leader = |message: &Message| message.from == 1 || message.to == 1;
    cluster.call(2, Node::campaign).unwrap();
    cluster.settle_except(involves_the_old_leader);
    let write = cluster.call(2, |node| node.propose(Command::set("x", "new"), None)).unwrap();
    cluster.settle_except(involves_the_old_leader);
    assert_eq!(cluster.wire.told[&write], Told::Applied(Outcome::Ran(Reply::Done)));

    let read = cluster.call(1, Node::read).unwrap();
    cluster.call(1, |node| step(node, request));
    cluster.deliver(late_reply);
    cluster.wire.told.remove(&read)
}

#[test]
fn a_copied_read_request_gives_no_stale_read() {
    let unguarded = read_after_a_copied_request(|node, message| node.unguarded_raw().step(message).unwrap());
    assert!(matches!(unguarded, Some(Told::Read(found)) if found.get("x").unwrap() == "old"));
    assert_eq!(read_after_a_copied_request(|node, message| node.step(message).unwrap()), None);
}

#[test]
fn a_first_version_change_is_applied_and_applied_again_at_a_restart() {
    let removal = ConfChange { change_type: ConfChangeType::RemoveNode, node_id: 3, ..ConfChange::default() };
    let data = removal.write_to_bytes().unwrap().into();
    let mut node = start(2, founding(&[1, 2, 3]));
    let entry = Entry { index: 2, term: 2, entry_type: EntryType::EntryConfChange, data, ..Entry::default() };
    node.step(append(2, entry, 2)).unwrap();
    for _ in 0..2 {
        finish(&mut node);
        assert!(node.store().applied == 2 && !node.store().membership.voters.contains(&3));
        node = start(2, node.log().clone());
    }
}

#[test]
fn a_node_takes_no_input_while_a_snapshot_waits_for_the_disk() {
    let mut node = start(2, founding(&[1, 2, 3]));
    node.step(snapshot_message(&Store { applied: 9, applied_term: 2, ..node.store().clone() })).unwrap();
    let batch = node.take_ready().unwrap();
    (0..100).for_each(|_| node.tick());
    let results = [
        node.step(append(3, Entry::default(), 1)),
        node.campaign(),
        node.propose(add_one("x"), None).map(drop),
        node.read().map(drop),
        node.compact(node.store().to_snapshot()).map(drop),
    ];
    assert!(results.iter().all(|result| matches!(result, Err(Error::Restoring))), "{results:?}");
    node.synced(batch.number).unwrap();
    node.campaign().unwrap();
}

#[test]
fn only_a_voter_can_campaign() {
    let mut with_learner = Store::<KeyValue>::founding(vec![1]);
    with_learner.membership.learners.push(2);
    for log in [Log::default(), founding(&[1]), Log::founding(&with_learner)] {
        assert!(matches!(start(2, log).campaign(), Err(Error::NotAVoter)));
    }
}

#[test]
fn the_only_voter_waits_for_its_disk_before_it_campaigns() {
    // Node 1 has removed itself, and the entry that it sent last is not yet synced.
    let mut node = start(2, founding(&[2]));
    node.step(append(2, entry(2, 2, add_one("x")), 1)).unwrap();
    assert!(matches!(node.campaign(), Err(Error::LogIsUnsynced)));
    let batch = node.take_ready().unwrap();
    let hand_over = Message { msg_type: MessageType::MsgTimeoutNow, from: 1, to: 2, term: 2, ..Message::default() };
    assert!(matches!(node.step(hand_over), Err(Error::LogIsUnsynced)));
    (0..100).for_each(|_| node.tick());
    assert_eq!(node.raft().state, StateRole::Follower);
    node.synced(batch.number).unwrap();
    (0..20).for_each(|_| node.tick());
    assert_eq!(node.raft().state, StateRole::Leader);
}

#[test]
fn a_member_that_comes_back_blank_is_told_to_stop() {
    let heartbeat = Message { msg_type: MessageType::MsgHeartbeat, from: 1, term: 2, commit: 2, ..Message::default() };
    assert!(matches!(start(2, Log::default()).step(heartbeat), Err(Error::LostEntries)));
}

/// Some of its commands, and all of its snapshots, can be encoded and not decoded.
#[derive(Default)]
struct Faulty;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(u8),
}

impl StateMachine for Faulty {
    type Command = Option<Untagged>;
    type Reply = ();

    fn apply(&mut self, _: Self::Command) {}

    fn snapshot(&self) -> Vec<u8> {
        vec![1]
    }

    fn restore(snapshot: &[u8]) -> Result<Self, AnyError> {
        if snapshot == [0] { Ok(Self) } else { Err("a bug in restore".into()) }
    }
}

struct Nobody;

impl<M: StateMachine> Network<M> for Nobody {
    fn send(&mut self, _: Message) -> bool {
        false
    }

    fn answer(&mut self, _: RequestId, _: Answer<'_, M>) {}
}

struct NoCompaction {
    is_full: bool,
}

impl Disk for NoCompaction {
    fn write(&mut self, _: &Write) -> Result<(), AnyError> {
        if self.is_full { Err("no space".into()) } else { Ok(()) }
    }

    fn compact(&mut self, _: &Compaction) -> Result<(), AnyError> {
        panic!("the entries must not be deleted")
    }
}

#[test]
fn what_cannot_be_decoded_never_replaces_or_enters_the_log() {
    let (mut settings, store) = (Settings::new(1), Store::<Faulty>::founding(vec![1]));
    settings.limits.entries_between_snapshots = 1;
    let mut node = raftlens_host::Node::start_with_store(settings, Log::founding(&store), store, &logger()).unwrap();
    node.campaign().unwrap();
    assert!(matches!(node.propose(Some(Untagged::Number(1)), None), Err(Error::CommandEncoding(_))));
    let error = node.handle_ready(&mut NoCompaction { is_full: false }, &mut Nobody).unwrap_err();
    assert_eq!(error.to_string(), "a snapshot cannot be restored: a bug in restore");
}

#[test]
fn a_failed_write_never_counts_as_synced() {
    let mut node = start(1, founding(&[1]));
    node.campaign().unwrap();
    assert!(matches!(node.handle_ready(&mut NoCompaction { is_full: true }, &mut Nobody), Err(Error::Disk(_))));
    node.propose(add_one("x"), None).unwrap();
    assert!(matches!(node.handle_ready(&mut NoCompaction { is_full: false }, &mut Nobody), Err(Error::AlreadyFailed)));
}
