//! Nothing grows without a bound.

use crate::support::{Cluster, Node, Told, add_one, finish, founding, start};
use raft::eraftpb::MessageType;
use raftlens_host::key_value::{Command, KeyValue, Reply};
use raftlens_host::{Error, Log, Outcome, Session, Settings, Store};

#[test]
fn a_leader_that_cannot_commit_stops_taking_entries() {
    let mut cluster = Cluster::with(&[1, 2], &founding(&[1, 2]), |_| {});
    let value = "v".repeat(60_000);
    let error = cluster.call(1, |node| {
        let error = (0..1000).find_map(|_| node.propose(Command::set("x", &value), None).err());
        // The test needs none of this on the disk.
        finish(node);
        error
    });
    assert!(matches!(error, Some(Error::Raft(raft::Error::ProposalDropped))), "{error:?}");
    assert!(cluster.node(1).log().entries.len() < 300);
}

#[test]
fn a_command_that_is_too_large_is_refused() {
    let error = start(1, founding(&[1])).propose(Command::set("x", "v".repeat(70_000)), None).unwrap_err();
    assert_eq!(error.to_string(), "the command has 70008 bytes, and the limit is 65536");
}

#[test]
fn requests_that_get_no_answer_are_limited_and_time_out() {
    let mut cluster = Cluster::with(&[1, 2], &founding(&[1, 2]), |settings| settings.limits.waiting_requests = 2);
    cluster.cut_power(2);
    let waiting = [cluster.call(1, Node::read), cluster.call(1, Node::open_session)].map(Result::unwrap);
    assert!(matches!(cluster.call(1, Node::read), Err(Error::TooManyRequests)));
    cluster.run(20);
    assert!(cluster.wire.told.is_empty());
    cluster.run(1);
    assert_eq!(waiting.map(|id| &cluster.wire.told[&id]), [&Told::TimedOut; 2]);
    cluster.call(1, Node::read).unwrap();
}

#[test]
fn a_session_runs_each_command_once_and_none_that_is_overtaken() {
    let mut cluster = Cluster::new(&[1]);
    let first = cluster.open_session();
    let second = Session { sequence: 1, ..first };
    let outcomes = [first, first, second, first].map(|session| cluster.write(add_one("x"), Some(session)));
    let [one, two] = [1, 2].map(Reply::Sum);
    assert_eq!(outcomes, [Outcome::Ran(one.clone()), Outcome::Repeated(one), Outcome::Ran(two), Outcome::Superseded]);
}

#[test]
fn the_session_that_was_used_longest_ago_is_forgotten_and_cannot_run_a_retry() {
    let mut store = Store::<KeyValue>::founding(vec![1]);
    store.sessions.capacity = 2;
    let mut cluster =
        Cluster::with(&[1], &Log::founding(&store), |settings| settings.limits.entries_between_snapshots = 1);
    let [busy, idle, new] = [(); 3].map(|()| cluster.open_session());
    let busy_again = Session { sequence: 1, ..busy };
    for (sum, session) in (1..).zip([busy, idle, busy_again, new]) {
        assert_eq!(cluster.write(add_one("x"), Some(session)), Outcome::Ran(Reply::Sum(sum)));
    }
    cluster.restart(1);
    cluster.run(20);
    assert_eq!(cluster.write(add_one("x"), Some(idle)), Outcome::SessionExpired);
    assert_eq!(cluster.write(add_one("x"), Some(busy_again)), Outcome::Repeated(Reply::Sum(3)));
    let newest = cluster.open_session();
    assert_eq!(cluster.write(add_one("x"), Some(newest)), Outcome::Ran(Reply::Sum(5)));
}

#[test]
fn a_follower_that_is_a_little_behind_a_compaction_gets_entries() {
    fn compact_often(settings: &mut Settings) {
        (settings.limits.entries_between_snapshots, settings.limits.entries_kept) = (2, 5);
    }
    for (missed, needs_snapshot) in [(4, false), (8, true)] {
        let mut cluster = Cluster::with(&[1, 2, 3], &founding(&[1, 2, 3]), compact_often);
        cluster.cut_power(3);
        (0..missed).for_each(|_| drop(cluster.write(add_one("x"), None)));
        assert!(cluster.node(1).log().snapshot_index() > missed && cluster.node(1).log().entries.len() < 8);
        cluster.start(3);
        cluster.call(1, Node::tick);
        let snapshots = cluster.settle_except(|message| message.msg_type == MessageType::MsgSnapshot);
        assert_eq!(!snapshots.is_empty(), needs_snapshot);
        // The snapshot is lost, and the leader sends another.
        cluster.run(3);
        assert_eq!(cluster.node(3).store().machine, cluster.node(1).store().machine);
    }
}
