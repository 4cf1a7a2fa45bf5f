//! What the program and the site builder share: reading files, and saying what is wrong with them.

mod course;
mod source;
mod terminal;

pub use course::{Course, GLOSSARY, read_lesson};
pub use source::{Failure, Source, play_with_progress};
pub use terminal::{progress, tell};
