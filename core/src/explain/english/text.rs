//! Words in which nodes, entries and kinds of message stay themselves until they are printed.

use super::names::{KindOfMessage, Variable};
use crate::model::{ClientId, EntryKey, Halt, MemberOp, MessageId, Names, NodeId, NodeSet};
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
    Kind(KindOfMessage),
    /// In plain words, and in the paper's.
    Either(Text, Text),
    /// An entry, and what it is called here.
    Entry(EntryKey, Text),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    parts: Vec<TextPart>,
    names: Names,
}

impl Text {
    pub(super) fn entry(key: EntryKey, label: Text) -> Self {
        Self { parts: vec![TextPart::Entry(key, label)], names: Names::Plain }
    }

    pub(super) fn either(plain: Text, paper: Text) -> Self {
        Self { parts: vec![TextPart::Either(plain, paper)], names: Names::Plain }
    }

    /// The same, to be printed with these names.
    pub fn named(self, names: Names) -> Self {
        Self { names, ..self }
    }

    /// Its words in order, with the thing that each stretch names, if any.
    pub fn pieces(&self) -> impl Iterator<Item = (Option<Subject>, Cow<'_, str>)> {
        self.parts.iter().map(|part| match part {
            TextPart::Words(words) => (None, words.into()),
            TextPart::Node(node) => (Some(Subject::Node(*node)), self.names.node(*node).into()),
            TextPart::Message(id) => (Some(Subject::Message(*id)), id.to_string().into()),
            TextPart::Kind(kind) => (None, kind.name(self.names).into()),
            TextPart::Either(plain, paper) => {
                (None, self.names.pick(plain, paper).clone().named(self.names).to_string().into())
            }
            TextPart::Entry(key, label) => {
                (Some(Subject::Entry(*key)), label.clone().named(self.names).to_string().into())
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn word_count(&self) -> usize {
        self.to_string().split_whitespace().count()
    }

    /// Joins sentences. Either side may be empty.
    pub fn followed_by(self, next: Self) -> Self {
        let gap = if self.is_empty() || next.is_empty() { "" } else { " " };
        self.then(gap).then(&next)
    }

    pub(super) fn then(mut self, phrase: &(impl Phrase + ?Sized)) -> Self {
        phrase.add_to(&mut self);
        self
    }

    /// Adds the word that agrees with `number`.
    pub(super) fn then_either(self, number: &impl Number, one: &str, many: &str) -> Self {
        self.then(if number.is_one() { one } else { many })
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
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.pieces().try_for_each(|(_, words)| f.write_str(&words))
    }
}

/// An explanation in words. The because may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wording {
    pub headline: Text,
    pub because: Text,
}

impl Wording {
    /// Adds sentences to the because.
    pub(super) fn and(self, more: impl Into<Option<Text>>) -> Self {
        Self { because: self.because.followed_by(more.into().unwrap_or_default()), ..self }
    }

    pub fn named(self, names: Names) -> Self {
        Self { headline: self.headline.named(names), because: self.because.named(names) }
    }

    pub fn whole(self) -> Text {
        self.headline.followed_by(self.because)
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.clone().whole().fmt(f)
    }
}

/// What `text!` can put in a [`Text`].
pub trait Phrase {
    fn add_to(&self, text: &mut Text);
}

/// What a verb or a noun can agree with.
pub trait Number {
    fn is_one(&self) -> bool;
}

impl Number for u32 {
    fn is_one(&self) -> bool {
        *self == 1
    }
}

impl Number for NodeSet {
    fn is_one(&self) -> bool {
        self.len() == 1
    }
}

impl<T: Number> Number for &T {
    fn is_one(&self) -> bool {
        (**self).is_one()
    }
}

impl<T: Phrase + ?Sized> Phrase for &T {
    fn add_to(&self, text: &mut Text) {
        (**self).add_to(text);
    }
}

impl<T: Phrase + ?Sized> Phrase for Rc<T> {
    fn add_to(&self, text: &mut Text) {
        (**self).add_to(text);
    }
}

impl Phrase for Text {
    fn add_to(&self, text: &mut Text) {
        *text += self.clone();
    }
}

macro_rules! phrases {
    ($($kind:ty),+ => |$value:ident| $part:expr) => {$(
        impl Phrase for $kind {
            fn add_to(&self, text: &mut Text) {
                let $value = self;
                text.push($part);
            }
        }
    )+};
}

phrases!(str, String, u8, u32, usize, ClientId, Halt, MemberOp => |value| TextPart::Words(value.to_string()));
phrases!(NodeId => |node| TextPart::Node(*node));
phrases!(MessageId => |id| TextPart::Message(*id));
phrases!(KindOfMessage => |kind| TextPart::Kind(*kind));
phrases!(Variable => |variable| TextPart::Either(variable.plain.into(), variable.paper.into()));
