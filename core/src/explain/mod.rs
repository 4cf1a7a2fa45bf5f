//! Says what happened in a run, and why. Nothing here decides what Raft does.
//!
//! `select` turns a run into [`Explanation`]s, which are data. `english` turns that data into words.

mod english;
mod explanation;
mod facts;
mod rule;
mod select;

pub use english::{
    Subject, Text, Wording, breakable, captioned, cure_harm, dead_end, decision, finding, health_problem, logs,
    passage, promise, refusal, twins, words,
};
pub use explanation::*;
pub use facts::{DatedFact, Fact, Group, Measure, Share};
pub use rule::Rule;
pub use select::*;
