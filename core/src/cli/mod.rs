//! What the program and the site builder share: reading files, and saying what is wrong with them.

mod course;
mod source;

pub use course::Course;
pub use source::{Failure, Source};
