//! The rules of the paper's Figure 2, on bare lists of terms: could these logs exist, who could win now,
//! and which entries are safe? docs/logs.md has the method, and what it assumes.

mod blame;
mod flaw;
mod formula;
mod history;
mod judge;
mod no_winner;
mod safety;
mod slices;
mod tree;

pub use flaw::{Flaw, flaw};
pub use history::Reign;
pub use judge::{Judgement, are_possible, cluster_of, judge};
pub use no_winner::{Demand, NoWinner, Outvoted};
pub use safety::{EntrySafety, electable, safety, supporters};
pub use slices::Sliced;
pub use tree::{Tree, TreeEntry};
