//! The solver assumes that no history needs an entry which leaves no trace. This search assumes no such thing.

use crate::support::cases;
use itertools::Itertools;
use raftlens::logs::are_possible;
use raftlens::model::StatedLog;
use std::collections::HashSet;

/// A log's terms, one in each four bits from the lowest.
type Packed = u32;

fn length(log: Packed) -> u32 {
    (32 - log.leading_zeros()).div_ceil(4)
}

fn prefix(log: Packed, length: u32) -> Packed {
    log & ((1 << (4 * length)) - 1)
}

fn terms(log: Packed) -> Vec<u32> {
    (0..length(log)).map(|nth| log >> (4 * nth) & 15).collect()
}

fn rank(log: Packed) -> (u32, u32) {
    (log >> (4 * length(log).saturating_sub(1)), length(log))
}

/// Every set of logs that Figure 2 can make within these bounds. Each set is sorted.
fn reachable(nodes: usize, last_term: u32, longest: u32) -> HashSet<Vec<Packed>> {
    let mut reached = HashSet::from([vec![0; nodes]]);
    for term in 1..=last_term {
        // A leader's log, and the other nodes' logs.
        let mut reigns = HashSet::new();
        for logs in &reached {
            for (nth, &own) in logs.iter().enumerate() {
                if 2 * logs.iter().filter(|&&voter| rank(voter) <= rank(own)).count() > nodes {
                    let grown = std::iter::successors(Some(own), |&log| Some(log | term << (4 * length(log))));
                    let others = [&logs[..nth], &logs[nth + 1..]].concat();
                    reigns.extend(grown.take((longest + 1 - length(own)) as usize).map(|log| (log, others.clone())));
                }
            }
        }
        let mut waiting = reigns.iter().cloned().collect_vec();
        while let Some((leader, others)) = waiting.pop() {
            for (nth, sent) in (0..others.len()).cartesian_product(1..=length(leader)) {
                if prefix(others[nth], sent) != prefix(leader, sent) {
                    let mut after = others.clone();
                    after[nth] = prefix(leader, sent);
                    after.sort();
                    waiting.extend(reigns.insert((leader, after.clone())).then_some((leader, after)));
                }
            }
            reached.insert(others.into_iter().chain([leader]).sorted().collect());
        }
    }
    reached
}

#[test]
fn the_solver_agrees_with_a_search_that_also_makes_entries_and_loses_them() {
    // The nodes, and the last term and the length of the stated logs. The search has more terms and one more entry.
    let sizes: &[_] = if cases(1) > 1 {
        &[(3, 5, 3), (4, 4, 3), (5, 4, 2), (6, 3, 2)]
    } else {
        &[(2, 4, 2), (3, 4, 2), (4, 3, 2), (5, 3, 2)]
    };
    for &(nodes, last_term, longest) in sizes {
        let reached = reachable(nodes, last_term + 2.max(nodes as u32 / 2), longest + 1);
        let rising = (0..1 << (4 * longest))
            .filter(|&log| terms(log).is_sorted() && terms(log).iter().all(|term| (1..=last_term).contains(term)));
        let mut verdicts = [0, 0];
        for logs in rising.collect_vec().into_iter().combinations_with_replacement(nodes) {
            let stated = logs.iter().map(|&log| StatedLog::Terms(terms(log))).collect_vec();
            assert_eq!(are_possible(&stated), Some(reached.contains(&logs)), "{stated:?}");
            verdicts[usize::from(reached.contains(&logs))] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 0), "{nodes} nodes: {verdicts:?}");
    }
}
