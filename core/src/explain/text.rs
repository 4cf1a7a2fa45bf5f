//! An explanation before it is printed: words, and the things that it names.

use super::rules::Rule;
use crate::model::{ClientId, Entry, EntryKey, Halt, MemberOp, MessageId, NodeId};
use std::fmt;
use std::ops::AddAssign;
use std::rc::Rc;

pub(super) use raftlens_macros::text;

/// Something on the screen that can be selected or pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Node(NodeId),
    Message(MessageId),
    Entry(EntryKey),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Words(String),
    Node(NodeId),
    Message(MessageId),
    /// An entry, and what it is called here.
    Entry(EntryKey, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<Part>);

impl Text {
    pub(super) fn entry(key: EntryKey, label: String) -> Self {
        Self(vec![Part::Entry(key, label)])
    }

    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the two say the same, though perhaps of other messages, as the tries of a retry do.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_alike = |pair: (&Part, &Part)| match pair {
            (Part::Message(_), Part::Message(_)) => true,
            (Part::Entry(_, one), Part::Entry(_, other)) => one == other,
            (one, other) => one == other,
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_alike)
    }

    pub(super) fn then(mut self, phrase: &(impl Phrase + ?Sized)) -> Self {
        phrase.add_to(&mut self);
        self
    }

    fn push(&mut self, part: Part) {
        match (self.0.last_mut(), part) {
            (_, Part::Words(words)) if words.is_empty() => {}
            (Some(Part::Words(earlier)), Part::Words(words)) => *earlier += &words,
            (_, part) => self.0.push(part),
        }
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::default().then(words)
    }
}

impl AddAssign for Text {
    fn add_assign(&mut self, more: Self) {
        more.0.into_iter().for_each(|part| self.push(part));
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Words(words) | Part::Entry(_, words) => f.write_str(words),
            Part::Node(node) => write!(f, "{node}"),
            Part::Message(message) => write!(f, "{message}"),
        })
    }
}

/// What `text!` can put in a [`Text`].
pub trait Phrase {
    fn add_to(&self, text: &mut Text);
}

impl Phrase for NodeId {
    fn add_to(&self, text: &mut Text) {
        text.push(Part::Node(*self));
    }
}

impl Phrase for MessageId {
    fn add_to(&self, text: &mut Text) {
        text.push(Part::Message(*self));
    }
}

impl Phrase for Text {
    fn add_to(&self, text: &mut Text) {
        *text += self.clone();
    }
}

impl<T: Phrase + ?Sized> Phrase for &T {
    fn add_to(&self, text: &mut Text) {
        (**self).add_to(text);
    }
}

macro_rules! plain_phrases {
    ($($kind:ty),+) => {$(
        impl Phrase for $kind {
            fn add_to(&self, text: &mut Text) {
                text.push(Part::Words(self.to_string()));
            }
        }
    )+};
}

plain_phrases!(str, String, Rc<str>, u8, u32, usize, ClientId, Halt, MemberOp);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: Text,
    pub rule: Option<Rule>,
    pub subject: Option<Subject>,
}

impl Sentence {
    pub(super) fn new(text: Text) -> Self {
        Self { text, rule: None, subject: None }
    }

    pub(super) fn by(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    pub(super) fn on_node(self, node: NodeId) -> Self {
        Self { subject: Some(Subject::Node(node)), ..self }
    }

    pub(super) fn on_entry(self, entry: &Entry) -> Self {
        Self { subject: Some(Subject::Entry(entry.key)), ..self }
    }
}
