//! A deterministic cluster of unmodified `raft::RawNode`s. This is the only
//! module that names the raft crate.
//!
//! Raft leaves disks, networks, clocks and state machines to the application.
//! This module is that application: it makes one call into a node, handles the
//! resulting `Ready` in full, and records what changed as events.

mod checks;
mod clients;
mod cluster;
mod crate_log;
mod disk;
mod guard;
mod network;
mod node;
mod process;
mod ready;
mod receive;
mod recorder;
mod rng;
mod roles;
mod wire;

pub use checks::check;
pub use cluster::Cluster;
pub use process::config_after;
pub use rng::Rng;
