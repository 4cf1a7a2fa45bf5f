//! Seeded random runs: for `raftlens chaos`, the page's chaos switch, tests and benchmarks.
//! Commands are drawn as text, so they test the parser too.

mod generator;
mod mixes;
mod samples;

pub use generator::{Generator, fault_at_this_tick};
pub use samples::undecided_entries;
