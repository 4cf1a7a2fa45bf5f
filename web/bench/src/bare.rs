//! The yardstick: `RawNode`s in the crate's own example loop, with nothing recorded or checked.

use raft::prelude::*;
use raft::storage::MemStorage;

/// Elects node 1, then writes once and delivers and ticks once, `rounds` times. Returns the messages delivered.
pub fn steady_writes(size: u64, rounds: u32) -> usize {
    let logger = slog::Logger::root(slog::Discard, slog::o!());
    let boot = |id| {
        let config =
            Config { id, election_tick: 10, heartbeat_tick: 3, max_size_per_msg: raft::NO_LIMIT, ..Config::default() };
        RawNode::new(&config, MemStorage::new_with_conf_state(((1..=size).collect::<Vec<_>>(), [])), &logger).unwrap()
    };
    let mut nodes: Vec<_> = (1..=size).map(boot).collect();
    let (mut in_flight, mut delivered) = (Vec::new(), 0);
    nodes[0].campaign().unwrap();
    for round in 0..rounds {
        // It is dropped during the election, in the first two rounds.
        let _ = nodes[0].propose(Vec::new(), format!("k{round}=1").into_bytes());
        handle_ready(&mut nodes[0], &mut in_flight);
        for message in std::mem::take(&mut in_flight) {
            let node = &mut nodes[message.to as usize - 1];
            node.step(message).unwrap();
            handle_ready(node, &mut in_flight);
            delivered += 1;
        }
        for node in &mut nodes {
            node.tick();
            handle_ready(node, &mut in_flight);
        }
    }
    assert!(nodes[0].raft.raft_log.committed + 10 > rounds.into());
    delivered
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
