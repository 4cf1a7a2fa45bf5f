//! The lesson compiler, the course, and the index of log messages.

mod check;
mod drills;
mod homework;
mod markdown;
mod messages;
mod tasks;
