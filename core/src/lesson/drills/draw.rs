//! Random logs that Raft could have made.

use crate::logs;
use crate::model::{StatedLog, Term};
use crate::random::Generator;

const NODES: usize = 5;
/// A phone shows so many entries.
const LONGEST: usize = 5;

/// A few leaders each add entries, and send a part of their log to some followers.
pub fn possible(dice: &mut Generator) -> Vec<Vec<Term>> {
    let (mut all, mut term) = (vec![Vec::new(); NODES], 0);
    for _ in 0..3 + dice.below(2) {
        let electable: Vec<_> = logs::electable(&stated(&all)).iter().collect();
        let leader = electable[dice.below(electable.len())].slot() - 1;
        term += if dice.below(5) == 0 { 2 } else { 1 };
        let length = LONGEST.min(all[leader].len() + 1 + dice.below(2));
        all[leader].resize(length, term);
        let own = all[leader].clone();
        for log in &mut all {
            let sent = &own[..1 + dice.below(own.len())];
            if dice.below(3) > 0 && !log.starts_with(sent) {
                *log = sent.to_vec();
            }
        }
    }
    all
}

pub fn stated(logs: &[Vec<Term>]) -> Vec<StatedLog> {
    logs.iter().cloned().map(StatedLog::Terms).collect()
}
