//! Seeded random runs over the whole language, each held to what must be true of any run.
//! docs/testing.md lists the checks.

mod breaches;
mod check;
mod chronicle;
mod clients;
mod cures;
mod examine;
mod explanations;
mod facts;
mod linearizable;
mod openings;
mod progress;
mod receptions;
mod replay;
mod run;
mod shrink;
mod statements;
mod tally;
mod witness;

pub use check::{Check, FailedCheck, FailingRun};
pub use examine::examine;
pub use run::CheckedRun;
pub use statements::is_true;
pub use tally::Tally;

use crate::random::Generator;
use openings::Opening;

/// With fewer runs than this, it is no fault that some kind of event is never reached.
pub const RUNS_TO_REACH_ALL: u64 = 2_500;

/// Makes and checks the run of one seed, and counts what it reached. A failure comes back shrunk.
/// Every third run breaks rules, or all do if `always_breaks_rules`.
pub fn run(seed: u64, always_breaks_rules: bool, tally: &mut Tally) -> Result<(), Box<FailingRun>> {
    let mut generator = Generator::new(seed);
    let Opening { beginning, mut actions, draws } = Opening::of(seed, generator.beginning());
    if draws > 0 && (always_breaks_rules || seed.is_multiple_of(3)) {
        actions.push(generator.add_broken_rules(beginning.settings.size));
    }
    let mut run = CheckedRun::new(seed, beginning);
    run.tally = std::mem::take(tally);
    let outcome = examine::conduct(&mut run, |run| {
        actions.into_iter().try_for_each(|action| run.act(action))?;
        (0..draws).try_for_each(|_| generator.actions(run.view()).into_iter().try_for_each(|action| run.act(action)))
    });
    *tally = std::mem::take(&mut run.tally);
    tally.add_run(run.timeline.past(), run.actions.len());
    outcome.map_err(|failed| Box::new(shrink::shrink(run.failing_run(failed))))
}
