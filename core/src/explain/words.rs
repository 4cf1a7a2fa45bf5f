//! The phrases that sentences share.

use super::text::{Text, text};
use crate::history::Past;
use crate::model::{
    ChangeKind, ConfChange, Content, Entry, KeyRequest, KeyValues, Keyword, Membership, Message, MessageKind, NodeSet,
    Request, Verb, printable,
};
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

/// The verb or pronoun that agrees with `nodes`.
pub fn agree(nodes: NodeSet, one: &'static str, many: &'static str) -> &'static str {
    if nodes.len() == 1 { one } else { many }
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
        Content::Empty => format!("{}'s empty entry", entry.author),
        Content::Proposed(proposal) => request(&proposal.request),
        Content::Ignored(proposal, _) => format!("the empty stand-in for {}", request(&proposal.request)),
        Content::AutoLeave => "the automatic leave-joint entry".into(),
    };
    Text::entry(entry.key, label)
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
        (_, None) => "empty".into(),
        (_, Some(write @ (Request::Write(_) | Request::Operation(_)))) => clipped(&write.to_string(), most),
        (_, Some(Request::Conf(leave))) if leave.is_leave() => "leave".into(),
        (_, Some(Request::Conf(conf))) => clipped(&change(conf), most),
    }
}

/// The label, with its index and term.
pub fn placed(entry: &Entry) -> Text {
    text!("{} (index {}, term {})", label(entry), entry.index, entry.term)
}

/// What an append carries, and the entry in it that is most worth following.
pub(super) fn carried<'a>(past: Past<'a>, message: &Message) -> (Text, Option<&'a Entry>) {
    let entries = || message.carried().take(3).filter_map(|index| past.carried(message, index));
    let lead = entries().find(|entry| entry.proposal().is_some()).or(entries().next()).map(|entry| &**entry);
    let text = match message.entry_count {
        1 | 2 if lead.is_some() => list(entries().map(|entry| label(entry))),
        _ => text!("entries {} to {}", message.index + 1, message.index + message.entry_count),
    };
    (text, lead)
}

pub fn configuration(membership: &Membership) -> Text {
    if membership.members().is_empty() {
        return "no members known".into();
    }
    let mut text = if membership.is_joint() {
        text!("joint, with new voters {} and old voters {}", names(membership.voters), names(membership.outgoing))
    } else {
        text!("{} {}", agree(membership.voters, "voter", "voters"), names(membership.voters))
    };
    if !membership.learners.is_empty() {
        text += text!("; {} {}", agree(membership.learners, "learner", "learners"), names(membership.learners));
    }
    text
}

/// "append m4", "rejection m6".
pub fn message_name(message: &Message) -> Text {
    text!("{} {}", message_kind(message.kind, message.reject), message.id)
}

pub fn message_kind(kind: MessageKind, reject: bool) -> &'static str {
    match (kind, reject) {
        (MessageKind::AppendReply, true) => "rejection",
        (MessageKind::AppendReply, false) => "append reply",
        (MessageKind::HeartbeatReply, _) => "heartbeat reply",
        (MessageKind::Vote, _) => "vote request",
        (MessageKind::PreVote, _) => "pre-vote request",
        (MessageKind::VoteReply, false) => "vote",
        (MessageKind::PreVoteReply, false) => "pre-vote",
        (MessageKind::VoteReply | MessageKind::PreVoteReply, true) => "refusal",
        (MessageKind::Propose, _) => "forwarded proposal",
        (kind, _) => kind.word(),
    }
}

/// What it takes to undo one of Raft's guarantees, as far as this run goes.
pub(super) fn grave_fault(past: Past) -> &'static str {
    if past.has_broken_a_rule() { "a lost disk or a broken rule" } else { "a lost disk" }
}
