//! Which hue each term has.

use crate::history::Past;
use crate::model::{Term, View};

const CLASSES: [&str; HUES] = ["term-0", "term-1", "term-2", "term-3", "term-4", "term-5", "term-6", "term-7"];
const HUES: usize = 8;
/// The latest so many overwritten entries may still be drawn.
const GHOSTS: usize = 12;

/// Eight terms can have a hue of their own. More must share, so a term's number is always shown beside its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TermColours([Option<Term>; HUES]);

impl TermColours {
    /// The terms that are most likely to be in sight come first. A long log shows only its end.
    pub fn of(view: &View, past: Past) -> Self {
        let mut in_logs = Vec::new();
        for node in &view.nodes {
            let mut rest = &node.log.entries[..];
            while let Some((last, earlier)) = rest.split_last() {
                in_logs.push(last.term);
                rest = &earlier[..earlier.partition_point(|entry| entry.term < last.term)];
            }
        }
        in_logs.sort_unstable();
        let of_nodes = view.nodes.iter().flat_map(|node| [node.term, node.log.last().term]);
        let of_ghosts = past.overwrites().rev().take(GHOSTS).map(|(_, entry)| entry.term);
        let of_messages = view.messages.iter().map(|flight| flight.message.term);
        Self::among(of_nodes.chain(in_logs.into_iter().rev()).chain(of_ghosts).chain(of_messages))
    }

    /// Gives hues to the first eight of `terms`. Earlier terms choose first, so a new term changes no colour.
    pub fn among(terms: impl Iterator<Item = Term>) -> Self {
        let mut chosen = Vec::new();
        for term in terms.filter(|&term| term > 0) {
            if let (Err(place), true) = (chosen.binary_search(&term), chosen.len() < HUES) {
                chosen.insert(place, term);
            }
        }
        let mut hues = [None; HUES];
        for term in chosen {
            let free = (0..HUES).map(|step| (term as usize + step) % HUES).find(|&hue| hues[hue].is_none());
            hues[free.unwrap_or_default()] = Some(term);
        }
        Self(hues)
    }

    pub fn class(self, term: Term) -> &'static str {
        CLASSES[self.0.iter().position(|&own| own == Some(term)).unwrap_or(term as usize % HUES)]
    }
}
