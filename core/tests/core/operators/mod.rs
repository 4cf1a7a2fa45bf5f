//! The programs on top of Raft.

mod autopilot;
mod member;
mod recover;
