//! Reads a lesson's Markdown, and checks it by playing it. docs/lessons.md describes the format.

mod check;
mod claims;
mod draft;
mod excerpt;
mod explore;
mod fences;
mod file;
mod folder;
mod front_matter;
mod inline;
pub(crate) mod located;
pub(crate) mod markdown;
mod questions;

pub use draft::Mention;
pub use explore::{Explorer, explore};
pub use file::{Compiled, compile, compile_glossary, compile_unfinished};
pub use folder::{Folder, id_of};
