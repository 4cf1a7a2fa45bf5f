//! Guided lessons as data. The compiler turns Markdown into these types ahead of time,
//! so the page carries no Markdown parser and never treats a lesson's text as HTML.

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod compile;
mod control;
#[cfg(feature = "cli")]
mod draft;
mod format;
#[cfg(feature = "cli")]
mod markdown;
mod pointer;

#[cfg(feature = "cli")]
pub use compile::{compile, compile_glossary};
pub use control::Control;
pub use pointer::Pointer;

pub use format::{Answer, Catalogue, Lesson, Listing, Paragraph, Prose, Span, Step, Task, VERSION};
