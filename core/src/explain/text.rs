//! An explanation before it is printed: words, the things that it names, and the facts that it states.

use super::facts::{DatedFact, Fact};
use super::rules::Rule;
use crate::model::{ClientId, Entry, EntryKey, EventId, Halt, MemberOp, MessageId, NodeId};
use std::borrow::Cow;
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
enum TextPart {
    Words(String),
    Node(NodeId),
    Message(MessageId),
    /// An entry, and what it is called here.
    Entry(EntryKey, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    parts: Vec<TextPart>,
    statements: Vec<DatedFact>,
}

impl Text {
    pub(super) fn entry(key: EntryKey, label: String) -> Self {
        Self { parts: vec![TextPart::Entry(key, label)], statements: Vec::new() }
    }

    pub fn statements(&self) -> &[DatedFact] {
        &self.statements
    }

    pub(super) fn stating(mut self, fact: Fact) -> Self {
        self.statements.push(DatedFact { fact, event: None, is_before: false });
        self
    }

    /// The same words, as being about the state that the event met.
    pub(super) fn beforehand(mut self) -> Self {
        self.statements.iter_mut().for_each(|statement| statement.is_before = true);
        self
    }

    /// The same words, as being about `event` wherever they name no other.
    pub(super) fn dated(mut self, event: EventId) -> Self {
        self.statements.iter_mut().for_each(|statement| statement.event = statement.event.or(Some(event)));
        self
    }

    /// Its words in order, with the thing that each stretch names, if any.
    pub fn pieces(&self) -> impl Iterator<Item = (Option<Subject>, Cow<'_, str>)> {
        self.parts.iter().map(|part| match part {
            TextPart::Words(words) => (None, words.into()),
            TextPart::Node(node) => (Some(Subject::Node(*node)), node.to_string().into()),
            TextPart::Message(id) => (Some(Subject::Message(*id)), id.to_string().into()),
            TextPart::Entry(key, label) => (Some(Subject::Entry(*key)), label.into()),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Whether the two say the same, though perhaps of other messages, as the tries of a retry do.
    pub fn repeats(&self, other: &Self) -> bool {
        let is_alike = |pair: (&TextPart, &TextPart)| match pair {
            (TextPart::Message(_), TextPart::Message(_)) => true,
            (TextPart::Entry(_, one), TextPart::Entry(_, other)) => one == other,
            (one, other) => one == other,
        };
        self.parts.len() == other.parts.len() && self.parts.iter().zip(&other.parts).all(is_alike)
    }

    pub(super) fn then(mut self, phrase: &(impl Phrase + ?Sized)) -> Self {
        phrase.add_to(&mut self);
        self
    }

    fn push(&mut self, part: TextPart) {
        match (self.parts.last_mut(), part) {
            (_, TextPart::Words(words)) if words.is_empty() => {}
            (Some(TextPart::Words(earlier)), TextPart::Words(words)) => *earlier += &words,
            (_, part) => self.parts.push(part),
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
        more.parts.into_iter().for_each(|part| self.push(part));
        self.statements.extend(more.statements);
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.pieces().try_for_each(|(_, words)| f.write_str(&words))
    }
}

/// What `text!` can put in a [`Text`].
pub trait Phrase {
    fn add_to(&self, text: &mut Text);
}

impl Phrase for NodeId {
    fn add_to(&self, text: &mut Text) {
        text.push(TextPart::Node(*self));
    }
}

impl Phrase for MessageId {
    fn add_to(&self, text: &mut Text) {
        text.push(TextPart::Message(*self));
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
                text.push(TextPart::Words(self.to_string()));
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
