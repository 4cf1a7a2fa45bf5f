//! Makes a run that has been found as short as it can be, one attempt at a time.

use crate::model::{Action, MessageFilter};

/// Some lines are needless only together, as a `drop` and the resending that it causes are.
const LONGEST_CUT: usize = 8;

pub struct Shrinker {
    pub best: Vec<Action>,
    /// Shorter runs than the best, with the likeliest last.
    untried: Vec<Vec<Action>>,
}

impl Shrinker {
    pub fn new(best: Vec<Action>) -> Self {
        Self { untried: shorter(&best), best }
    }

    /// Returns false if there was nothing left to try.
    pub fn advance(&mut self, works: impl FnOnce(&[Action]) -> bool) -> bool {
        let Some(candidate) = self.untried.pop() else { return false };
        if works(&candidate) {
            *self = Self::new(candidate);
        }
        true
    }
}

fn shorter(actions: &[Action]) -> Vec<Vec<Action>> {
    let mut candidates = Vec::new();
    for size in 1..=LONGEST_CUT {
        for (start, cut) in actions.windows(size).enumerate() {
            let replaced = |with: &[Action]| [&actions[..start], with, &actions[start + size..]].concat();
            let are_waves = size > 1 && cut.iter().all(|action| *action == Action::Deliver(MessageFilter::ALL));
            candidates.extend(are_waves.then(|| replaced(&[Action::Settle(None)])));
            candidates.push(replaced(&[]));
        }
    }
    candidates
}
