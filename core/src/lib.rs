//! Runs the real [`raft`](https://docs.rs/raft) crate in a deterministic simulator, and
//! explains what it does.
//!
//! ```
//! let state = raftlens::run_json("campaign 1\nsettle\npropose 1 x=1\nsettle")?;
//! assert!(state.contains(r#""data":"x=1","fate":"committed""#));
//! # Ok::<(), raftlens::Diagnostic>(())
//! ```
//!
//! The scenario language and the JSON state are the stable interface. The hidden modules
//! are public only for the program and the page, and may change in any release.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod chaos;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod logs;
#[doc(hidden)]
pub mod messages;
mod migrations;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod offers;
mod operators;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod reenact;
#[doc(hidden)]
pub mod script;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod share;
mod sim;
#[doc(hidden)]
pub mod state;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod trials;
#[doc(hidden)]
pub mod twin;

pub use script::{Diagnostic, Fault};

/// Plays a script in the scenario language, and returns the state at its end as JSON.
///
/// # Errors
///
/// If the script is not valid, a command makes no sense, a limit is passed or an `expect` fails.
pub fn run_json(script: &str) -> Result<String, Diagnostic> {
    script::play(script).map(|timeline| state::to_json(&timeline))
}
