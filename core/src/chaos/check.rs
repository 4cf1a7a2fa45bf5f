//! The checks, and a run that fails one.

use crate::model::{Action, Settings, printable};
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
    #[strum(to_string = "the claim to be stuck")]
    Stuck,
    Replay,
    #[strum(to_string = "an event's facts")]
    Facts,
    #[strum(to_string = "an explanation's facts")]
    Wording,
    #[strum(to_string = "a cure")]
    Cure,
}

#[derive(Clone, Debug)]
pub struct Breach {
    pub check: Check,
    pub detail: String,
}

pub type Checked = Result<(), Breach>;

pub fn require(holds: bool, check: Check, detail: impl FnOnce() -> String) -> Checked {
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
        self.breach.detail.lines().try_for_each(|line| writeln!(f, "# {}", printable(line)))?;
        writeln!(f, "{}", self.settings)?;
        self.actions.iter().try_for_each(|action| writeln!(f, "{action}"))
    }
}
