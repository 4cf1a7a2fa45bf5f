//! "Could these logs exist?", with the history and the safe entries, on seven logs of twelve entries.

use crate::workloads::{percentile, timed};
use raftlens::logs::Sliced;
use raftlens::model::{Names, StatedLog, Term};
use raftlens::random::Generator;
use raftlens::reenact::answer;
use std::collections::BTreeMap;

const LENGTH: usize = 12;

/// Each new term grows a branch from the end of a recent one. Each log is one of the branches that are long enough.
fn drawn(seed: u64) -> Vec<StatedLog> {
    let mut generator = Generator::new(seed);
    let mut branches: Vec<Vec<Term>> = vec![Vec::new()];
    for term in 1..=6 + generator.below(14) as Term {
        let mut branch = branches[branches.len() - 1 - generator.below(branches.len().min(2))].clone();
        branch.truncate(LENGTH - 1);
        branch.extend(vec![term; 1 + generator.below(2)]);
        branches.push(branch);
    }
    let log = |_| {
        let mut terms = branches[branches.len() - 1 - generator.below(5)].clone();
        terms.resize(LENGTH, terms[terms.len() - 1]);
        StatedLog::Terms(terms)
    };
    (0..7).map(log).collect()
}

pub fn measure() -> String {
    let (mut verdicts, mut times) = (BTreeMap::<_, u32>::new(), Vec::new());
    for seed in 0..300 {
        let (report, millis) = timed(|| Sliced::new(answer(drawn(seed), Names::Paper)).finish());
        *verdicts.entry(report.judgement.verdict()).or_default() += 1;
        times.push(millis);
    }
    format!("{verdicts:?}; median {:.0} ms, worst {:.0} ms", percentile(&mut times, 50), percentile(&mut times, 100))
}
