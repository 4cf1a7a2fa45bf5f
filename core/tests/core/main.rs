//! The integration tests, as one binary so that they link once.

mod autopilot;
mod completion;
mod conf_changes;
mod diagnostics;
mod docs;
mod expect;
mod futures;
mod futures_random;
mod guards;
mod input;
mod limits;
mod member;
#[cfg(feature = "cli")]
mod program;
mod random;
mod random_runs;
mod recover;
mod refusals;
mod safety;
mod scenarios;
mod sentences;
mod snapshots;
mod stories;
mod support;
mod timeline;
