//! The integration tests, as one binary so that they link once.

mod autopilot;
#[cfg(feature = "cli")]
mod chaos;
mod clients;
mod completion;
mod conf_changes;
mod diagnostics;
mod docs;
mod expect;
mod finding;
mod futures;
mod futures_random;
#[cfg(feature = "cli")]
mod fuzz;
mod guards;
mod input;
mod lanes;
mod layers;
#[cfg(feature = "cli")]
mod lesson_check;
#[cfg(feature = "cli")]
mod lesson_markdown;
#[cfg(feature = "cli")]
mod lesson_tasks;
mod limits;
mod linearizability;
mod member;
#[cfg(feature = "cli")]
mod messages;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod program_output;
mod proofs;
mod random_runs;
mod recover;
mod refusals;
#[cfg(feature = "cli")]
mod released;
#[cfg(feature = "cli")]
mod render_and_link;
mod rules;
mod safety;
mod scenarios;
mod sentences;
mod share;
mod silence;
mod snapshots;
mod stalls;
mod stories;
mod stuck;
mod support;
mod timeline;
mod true_words;
mod twins;
mod waiting;
