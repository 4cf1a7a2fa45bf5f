//! The checks, and a run that fails one.

use crate::model::{Action, Beginning, printable};
use std::fmt;
use strum::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Check {
    #[strum(to_string = "no panic")]
    Panic,
    Safety,
    Linearizability,
    Progress,
    #[strum(to_string = "the claim of a permanent stall")]
    PermanentStall,
    Replay,
    #[strum(to_string = "an event's facts")]
    Facts,
    #[strum(to_string = "an explanation's facts")]
    Wording,
    #[strum(to_string = "a cure")]
    Cure,
}

#[derive(Clone, Debug)]
pub struct FailedCheck {
    pub check: Check,
    pub detail: String,
}

pub type CheckResult = Result<(), FailedCheck>;

pub fn require(holds: bool, check: Check, detail: impl FnOnce() -> String) -> CheckResult {
    if holds { Ok(()) } else { Err(FailedCheck { check, detail: detail() }) }
}

/// A run that fails a check. It is shown as a `.raft` file.
#[derive(Clone, Debug)]
pub struct FailingRun {
    pub seed: u64,
    pub failed: FailedCheck,
    pub beginning: Beginning,
    pub actions: Vec<Action>,
}

impl fmt::Display for FailingRun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "# Seed {} fails the check of {}\n", self.seed, self.failed.check)?;
        self.failed.detail.lines().try_for_each(|line| writeln!(f, "# {}", printable(line)))?;
        writeln!(f, "{}", self.beginning)?;
        self.actions.iter().try_for_each(|action| writeln!(f, "{action}"))
    }
}
