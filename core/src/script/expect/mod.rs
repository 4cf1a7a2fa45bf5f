//! `expect` lines: claims about a run, joined by `and` and `or`.

mod claim;
mod grammar;
mod predicate;
mod probe;

pub use claim::Expectation;
pub use probe::Scene;
