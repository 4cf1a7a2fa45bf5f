//! `expect` lines: claims about a run, joined by `and` and `or`.

mod claim;
mod dead_end;
mod grammar;
mod predicate;
mod probe;
mod text_search;
mod wording;

pub use claim::Expectation;
pub use dead_end::Means;
pub use probe::ClaimContext;
pub(super) use text_search::TextSearches;
