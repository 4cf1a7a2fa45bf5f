//! The lesson compiler, the course, and the index of log messages.

mod check;
mod markdown;
mod messages;
mod tasks;
