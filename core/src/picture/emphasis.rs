//! The classes that colour a figure, and make parts of it stand out.

use crate::explain::Subject;
use crate::history::Past;
use crate::model::{EventKind, Term};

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

/// The palette repeats every six terms, so a term's number is always shown beside its colour.
pub fn term_class(past: Past, term: Term) -> &'static str {
    ["term-0", "term-1", "term-2", "term-3", "term-4", "term-5"][hue(past, term) as usize]
}

/// A term whose entries follow others of its own hue takes the opposite one.
fn hue(past: Past, term: Term) -> Term {
    // Only a term that is a multiple of three earlier can have the same hue, or have been given it.
    let rival = |&term: &Term| term_before(past, term).filter(|earlier| earlier % 3 == term % 3);
    let chain: Vec<Term> = std::iter::successors(Some(term), rival).collect();
    chain.iter().rfold(6, |earlier, term| if term % 6 == earlier { (term + 3) % 6 } else { term % 6 })
}

/// The term of the entry that comes before the first of `term`, in any log that has that.
fn term_before(past: Past, term: Term) -> Option<Term> {
    match past.event(past.elections_after(term.checked_sub(1)?).next()?.1).kind {
        EventKind::Elected { term: won, last, .. } if won == term && last.term < term => Some(last.term),
        _ => None,
    }
}
