//! Plays one script under many seeds, and times how long a claim takes to hold. docs/trials.md has the method.

mod experiment;
mod outage;
mod series;

pub use experiment::{Experiment, RunningTrial, SeedError};
pub use outage::Outage;
pub use series::{Rank, Series};
