//! The classes that colour a figure, and make parts of it stand out.

use crate::explain::Subject;
use crate::model::Term;

/// What a figure should make stand out.
#[derive(Clone, Copy, Default)]
pub struct Emphasis<'a> {
    pub selected: Option<Subject>,
    /// What a lesson is speaking of.
    pub highlighted: &'a [Subject],
}

impl Emphasis<'_> {
    pub(super) fn class(&self, subject: Subject) -> &'static str {
        match (self.selected == Some(subject), self.highlighted.contains(&subject)) {
            (true, true) => " selected highlighted",
            (true, false) => " selected",
            (false, true) => " highlighted",
            (false, false) => "",
        }
    }
}

/// The palette repeats every six terms, so a term's number is always shown beside its colour.
pub fn term_class(term: Term) -> &'static str {
    ["term-0", "term-1", "term-2", "term-3", "term-4", "term-5"][term as usize % 6]
}
