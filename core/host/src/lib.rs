//! The application's half of Raft: a replicated key-value store around [`raft::RawNode`].
//!
//! The crate decides what to store, send and apply. It does none of it. A [`Node`] hands that
//! work to its caller one phase at a time, and keeps back whatever must wait for an earlier
//! phase. It has no thread, clock, socket or file of its own.
//!
//! ```
//! use raftlens_host::{Command, Log, Node, RequestId, SnapshotSource, Store};
//!
//! let mut disk = Log::founding(vec![1]);
//! let logger = slog::Logger::root(slog::Discard, slog::o!());
//! let mut node = Node::start(raft::Config::new(1), SnapshotSource::Fresh, disk.clone(), Store::default(), &logger)?;
//! node.raw.campaign()?;
//! node.propose(RequestId(7), &Command::set("x", "1"))?;
//!
//! let (mut network, mut answered) = (Vec::new(), Vec::new());
//! while let Some(batch) = node.take_ready() {
//!     network.extend(batch.messages); // A leader need not wait for its own disk.
//!     disk.write(&batch.write);
//!     network.extend(node.synced(batch.number)?); // These messages are promises.
//!     while let Some(entry) = node.next_committed() {
//!         node.apply(&entry)?;
//!         answered.extend(node.take_request(&entry)); // By request id, never by index.
//!         node.step_down_if_removed();
//!     }
//! }
//! assert_eq!(answered, [RequestId(7)]);
//! assert_eq!(node.store().get("x").as_deref(), Some("1"));
//! # Ok::<(), raftlens_host::Error>(())
//! ```
//!
//! `examples/cluster` runs three nodes on threads, timers and files.

mod command;
mod log;
mod node;
mod requests;
mod storage;
mod store;

pub use command::{Change, Command, Reply, Session};
pub use log::{Log, Write};
pub use node::{Backlog, Batch, Node, Outcome, Unsynced};
pub use requests::{ReadAnswer, RequestId, Requests};
pub use storage::{SnapshotSource, Storage};
pub use store::{Execution, Store, Values};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Raft(#[from] raft::Error),
    #[error("a command or snapshot cannot be decoded: {0}")]
    Data(#[from] postcard::Error),
    #[error("a membership change cannot be decoded: {0}")]
    ConfChange(#[from] protobuf::ProtobufError),
}

pub type Result<T> = std::result::Result<T, Error>;
