//! Tells whether a state has been seen. Message ids and timers are left out, and so are the nodes'
//! names, unless the predicate tells nodes apart.

use super::predicate::Predicate;
use crate::model::{InFlight, NodeId, NodeView, Pace, PerNode, View};
use crate::timeline::Timeline;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Moves reach no further back into a log, or into the operations.
const REACH: usize = 16;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The same in any order.
fn of_set(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

pub fn fingerprint(timeline: &Timeline, predicate: &dyn Predicate, keeps_names: bool) -> u64 {
    let (view, past) = (timeline.view(), timeline.past());
    // Each node's stand-in for a name is what it is like.
    let mut names = PerNode::<u64>::default();
    for node in &view.nodes {
        let is_like_the_rest = node.membership.voters == view.nodes_where(|_| true) && !node.membership.is_joint();
        names[node.id.slot()] =
            hash((by_itself(node), (keeps_names || !is_like_the_rest).then_some((node.id, node.membership))));
    }
    let name = |node: NodeId| names[node.slot()];
    let in_flight = |InFlight { message, held, .. }: &InFlight| {
        hash((
            name(message.from),
            name(message.to),
            message.kind as u8,
            message.term,
            message.index,
            message.reject,
            held,
        ))
    };
    let mut hasher = DefaultHasher::new();
    of_set(view.nodes.iter().map(|node| among_others(&view, node, name))).hash(&mut hasher);
    of_set(view.messages.iter().map(in_flight)).hash(&mut hasher);
    past.last_committed().map(|entry| entry.position()).hash(&mut hasher);
    // A term can be won again only while some node has yet to pass it.
    let lowest = view.nodes.iter().map(|node| node.saved.term).min().unwrap_or(0);
    past.elections_after(lowest).for_each(|(winner, _)| name(winner).hash(&mut hasher));
    for record in past.operations().iter().rev().take(REACH) {
        let asked = past.tries(record).last().and_then(|(_, node)| node).filter(|_| past.ending(record).is_none());
        (&record.request.verb, past.ending(record).map(|(_, ending)| ending), asked.map(name)).hash(&mut hasher);
    }
    predicate.hash_readings(timeline, &mut hasher);
    hasher.finish()
}

fn by_itself(node: &NodeView) -> u64 {
    let entries = node.log.entries.iter().rev().take(REACH);
    let log = of_set(entries.map(|entry| hash((entry.position(), entry.proposal().is_some()))));
    let faults =
        (node.broken, node.disk_pace == Pace::INSTANT, node.apply_pace == Pace::INSTANT, node.frozen.is_some());
    let disk = (node.saved.term, node.saved.log.last(), node.log.snapshot.last);
    hash((node.status as u8, node.role as u8, node.term, node.commit, node.applied, log, disk, faults))
}

/// Every move that needs a link sets the links first, so they count only while something is in flight.
fn among_others(view: &View, node: &NodeView, name: impl Fn(NodeId) -> u64 + Copy) -> u64 {
    let progress = of_set(node.progress.iter().map(|peer| hash((name(peer.node), peer.matched, peer.state as u8))));
    let cuts = of_set(view.cuts[node.id.slot()].iter().filter(|_| !view.messages.is_empty()).map(name));
    hash((name(node.id), [node.vote, node.saved.vote, node.leader].map(|other| other.map(name)), progress, cuts))
}
