//! Draws a session, one component to a file. None holds a Raft rule: what is possible, and why,
//! comes from the core.

pub mod common;
pub mod deferred;
mod double_clicks;
mod figure;
mod inspector;
mod keys;
mod lesson;
mod narration;
mod script;
mod showcase;
mod stage;
mod toolbar;
mod transport;
pub mod trial_chart;
mod twins;
mod views;
mod ways_out;
mod workbench;

pub use keys::{SHORTCUTS, on_key};
pub use showcase::Showcase;
pub use ways_out::WaysOutProps;
pub use workbench::{PageLinks, Workbench, WorkbenchProps};
