//! Small parts that many panels use.

mod commands;
mod copyable;
mod dropdown;
mod fields;
mod form;
pub mod host_source;
mod menu;
mod moments;
mod more_below;
mod pace;
mod safety_badge;
pub mod svg;
mod tables;
mod words;

pub use commands::{Commands, command, script_of, unavailable};
pub use copyable::copyable;
pub use dropdown::Dropdown;
pub use fields::{Choice, Field, NodeBoxes, choices, node_choices};
pub use form::{Filled, Form, Given, submit};
pub use menu::Menu;
pub use moments::{MomentLine, moment, moment_button};
pub use more_below::more_below;
pub use pace::pace;
pub use safety_badge::safety_badge;
pub use tables::{facts, heading, row, table};
pub use words::{Words, explained, mention, with_code};
