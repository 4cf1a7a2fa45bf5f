//! A killed process leaves its writes in the operating system's cache. These tests lose them.

use crate::support::{Cluster, Node, Told, add_one, change, founding, number_from_environment};
use raft::eraftpb::ConfChangeType;
use raftlens_host::key_value::Reply;
use raftlens_host::{Log, Outcome, Settings};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use std::collections::BTreeSet;

#[test]
fn an_acknowledged_write_survives_a_cut_of_every_node() {
    let mut cluster = Cluster::new(&[1, 2, 3]);
    assert_eq!(cluster.write(add_one("x"), None), Outcome::Ran(Reply::Sum(1)));
    (1..=3).for_each(|id| cluster.restart(id));
    cluster.call(1, Node::campaign).unwrap();
    cluster.settle();
    assert_eq!(cluster.write(add_one("x"), None), Outcome::Ran(Reply::Sum(2)));
}

#[test]
fn a_vote_survives_a_cut() {
    let mut cluster = Cluster::new(&[1, 2, 3]);
    cluster.call(2, Node::campaign).unwrap();
    cluster.call(3, Node::campaign).unwrap();
    let held = cluster.settle_except(|message| message.from == 3 || message.to == 3 || !message.entries.is_empty());
    cluster.restart(1);
    cluster.wire.messages.extend(held.into_iter().filter(|message| message.from == 3));
    cluster.settle_except(|message| !message.entries.is_empty());
    assert!(cluster.leads(2) && !cluster.leads(3));
}

#[test]
fn a_node_promises_nothing_that_it_failed_to_sync() {
    let mut cluster = Cluster::new(&[1, 2]);
    cluster.fail_at_next_sync(2);
    cluster.call(1, |node| node.propose(add_one("x"), None)).unwrap();
    cluster.settle();
    assert!(!cluster.is_running(2) && cluster.wire.told.is_empty());
}

/// Whether node 1 can be elected after it has removed node 2, node 2 is gone, and the power is cut.
fn survivor_leads(adjust: fn(&mut Settings)) -> bool {
    let mut cluster = Cluster::with(&[1, 2], &founding(&[1, 2]), adjust);
    let told = cluster.ask(1, |node| node.propose_change(change(ConfChangeType::RemoveNode, 2)));
    assert_eq!(told, Told::Applied(Outcome::MembershipChanged));
    cluster.cut_power(2);
    cluster.restart(1);
    cluster.run(40);
    cluster.leads(1)
}

#[test]
fn a_cut_cannot_undo_an_applied_membership_change() {
    assert!(survivor_leads(|_| {}));
    assert!(!survivor_leads(|settings| settings.store_is_synced = true), "the extra sync is what saves it");
}

#[test]
fn no_acknowledged_write_is_lost_when_the_power_fails_at_random() {
    let (mut acknowledged, mut cuts) = (0, 0);
    for seed in 0..number_from_environment("POWER_CUT_RUNS", 4) {
        let mut random = StdRng::seed_from_u64(seed);
        let mut cluster = Cluster::with(&[1, 2, 3], &founding(&[1, 2, 3]), |settings| {
            (settings.limits.entries_between_snapshots, settings.limits.entries_kept) = (5, 2);
        });
        cluster.add_machine(4, &Log::default());
        for _ in 0..600 {
            cuts += usize::from(act_at_random(&mut cluster, &mut random));
        }
        (1..=4).for_each(|id| cluster.restart(id));
        let total = final_total(&mut cluster);
        let sums: Vec<_> = cluster.wire.told.values().filter_map(sum_in).collect();
        assert_eq!(sums.iter().collect::<BTreeSet<_>>().len(), sums.len(), "seed {seed}: a write was lost: {sums:?}");
        assert_eq!(sums.iter().max(), Some(&total), "seed {seed}");
        acknowledged += sums.len();
    }
    assert!(acknowledged > 20 && cuts > 20, "{acknowledged} writes and {cuts} cuts");
}

fn sum_in(told: &Told) -> Option<i64> {
    if let Told::Applied(Outcome::Ran(Reply::Sum(sum))) = told { Some(*sum) } else { None }
}

/// Returns whether a node came back from a power cut.
fn act_at_random(cluster: &mut Cluster, random: &mut StdRng) -> bool {
    let id = random.gen_range(1..=4);
    if !cluster.is_running(id) {
        cluster.start(id);
        return true;
    }
    match random.gen_range(0..100) {
        0 => cluster.fail_at_next_sync(id),
        1 => {
            let before = cluster.node(id).log().clone();
            cluster.restart(id);
            let after = cluster.node(id).log();
            let ballot = |log: &Log| (log.hard_state.term, log.hard_state.vote);
            assert_eq!(
                (ballot(after), &after.snapshot, &after.entries),
                (ballot(&before), &before.snapshot, &before.entries)
            );
            return true;
        }
        2..4 => {
            let kind = if random.r#gen() { ConfChangeType::AddLearnerNode } else { ConfChangeType::AddNode };
            drop(cluster.call(id, |node| node.propose_change(change(kind, 4))));
        }
        4 => drop(cluster.call(id, Node::campaign)),
        5..8 => drop(cluster.wire.messages.pop_front()),
        8..22 => drop(cluster.call(id, |node| node.propose(add_one("x"), None))),
        22..45 => cluster.call(id, Node::tick),
        _ => {
            for _ in 0..cluster.wire.messages.len().min(4) {
                let nth = random.gen_range(0..cluster.wire.messages.len().min(3));
                let message = cluster.wire.messages.remove(nth).unwrap();
                cluster.deliver(message);
            }
        }
    }
    false
}

/// The sum that one more write gets.
fn final_total(cluster: &mut Cluster) -> i64 {
    for _ in 0..100 {
        cluster.run(5);
        if let Ok(id) = cluster.call(1, |node| node.propose(add_one("x"), None)) {
            cluster.settle();
            if let Some(total) = cluster.wire.told.get(&id).and_then(sum_in) {
                return total;
            }
        }
    }
    panic!("the cluster takes no more writes")
}

#[test]
fn overwritten_entries_do_not_come_back() {
    let mut cluster = Cluster::new(&[1, 2, 3]);
    (0..3).for_each(|_| drop(cluster.call(1, |node| node.propose(add_one("x"), None))));
    cluster.wire.messages.clear();
    cluster.call(2, Node::campaign).unwrap();
    cluster.settle();
    cluster.restart(1);
    assert_eq!(cluster.node(1).log().entries, cluster.node(2).log().entries);
}
