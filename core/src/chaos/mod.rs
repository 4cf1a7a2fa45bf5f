//! Seeded random runs over the whole language, each held to what must be true of any run.
//! docs/testing.md lists the checks.

mod calm;
mod dice;
mod facts;
mod replay;
mod shrink;
mod tally;
mod trial;
mod witness;
mod wording;

pub use tally::Tally;

use crate::model::*;
use dice::Dice;
use std::fmt;
use trial::Trial;

/// With fewer runs than this, it is no fault that some kind of event is never reached.
pub const RUNS_TO_REACH_ALL: u64 = 1_000;

keywords! {
    Check {
        Panic = "no panic",
        Safety = "safety",
        Progress = "progress",
        Stuck = "the claim to be stuck",
        Replay = "replay",
        Facts = "an event's facts",
        Wording = "an explanation's numbers",
    }
}

#[derive(Clone, Debug)]
pub struct Breach {
    pub check: Check,
    pub detail: String,
}

type Checked = Result<(), Breach>;

fn require(holds: bool, check: Check, detail: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Breach { check, detail: detail() }) }
}

/// A run that fails a check. It is shown as a `.raft` file.
#[derive(Clone, Debug)]
pub struct Finding {
    pub seed: u64,
    pub breach: Breach,
    pub settings: Settings,
    pub actions: Vec<Action>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "# Seed {} fails the check of {}\n", self.seed, self.breach.check)?;
        self.breach.detail.lines().try_for_each(|line| writeln!(f, "# {}", crate::script::printable(line)))?;
        writeln!(f, "{}", self.settings)?;
        self.actions.iter().try_for_each(|action| writeln!(f, "{action}"))
    }
}

/// Makes and checks the run of one seed, and counts what it reached. A failure comes back shrunk.
pub fn run(seed: u64, tally: &mut Tally) -> Result<(), Box<Finding>> {
    let mut dice = Dice::new(seed);
    let mut trial = Trial::new(seed, dice.settings());
    let outcome = trial.conduct(|trial| {
        dice.opening().into_iter().try_for_each(|action| trial.act(action))?;
        for _ in 0..dice.draws {
            if let Some(action) = dice.action(trial.view()) {
                trial.act(action)?;
            }
        }
        Ok(())
    });
    tally.add(&trial);
    outcome.map_err(|breach| Box::new(shrink::shrink(trial.finding(breach))))
}

/// Holds a given run to the same checks, and then ends its faults as `seed` would.
pub fn examine(seed: u64, settings: Settings, actions: &[Action]) -> Result<(), Box<Finding>> {
    let mut trial = Trial::new(seed, settings);
    trial.reads_every_story = true;
    let outcome = trial.conduct(|trial| actions.iter().try_for_each(|action| trial.act(action.clone())));
    outcome.map_err(|breach| Box::new(trial.finding(breach)))
}
