//! Takes a run through all the checks.

use super::check::{Breach, Check, Checked, Finding};
use super::trial::Trial;
use super::{linearizable, progress, replay};
use crate::model::{Action, Settings};
use crate::timeline::World;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Holds a given run to the same checks, and then ends its faults as `seed` would.
pub fn examine(seed: u64, settings: Settings, actions: &[Action]) -> Result<(), Box<Finding>> {
    let mut trial = Trial::new(seed, settings);
    trial.reads_every_story = true;
    let outcome = conduct(&mut trial, |trial| actions.iter().try_for_each(|action| trial.act(action.clone())));
    outcome.map_err(|breach| Box::new(trial.finding(breach)))
}

/// Plays the faults, ends them, and replays the whole.
pub fn conduct(trial: &mut Trial, faults: impl FnOnce(&mut Trial) -> Checked) -> Checked {
    let whole = AssertUnwindSafe(|| {
        faults(trial)?;
        trial.reader().outlooks()?;
        trial.reader().stalls()?;
        progress::expect_progress(trial)?;
        trial.reader().entries(usize::MAX)?;
        linearizable::check(trial)?;
        replay::check(trial)
    });
    catch_unwind(whole).unwrap_or_else(|panic| {
        // A new world collects the log lines that the panic left, which would turn up in the next run.
        World::new(Settings::default());
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Breach { check: Check::Panic, detail: text.unwrap_or_default().into() })
    })
}
