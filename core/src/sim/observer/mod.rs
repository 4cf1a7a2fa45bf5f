//! Watches a host from outside, and records what it does as events. It can only read the host.
//!
//! A host sees bytes, in which two entries can be alike. So the observer follows each entry,
//! proposal and read by a description of its own, which travels beside the message.

mod batches;
mod breaches;
mod commits;
mod notes;
mod reception;
mod requests;
mod roles;

pub use notes::{Before, Input, Notes, Observer};
pub use reception::Stepped;
