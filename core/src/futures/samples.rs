//! Random moments at which to ask about an entry, for the benchmark and the property tests.

use crate::model::*;
use crate::sim::Rng;
use crate::timeline::Timeline;
use std::rc::Rc;

/// Seeded random runs with every fault but wipes, each with an uncommitted entry that some node holds.
/// A larger count gives the same samples first.
pub fn samples(count: usize) -> impl Iterator<Item = (Timeline, Rc<Entry>)> {
    (0..).filter_map(sample).take(count)
}

fn sample(seed: u64) -> Option<(Timeline, Rc<Entry>)> {
    let rng = &mut Rng::new(seed, 0);
    let mut run = Timeline::new(Settings {
        size: 3 + rng.below(5) as u8,
        seed,
        election_tick: 5 + rng.below(8),
        heartbeat_tick: 1 + rng.below(4),
        pre_vote: rng.percent(50),
        check_quorum: rng.percent(50),
        batching: rng.percent(50),
        snapshots: SnapshotSource::ALL[rng.below(2) as usize],
        max_learners: 1,
    });
    for _ in 0..10 + rng.below(70) {
        disturb(&mut run, rng);
    }
    let past = run.past();
    let undecided = || past.entries().iter().filter(|record| past.fate(&record.entry) == Fate::Uncommitted);
    let entry = undecided().nth(rng.below(undecided().count() as u32) as usize)?.entry.clone();
    Some((run, entry))
}

/// Plays one random command, or a few that belong together. Those that make no sense are skipped.
fn disturb(run: &mut Timeline, rng: &mut Rng) {
    let view = run.view();
    let all = view.nodes_where(|_| true);
    let mut pick = |nodes: NodeSet| nodes.iter().nth(rng.below(nodes.len() as u32) as usize);
    let node = pick(all).unwrap_or(NodeId(1));
    let leader = pick(view.nodes_where(|node| node.role == Role::Leader));
    // There is room for two newcomers, up to seven nodes in all.
    let other = pick((1..=(view.settings.size + 2).min(7)).map(NodeId).collect()).unwrap_or(node);
    let some: NodeSet = all.iter().filter(|_| rng.percent(50)).collect::<NodeSet>() | node.into();
    let flight = view.messages.get(rng.below(view.messages.len() as u32) as usize);
    let message = flight.map_or(Which::ALL, |flight| Which::Id(flight.message.id));
    let link = |from, to| Which::Matching { from, to, kind: None };
    let target = leader.unwrap_or(node);
    let mut play = |action| drop(run.apply(action));
    match rng.below(if leader.is_some() { 40 } else { 52 }) {
        0..=6 => play(Action::Propose(target, Write { key: "x".into(), value: rng.below(1000).to_string().into() })),
        7..=9 => play(Action::Deliver(Which::ALL)),
        10 => play(Action::Deliver(message)),
        11 | 12 => play(Action::Deliver(link(None, Some(node)))),
        13 | 14 => play(Action::Run(1 + rng.below(12))),
        15 => play(Action::Settle(None)),
        16 => play(Action::Tick { count: 1 + rng.below(12), on: Some(some) }),
        17 => play(Action::Drop(if rng.percent(50) { message } else { link(Some(target), None) })),
        18 => play(Action::Duplicate(message)),
        19 => play(if rng.percent(70) { Action::Hold(message) } else { Action::Release(Which::ALL) }),
        20 if some != all => play(Action::Partition(vec![some, all - some])),
        21 if node != target => play(Action::Cut { from: target, to: node }),
        20..=22 => play(Action::Isolate(target)),
        23 | 24 => play(Action::Heal),
        25 => play(Action::Crash(if rng.percent(50) { target } else { node }.into())),
        26 => play(Action::Reject(some, if rng.percent(50) { Rejecting::Storing } else { Rejecting::Discarding })),
        27 | 28 => play(Action::Accept(all)),
        29 => some.iter().for_each(|node| play(Action::Compact(node.into()))),
        30 => play(Action::Transfer { from: target, to: node }),
        31..=33 => {
            let mut kind = || ChangeKind::ALL[rng.below(3) as usize];
            let mut changes = vec![(kind(), other.into()), (kind(), node.into())];
            changes.truncate(if node != other && rng.percent(40) { 2 } else { 1 });
            if view.node(target).is_some_and(|node| node.config.is_joint()) && rng.percent(70) {
                changes.clear();
            }
            let explicit = !changes.is_empty() && rng.percent(25);
            play(Action::Conf(target, ConfChange { changes, explicit }));
            if rng.percent(80) {
                play(Action::Start(other.into()));
            }
        }
        34 | 35 | 40..=42 => view.nodes_where(|node| !node.is_up()).iter().for_each(|node| {
            play(Action::Restart(node.into()));
        }),
        43 => play(Action::Heal),
        // An election, cut short anywhere from the first request to the first commit.
        _ => {
            play(Action::Campaign(node));
            (0..rng.below(8)).for_each(|_| play(Action::Deliver(Which::ALL)));
        }
    }
}
