//! "I saw this message": log lines of raft-rs and of other programs, and a run that shows each.

#[cfg(feature = "cli")]
mod compile;
mod index;
mod pattern;
mod reading;

#[cfg(feature = "cli")]
pub use compile::compile;
pub use index::{LogMessage, MessageIndex, Passage, Sighting, Voice};
pub use reading::{Known, Reading};
