//! What the page fetches to explain a log, and to search the course.

use super::pattern::folded;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MessageIndex {
    pub messages: Vec<LogMessage>,
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogMessage {
    /// The first is its title.
    pub wordings: Vec<String>,
    /// What prints it.
    pub program: String,
    pub cause: String,
    /// The id of the lesson that teaches what is behind it, and a step from 0.
    pub lesson: Option<(String, usize)>,
    pub sighting: Option<Sighting>,
    /// Why no run can show it.
    pub out_of_reach: Option<String>,
}

/// A moment at which a message, or our equivalent of it, is given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub script: String,
    pub cursor: usize,
    pub voice: Voice,
    pub line: String,
    /// Whether `line` is something other than the message itself.
    pub is_equivalent: bool,
}

/// Who gives a line. A number is a node's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Voice {
    Log(u8),
    Error(u8),
    Panic(u8),
    Raftlens,
}

/// The words of one step of a lesson.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub lesson: String,
    pub step: usize,
    pub title: String,
    pub text: String,
}

impl LogMessage {
    pub fn title(&self) -> &str {
        self.wordings.first().map_or("", String::as_str)
    }

    /// Its name in an address.
    pub fn slug(&self) -> String {
        let words = self.title().split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
    }

    /// Whether the two share a wording or an address.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let is_shared = |wording: &String| other.wordings.iter().any(|theirs| folded(theirs) == folded(wording));
        self.slug() == other.slug() || self.wordings.iter().any(is_shared)
    }
}

/// Those that are long enough to tell messages apart, from the start of the text.
fn telling_words(text: &str) -> BTreeSet<String> {
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic()).take(400);
    words.filter(|word| word.len() > 3).map(str::to_ascii_lowercase).collect()
}

impl MessageIndex {
    /// For a line that is not in the index: the messages whose wording it has at least half of, closest first.
    pub fn closest_to(&self, line: &str) -> Vec<&LogMessage> {
        let words = telling_words(line);
        let shared = |wording: &String| {
            let own = telling_words(wording);
            Some(own.intersection(&words).count()).filter(|&count| count >= 2 && 2 * count >= own.len())
        };
        let scored = self.messages.iter().filter_map(|it| Some((it.wordings.iter().filter_map(shared).max()?, it)));
        scored.sorted_by_key(|&(count, _)| Reverse(count)).map(|(_, message)| message).take(3).collect()
    }

    /// Whether the texts have every word of `query` between them.
    pub fn has_words(texts: &[&str], query: &str) -> bool {
        let text = folded(&texts.join(" "));
        folded(query).split(' ').all(|word| word == "..." || text.contains(word))
    }
}
