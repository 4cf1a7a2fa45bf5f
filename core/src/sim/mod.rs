//! A deterministic cluster of the hosts in `raftlens-host`, each around an unmodified
//! `raft::RawNode`. This is the only module that names either package.
//!
//! A host has no disk, network or clock of its own. The driver lends it simulated ones and calls
//! its phases when the script says. The observer watches, and records what it did as events.

mod actions;
mod checks;
mod clients;
mod cluster;
mod crate_log;
mod delivery;
mod disk;
mod driver;
mod guard;
mod host;
mod injection;
mod network;
mod node;
mod observer;
mod phases;
mod process;
mod recorder;
mod requests;
mod rng;
mod wire;

pub use checks::check;
pub use cluster::Cluster;
pub use crate_log::without_crate_log;
pub use host::membership_after;
pub use rng::Rng;
