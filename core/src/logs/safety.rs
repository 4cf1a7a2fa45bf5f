//! Who could win now, and which entries every future leader will have.
//!
//! An entry is safe if every node that can ever win has it. To be on every node that can win now is not enough:
//! a leader can replace another node's newer entries with one old entry, and so let a third node win.

use super::history::Reign;
use super::slices::end_slice;
use super::tree::{LogEnd, Place, Tree, node_of};
use crate::model::{Index, NodeSet, Position, StatedLog};
use itertools::Itertools;
use std::collections::BTreeSet;

const MOST_STATES: usize = 200_000;
const STATES_IN_A_SLICE: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntrySafety {
    Safe,
    /// These leaders remove it from every log.
    Removable(Vec<Reign>),
    /// The budget has run out.
    Unknown,
}

/// For each node, the nodes whose logs are not more up to date than its own.
pub fn supporters(logs: &[StatedLog]) -> Vec<NodeSet> {
    let rank = |log: &StatedLog| (log.terms().last().copied(), log.terms().len());
    let of = |candidate| logs.iter().positions(|voter| rank(voter) <= rank(candidate)).map(node_of).collect();
    logs.iter().map(of).collect()
}

pub fn electable(logs: &[StatedLog]) -> NodeSet {
    supporters(logs).iter().positions(|voters| 2 * voters.len() > logs.len()).map(node_of).collect()
}

/// The logs at one moment, and how they came from an earlier moment.
struct Situation {
    ends: Vec<LogEnd>,
    /// The earlier situation, its leader, and the node whose log that leader changed.
    cause: Option<(usize, usize, usize)>,
}

/// Every stated entry, by index and then term. The logs must have no flaw.
pub async fn safety(logs: &[StatedLog]) -> Vec<(Position, EntrySafety)> {
    let tree = Tree::of(logs);
    let paths: Vec<_> = (0..tree.entries.len()).map(|place| tree.path_to(Some(place))).collect();
    let path = |end: LogEnd| end.map_or(&[][..], |place| &paths[place]);
    let mut verdicts = vec![EntrySafety::Safe; tree.entries.len()];
    let mut kept: Vec<Place> = (0..tree.entries.len()).collect();
    let mut situations = vec![Situation { ends: tree.ends(), cause: None }];
    let mut seen = BTreeSet::new();
    let mut next = 0;
    while let Some(ends) = situations.get(next).map(|situation| situation.ends.clone()) {
        let rank = |end: &LogEnd| tree.position(*end).rank();
        let least_winning = ends.iter().map(rank).sorted().nth(ends.len() / 2);
        for leader in ends.iter().positions(|end| Some(rank(end)) >= least_winning) {
            let own = path(ends[leader]);
            for lost in kept.extract_if(.., |place| !own.contains(place)) {
                verdicts[lost] = EntrySafety::Removable(removal(&tree, &situations, next, leader));
            }
            for (node, &end) in ends.iter().enumerate() {
                let Some((&first_new, _)) = own.iter().zip(path(end)).find(|(ours, theirs)| ours != theirs) else {
                    continue;
                };
                let mut ends = ends.clone();
                ends[node] = Some(first_new);
                if seen.insert(ends.iter().copied().sorted().collect_vec()) {
                    situations.push(Situation { ends, cause: Some((next, leader, node)) });
                }
            }
        }
        next += 1;
        if kept.last().is_none_or(|&last| is_plainly_safe(&tree, last)) {
            break;
        } else if situations.len() > MOST_STATES {
            let unsure = kept.iter().rev().take_while(|&&place| !is_plainly_safe(&tree, place));
            unsure.for_each(|&place| verdicts[place] = EntrySafety::Unknown);
            break;
        } else if next.is_multiple_of(STATES_IN_A_SLICE) {
            end_slice().await;
        }
    }
    let positions = tree.entries.iter().map(|entry| entry.position);
    positions.zip(verdicts).sorted_by_key(|(position, _)| (position.index, position.term)).collect()
}

/// The nodes without the entry are no majority, and the entry is later than the end of each of their logs.
fn is_plainly_safe(tree: &Tree, place: Place) -> bool {
    let lacking = || tree.paths.iter().filter(|path| !path.contains(&place));
    2 * lacking().count() <= tree.paths.len()
        && lacking().all(|path| tree.position(path.last().copied()).rank() < tree.position(Some(place)).rank())
}

/// The way to a situation, after which `winner` gives its log and one new entry to every node.
fn removal(tree: &Tree, situations: &[Situation], mut nth: usize, winner: usize) -> Vec<Reign> {
    let length = |nth: usize, node: usize| -> Index { tree.position(situations[nth].ends[node]).index };
    let others = (0..tree.paths.len()).filter(|&node| node != winner);
    let sends = others.map(|node| (node_of(node), length(nth, winner) + 1)).collect();
    let mut reigns = vec![Reign { term: 0, leader: node_of(winner), adds: 1, sends }];
    while let Some((earlier, leader, node)) = situations[nth].cause {
        let send = (node_of(node), length(nth, node));
        match &mut reigns[0] {
            later if later.leader == node_of(leader) && later.adds == 0 => later.sends.insert(0, send),
            _ => reigns.insert(0, Reign { term: 0, leader: node_of(leader), adds: 0, sends: vec![send] }),
        }
        nth = earlier;
    }
    reigns.into_iter().zip(tree.last_term() + 1..).map(|(reign, term)| Reign { term, ..reign }).collect()
}
