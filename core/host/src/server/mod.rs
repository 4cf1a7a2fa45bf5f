//! One node as a process: a file for its disk, TCP for its network, and a client. It works with
//! any state machine.
//!
//! Nothing is encrypted or authenticated. Whoever can connect to a server controls the cluster.

mod client;
mod connections;
mod disk;
mod membership;
mod peers;
mod protocol;
mod serve;

pub use client::Client;
pub use disk::{Identity, RedbDisk};
pub use protocol::{Member, Status};
pub use serve::{Server, stderr_logger};
