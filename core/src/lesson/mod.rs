//! Guided lessons as data. The compiler turns Markdown into these types ahead of time,
//! so the page carries no Markdown parser and never treats a lesson's text as HTML.

mod challenge;
#[cfg(feature = "cli")]
pub mod compiler;
mod detail;
mod drills;
mod format;
mod handout;
mod marking;
mod picks;
mod pointer;

pub use challenge::Challenge;
pub use detail::Detail;
pub use drills::Drill;
pub use format::{Align, Answer, Block, Catalogue, Code, Lesson, Listing, Prose, Span, Step, Table, Task, VERSION};
pub use handout::handout;
pub use marking::{Grade, grade};
pub use pointer::Pointer;
