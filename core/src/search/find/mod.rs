//! Looks for commands after which a claim holds, breadth first over large moves. docs/finding.md has the method.

mod attempt;
mod breadth;
mod finder;
mod fingerprint;
mod move_set;
mod moves;
mod predicate;
mod shrink;

pub use finder::{Finder, Report, find};
pub use predicate::{Interests, Predicate};
pub use shrink::Shrinker;
