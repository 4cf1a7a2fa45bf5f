//! The integration tests, as one binary so that they link once. Each folder is one subject.

mod explain;
mod language;
mod lessons;
mod logs;
mod operators;
mod program;
mod project;
mod random;
mod search;
mod simulator;
mod stored;
mod support;
mod trials;
