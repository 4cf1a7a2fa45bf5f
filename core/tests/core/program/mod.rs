//! The `raftlens` program, run as a process.

mod commands;
mod output;
mod render_and_link;
