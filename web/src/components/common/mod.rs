//! Small parts that many panels use.

mod commands;
mod dropdown;
mod fields;
pub mod host_source;
mod menu;

mod moments;
mod safety_badge;
mod script_form;
pub mod svg;
mod tables;
mod words;

pub use commands::{Commands, command, script_of, unavailable};
pub use dropdown::Dropdown;
pub use fields::{Choice, Field, NodeBoxes, choices, node_choices};
pub use menu::Menu;
pub use moments::{MomentLine, moment};
pub use safety_badge::safety_badge;
pub use script_form::{Filled, ScriptForm, submit};
pub use tables::{facts, heading, row, table};
pub use words::{Words, mention, with_code};
