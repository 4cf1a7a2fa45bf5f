//! The classes that make parts of a figure stand out.

use crate::explain::Subject;

/// What a figure should make stand out.
#[derive(Clone, Copy, Default)]
pub struct Emphasis<'a> {
    pub selected: Option<Subject>,
    /// What a lesson, or the word under the pointer, is speaking of.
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
