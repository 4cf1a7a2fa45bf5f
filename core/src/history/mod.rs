//! Everything that has happened in a run, indexed for the questions that people ask.

mod blame;
mod events;
mod harm_cause;
mod ledger;
mod linearizability;
mod operations;
mod order;
mod pages;
mod past;
mod rules;
mod safety;
mod stale_values;
mod tag;
mod timed;

pub use harm_cause::{HarmCause, faults_behind_read};
pub use ledger::EntryRecord;
pub use linearizability::{Clash, clash, is_linearizable};
pub use operations::{OperationRecord, Version};
pub use past::{History, Past};
pub use safety::{Property, Violation};
pub use tag::Tag;
