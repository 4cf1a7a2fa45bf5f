//! The phrases that sentences share.

use super::names::KindOfMessage;
use super::text::{Number, Phrase, Text, text};
use crate::explain::explanation::{EntryList, Headcount, MessageLabel};
use crate::explain::facts::Share;
use crate::model::{
    ChangeKind, ConfChange, Content, Ending, Entry, KeyRequest, KeyValues, Membership, Message, MessageKind, Names,
    NodeSet, Proposal, Request, Verb, printable,
};
use smol_str::SmolStr;
use unicode_width::UnicodeWidthChar;

/// "a", "a and b", "a, b and c".
pub fn list(items: impl IntoIterator<Item = Text>) -> Text {
    let mut items: Vec<Text> = items.into_iter().collect();
    match (items.pop(), items.is_empty()) {
        (None, _) => "none".into(),
        (Some(only), true) => only,
        (Some(last), false) => {
            text!("{} and {last}", items.into_iter().reduce(|list, item| text!("{list}, {item}")).unwrap_or_default())
        }
    }
}

pub fn names(nodes: NodeSet) -> Text {
    list(nodes.iter().map(|node| text!("{node}")))
}

pub fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// How many Latin letters' room it takes. A Chinese character or an emoji takes two.
pub fn columns(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// A mark counts as a letter, so that no text can be long and yet take no room.
fn columns_of(character: char) -> usize {
    character.width().unwrap_or(1).max(1)
}

/// A user's text on one line, cut to `most` [`columns`].
pub fn clipped(text: &str, most: usize) -> String {
    let shown = printable(&text.chars().take(most.saturating_add(1)).collect::<String>());
    if columns(&shown) <= most {
        return shown;
    }
    let mut used = 0;
    let fits = |&character: &char| {
        used += columns_of(character);
        used < most
    };
    shown.chars().take_while(fits).chain(['…']).collect()
}

/// The first `most` keys and values.
pub fn store(store: &KeyValues, most: usize) -> String {
    let mut pairs: Vec<String> =
        store.iter().take(most).map(|(key, value)| clipped(&format!("{key}={value}"), 40)).collect();
    pairs.extend((store.len() > most).then(|| format!("{} more", store.len() - most)));
    if pairs.is_empty() { "nothing".into() } else { pairs.join(", ") }
}

pub fn request(request: &Request) -> String {
    match request {
        Request::Write(request) => key_request(request),
        Request::Conf(change) => format!("“{change}”"),
        Request::Operation(operation) => key_request(&operation.request),
    }
}

pub fn key_request(request: &KeyRequest) -> String {
    let write = request.as_write().map(|write| clipped(&write.to_string(), 40)).unwrap_or_default();
    match &request.verb {
        Verb::Get { local } => format!("a {}read of {}", if *local { "local " } else { "" }, clipped(&request.key, 40)),
        Verb::SetIf { expected, .. } => {
            format!("“{write} if {}”", expected.as_deref().map_or("unset".into(), |value| clipped(value, 40)))
        }
        Verb::Set(_) | Verb::Add(_) => write,
    }
}

pub fn label(entry: &Entry) -> Text {
    let label = match &entry.content {
        Content::Empty => Text::either(text!("{entry.author}'s new-term entry"), text!("{entry.index}@{entry.term}")),
        Content::Proposed(proposal) => text!("{proposal}"),
        Content::Ignored(proposal, _) => text!("{entry.author}'s ignored {proposal}"),
        Content::AutoLeave => text!("“leave-joint”"),
        Content::Stated => text!("{entry.index}@{entry.term}"),
    };
    Text::entry(entry.key, label)
}

/// "index 3".
pub(super) fn place(entry: &Entry) -> Text {
    Text::entry(entry.key, text!("index {entry.index}"))
}

/// A label for a log cell, of at most `most` characters.
pub fn short_label(entry: &Entry, most: usize) -> String {
    let change = |change: &ConfChange| {
        let signed = change.changes.iter().map(|(kind, nodes)| match kind {
            ChangeKind::AddVoter => format!("+V{nodes}"),
            ChangeKind::AddLearner => format!("+L{nodes}"),
            ChangeKind::Remove => format!("−{nodes}"),
        });
        signed.collect::<Vec<_>>().join(" ")
    };
    match (&entry.content, entry.effect()) {
        (Content::Ignored(..), _) => "ignored".into(),
        (Content::Stated, _) => clipped(&entry.position().to_string(), most),
        (_, None) => "new term".into(),
        (_, Some(write @ (Request::Write(_) | Request::Operation(_)))) => clipped(&write.to_string(), most),
        (_, Some(Request::Conf(leave))) if leave.is_leave() => "leave".into(),
        (_, Some(Request::Conf(conf))) => clipped(&change(conf), most),
    }
}

/// The label, with its index and term.
pub fn placed(entry: &Entry) -> Text {
    text!("{} (index {}, term {})", label(entry), entry.index, entry.term)
}

pub fn configuration(membership: &Membership) -> Text {
    if membership.members().is_empty() {
        return "no members known".into();
    }
    let Membership { voters, outgoing, learners, .. } = *membership;
    let voting = match membership.is_joint() {
        true => text!("joint, with new {voters|voter|voters} {voters} and old {outgoing|voter|voters} {outgoing}"),
        false => text!("{voters|voter|voters} {voters}"),
    };
    if learners.is_empty() { voting } else { text!("{voting}; {learners|learner|learners} {learners}") }
}

/// "The voters are n1 and n2. The learner is n3."
pub(super) fn members(membership: &Membership) -> Text {
    let Membership { voters, outgoing, learners, .. } = *membership;
    let voting = match membership.is_joint() {
        true => text!(
            "The new {voters|voter is|voters are} {voters}, and the old {outgoing|voter is|voters are} {outgoing}."
        ),
        false => text!("The {voters|only voter is|voters are} {voters}."),
    };
    if learners.is_empty() { voting } else { text!("{voting} {learners} {learners|is a learner|are learners}.") }
}

/// "2", or "2 new and 2 old".
pub(super) fn needed(count: &Headcount) -> Text {
    match count.needed() {
        (new, Some(old)) => text!("{new} new and {old} old"),
        (new, None) => text!("{new}"),
    }
}

/// "2 of n1, n2 and n3", or two such while the configuration is joint.
pub(super) fn needed_by_name(count: &Headcount) -> Text {
    let Membership { voters, outgoing, .. } = count.membership;
    match count.needed() {
        (new, Some(old)) => text!("{new} of {voters}, and also {old} of {outgoing}"),
        (new, None) => text!("{new} of {voters}"),
    }
}

fn share(count: &Headcount) -> Text {
    let Share { new: (some, all), old } = count.share();
    match (old, all as u32) {
        (Some((some_old, all_old)), _) => text!("{some} of {all} new voters and {some_old} of {all_old} old"),
        (None, all) => text!("{some} of {all} {all|voter|voters}"),
    }
}

fn entries(entries: &EntryList) -> Text {
    let more = (entries.more > 0).then(|| text!("{entries.more} more {entries.more|entry|entries}"));
    list(entries.named.iter().map(|entry| label(entry)).chain(more))
}

/// "append", or "appends" if it goes to several nodes.
fn kind_in(message: &MessageLabel) -> Text {
    text!("{}", KindOfMessage { kind: message.kind, reject: message.reject, is_plural: message.to.len() > 1 })
}

/// How each of these reads in a template.
macro_rules! phrases {
    ($($kind:ty => $words:expr;)+) => {$(
        impl Phrase for $kind {
            fn add_to(&self, text: &mut Text) {
                $words(self).add_to(text);
            }
        }
    )+};
}

phrases! {
    NodeSet => |nodes: &NodeSet| names(*nodes);
    Entry => label;
    EntryList => entries;
    Headcount => share;
    MessageLabel => kind_in;
    KeyRequest => key_request;
    Proposal => |proposal: &Proposal| request(&proposal.request);
    // A key or a value.
    SmolStr => |text: &SmolStr| clipped(text, 40);
}

impl Number for EntryList {
    fn is_one(&self) -> bool {
        self.count() == 1
    }
}

/// "append m4", "rejection m6".
pub fn message_name(message: &Message) -> Text {
    text!("{} {message.id}", KindOfMessage::of(message.kind, message.reject))
}

pub fn message_kind(kind: MessageKind, reject: bool, names: Names) -> &'static str {
    KindOfMessage::of(kind, reject).name(names)
}

/// "has no value", "is 1".
pub(super) fn holding(value: Option<&SmolStr>) -> Text {
    value.map_or_else(|| text!("has no value"), |value| text!("is {value}"))
}

/// To follow "hears".
pub(super) fn answer(request: &KeyRequest, ending: &Ending) -> Text {
    match (&request.verb, ending) {
        (Verb::Get { .. }, Ending::Ok(value)) => text!("that {request.key} {}", holding(value.as_ref())),
        (_, Ending::Ok(Some(sum))) => text!("that {request} made {request.key} {sum}"),
        (_, Ending::Ok(None)) => text!("that {request} succeeded"),
        (_, Ending::Refused) => text!("that the store refused {request}"),
        (_, Ending::Failed) => text!("that {request} failed"),
        (_, Ending::Unknown) => text!("nothing about {request}"),
    }
}
