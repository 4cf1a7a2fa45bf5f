//! Takes a run through all the checks.

use super::check::{Check, CheckResult, FailedCheck, FailingRun};
use super::run::CheckedRun;
use super::{linearizable, progress, replay};
use crate::model::{Action, Beginning, Settings};
use crate::timeline::World;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Holds a given run to the same checks, and then ends its faults as `seed` would.
pub fn examine(seed: u64, beginning: impl Into<Beginning>, actions: &[Action]) -> Result<(), Box<FailingRun>> {
    let mut run = CheckedRun::new(seed, beginning);
    run.reads_every_story = true;
    let outcome = conduct(&mut run, |run| actions.iter().try_for_each(|action| run.act(action.clone())));
    outcome.map_err(|failed| Box::new(run.failing_run(failed)))
}

/// Plays the faults, ends them, and replays the whole.
pub fn conduct(run: &mut CheckedRun, faults: impl FnOnce(&mut CheckedRun) -> CheckResult) -> CheckResult {
    let whole = AssertUnwindSafe(|| {
        faults(run)?;
        run.explanations().outlooks()?;
        run.explanations().stalls()?;
        run.explanations().story()?;
        progress::expect_progress(run)?;
        run.explanations().entries(usize::MAX)?;
        linearizable::check(run)?;
        replay::check(run)
    });
    catch_unwind(whole).unwrap_or_else(|panic| {
        // A new world collects the log lines that the panic left, which would turn up in the next run.
        World::new(Settings::default());
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(FailedCheck { check: Check::Panic, detail: text.unwrap_or_default().into() })
    })
}
