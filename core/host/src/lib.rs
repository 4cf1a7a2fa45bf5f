//! The application's half of Raft, around [`raft::RawNode`].
//!
//! The `raft` crate decides what to store, send and apply, but does none of this work. A [`Node`]
//! does the work in a safe order. You bring a [`StateMachine`], a [`Disk`] and a [`Network`].
//!
//! # The loop
//!
//! First give the node some input: a timer tick, messages from other nodes, or clients' requests.
//! Then call [`Node::handle_ready`]. That method is the loop. Each round has four phases:
//!
//! 1. **Take a batch** from the crate. Send a leader's messages at once, so that the followers'
//!    disks work at the same time as the leader's disk.
//! 2. **Sync, and then promise.** "I have voted for you" and "I have this entry" must still be true
//!    after a crash. So these messages leave only after the disk has the batch.
//! 3. **Apply, and answer.** Committed entries go to the state machine in order. Only now does a
//!    client learn the [`Outcome`] of its command. The state machine may have refused the command.
//! 4. **Answer reads.** The leader says how far the log was committed when a read began. The read
//!    waits until this node has applied that much.
//!
//! # Where to read
//!
//! Begin with `ready_loop.rs`. Then read `node.rs` for the inputs, and `phases.rs` for each phase.
//! None of this code has a thread, a clock, a socket or a file. The `server` module adds those, and
//! `examples/counter.rs` uses that module to replicate a state machine of ten lines.

mod error;
pub mod key_value;
mod log;
mod node;
mod phases;
mod ready_loop;
mod requests;
#[cfg(feature = "server")]
pub mod server;
mod sessions;
mod settings;
mod storage;
mod store;
mod unguarded;

pub use error::{AnyError, Error, Result};
pub use log::{Compaction, Log, Write};
pub use node::Node;
pub use phases::{Backlog, Batch, Unsynced};
pub use ready_loop::{Answer, Disk, Network};
pub use requests::{RequestId, Requests};
pub use sessions::{Session, Sessions};
pub use settings::{Limits, Settings, SnapshotSource};
pub use storage::Storage;
pub use store::{Outcome, Readable, StateMachine, Store};
