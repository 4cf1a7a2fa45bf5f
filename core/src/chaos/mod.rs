//! Seeded random runs over the whole language, each held to what must be true of any run.
//! docs/testing.md lists the checks.

mod check;
mod chronicle;
mod clients;
mod examine;
mod explanations;
mod facts;
mod lapses;
mod linearizable;
mod openings;
#[cfg(test)]
mod planted;
mod progress;
mod receptions;
mod replay;
mod shrink;
mod statements;
mod tally;
mod trial;
mod witness;

pub use check::{Breach, Check, Finding};
pub use examine::examine;
pub use tally::Tally;

use crate::random::Generator;
use openings::Opening;
use trial::Trial;

/// With fewer runs than this, it is no fault that some kind of event is never reached.
pub const RUNS_TO_REACH_ALL: u64 = 2_500;

/// Makes and checks the run of one seed, and counts what it reached. A failure comes back shrunk.
/// Every third run breaks rules, or all do if `always_breaks_rules`.
pub fn run(seed: u64, always_breaks_rules: bool, tally: &mut Tally) -> Result<(), Box<Finding>> {
    let mut generator = Generator::new(seed);
    let Opening { settings, mut actions, draws } = Opening::of(seed, generator.settings());
    if draws > 0 && (always_breaks_rules || seed.is_multiple_of(3)) {
        actions.push(generator.add_broken_rules(settings.size));
    }
    let mut trial = Trial::new(seed, settings);
    trial.tally = std::mem::take(tally);
    let outcome = examine::conduct(&mut trial, |trial| {
        actions.into_iter().try_for_each(|action| trial.act(action))?;
        (0..draws)
            .try_for_each(|_| generator.actions(trial.view()).into_iter().try_for_each(|action| trial.act(action)))
    });
    *tally = std::mem::take(&mut trial.tally);
    tally.add_run(trial.timeline.past(), trial.actions.len());
    outcome.map_err(|breach| Box::new(shrink::shrink(trial.finding(breach))))
}
