//! The geometry of every figure. The page turns these shapes into live elements, and
//! `raftlens render` writes the same shapes to a file.

mod cluster;
mod export;
mod logs;
mod messages;
mod ring;
mod sequence;
mod shape;

pub use cluster::cluster;
pub use export::{Figure, PALETTE_CSS, PICTURE_CSS, Theme, standalone};
pub use logs::{CELL_WIDTH, LogGrid, NARROWEST_CELL};
pub use ring::CLUSTER_SIZE;
pub use sequence::Sequence;
pub use shape::{Shape, escape, subject_from};

use crate::explain::Subject;

/// What a figure should make stand out.
#[derive(Clone, Copy, Default)]
pub struct Emphasis<'a> {
    pub selected: Option<Subject>,
    /// What a lesson is speaking of.
    pub highlighted: &'a [Subject],
}

impl Emphasis<'_> {
    fn class(&self, subject: Subject) -> &'static str {
        match (self.selected == Some(subject), self.highlighted.contains(&subject)) {
            (true, true) => " selected highlighted",
            (true, false) => " selected",
            (false, true) => " highlighted",
            (false, false) => "",
        }
    }
}

/// The palette repeats every six terms, so a term's number is always shown beside its colour.
pub fn term_class(term: crate::model::Term) -> &'static str {
    ["term-0", "term-1", "term-2", "term-3", "term-4", "term-5"][term as usize % 6]
}
