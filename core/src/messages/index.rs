//! What the page fetches to explain a log, and to search the course.

use super::pattern::folded;
use serde::{Deserialize, Serialize};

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

impl MessageIndex {
    /// Whether the texts have every word of `query` between them.
    pub fn has_words(texts: &[&str], query: &str) -> bool {
        let text = folded(&texts.join(" "));
        folded(query).split(' ').all(|word| word == "..." || text.contains(word))
    }
}
