//! The yardstick: `RawNode`s in the crate's own example loop, with nothing recorded or checked.

use raft::prelude::*;
use raft::storage::MemStorage;
use std::ops::Range;

/// Elects node 1, then writes once and delivers and ticks once, `rounds` times. Returns the messages delivered.
pub fn steady_writes(size: u64, rounds: u32) -> usize {
    let mut nodes = boot(size, Config { election_tick: 10, heartbeat_tick: 3, ..Config::default() });
    let (mut in_flight, mut delivered) = (Vec::new(), 0);
    nodes[0].campaign().unwrap();
    for round in 0..rounds {
        // It is dropped during the election, in the first two rounds.
        let _ = nodes[0].propose(Vec::new(), format!("k{round}=1").into_bytes());
        handle_ready(&mut nodes[0], &mut in_flight);
        delivered += in_flight.len();
        deliver(&mut nodes, &mut in_flight);
        tick(&mut nodes, &mut in_flight);
    }
    assert!(nodes[0].raft.raft_log.committed + 10 > rounds.into());
    delivered
}

/// Elects node 1, which sends a heartbeat and crashes so many ticks later. Returns the ticks until another node leads.
pub fn outage(size: u64, timeouts: Range<usize>, crash_after: u32) -> u32 {
    let (election_tick, heartbeat_tick) = (timeouts.start, timeouts.start / 2);
    let mut nodes =
        boot(size, Config { election_tick, heartbeat_tick, max_election_tick: timeouts.end, ..Config::default() });
    let mut in_flight = Vec::new();
    nodes[0].campaign().unwrap();
    handle_ready(&mut nodes[0], &mut in_flight);
    while !in_flight.is_empty() {
        deliver(&mut nodes, &mut in_flight);
    }
    (0..heartbeat_tick).for_each(|_| tick(&mut nodes[..1], &mut in_flight));
    for _ in 0..crash_after {
        deliver(&mut nodes, &mut in_flight);
        tick(&mut nodes, &mut in_flight);
    }
    let survivors = &mut nodes[1..];
    let has_leader = |_: &u32| {
        deliver(survivors, &mut in_flight);
        tick(survivors, &mut in_flight);
        survivors.iter().any(|node| node.raft.state == raft::StateRole::Leader)
    };
    (1..).find(has_leader).unwrap()
}

fn boot(size: u64, config: Config) -> Vec<RawNode<MemStorage>> {
    let logger = slog::Logger::root(slog::Discard, slog::o!());
    let boot = |id| {
        let config = Config { id, max_size_per_msg: raft::NO_LIMIT, ..config.clone() };
        RawNode::new(&config, MemStorage::new_with_conf_state(((1..=size).collect::<Vec<_>>(), [])), &logger).unwrap()
    };
    (1..=size).map(boot).collect()
}

/// A message to a node that is not among `nodes` is lost.
fn deliver(nodes: &mut [RawNode<MemStorage>], in_flight: &mut Vec<Message>) {
    for message in std::mem::take(in_flight) {
        if let Some(node) = nodes.iter_mut().find(|node| node.raft.id == message.to) {
            node.step(message).unwrap();
            handle_ready(node, in_flight);
        }
    }
}

fn tick(nodes: &mut [RawNode<MemStorage>], in_flight: &mut Vec<Message>) {
    for node in nodes {
        node.tick();
        handle_ready(node, in_flight);
    }
}

fn handle_ready(node: &mut RawNode<MemStorage>, in_flight: &mut Vec<Message>) {
    if !node.has_ready() {
        return;
    }
    let mut ready = node.ready();
    in_flight.append(&mut ready.take_messages());
    node.store().wl().append(ready.entries()).unwrap();
    if let Some(hard_state) = ready.hs() {
        node.store().wl().set_hardstate(hard_state.clone());
    }
    in_flight.append(&mut ready.take_persisted_messages());
    in_flight.append(&mut node.advance(ready).take_messages());
    node.advance_apply();
}
