//! One sentence for several events of a kind, so that a story leaves none of them out.

use super::events::sentence;
use super::messages::never_resent;
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{counted, label, list, message_kind, names, placed};
use crate::history::Past;
use crate::model::{Entry, EventId, EventKind, Loss, Message};
use std::collections::BTreeMap;
use std::ops::Range;

/// More messages, entries or senders than this are counted, and not named.
const MOST_NAMED: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Drop,
    Purge,
    Hold,
    Release,
    Copy,
}

fn deed(kind: &EventKind) -> Option<(Deed, Message)> {
    match *kind {
        EventKind::Lost(message, Loss::Dropped) => Some((Deed::Drop, message)),
        EventKind::Lost(message, Loss::Purged) => Some((Deed::Purge, message)),
        EventKind::Held(message) => Some((Deed::Hold, message)),
        EventKind::Released(message) => Some((Deed::Release, message)),
        EventKind::Duplicated { copy, .. } => Some((Deed::Copy, copy)),
        _ => None,
    }
}

/// If event `id` did something to a message, and its `step` did the same to others: all of that.
pub fn tampering(past: Past, id: EventId, step: Range<EventId>) -> Option<Sentence> {
    let (own, _) = deed(&past.event(id).kind)?;
    let alike = past.events_in(step).filter_map(|event| deed(&event.kind)).filter(|(deed, _)| *deed == own);
    let messages: Vec<Message> = alike.map(|(_, message)| message).collect();
    let (count, which) = (Some(messages.len()).filter(|&count| count > 1)?, inventory(past, &messages));
    let mut text = match own {
        Deed::Drop => text!("{count} messages are dropped: {which}."),
        Deed::Purge => text!("A restore agent discards {count} messages: {which}."),
        Deed::Hold => text!("The network holds {count} messages back, until they are released: {which}."),
        Deed::Release => text!("The network lets {count} messages go on: {which}."),
        Deed::Copy => text!("The network copies {count} messages, as {which}."),
    };
    if let (Deed::Drop, Some((warning, _))) = (own, messages.iter().find_map(|message| never_resent(message.kind))) {
        text += text!(" {warning}");
    }
    Some(Sentence { text, subject: sentence(past, id)?.subject, rule: Some(Rule::Network) })
}

/// "n1's appends m7 and m8 to n2 and n3, carrying x=1; n2's heartbeat reply m9 to n1".
fn inventory(past: Past, messages: &[Message]) -> Text {
    let mut sorts: BTreeMap<_, Vec<&Message>> = BTreeMap::new();
    for message in messages {
        sorts.entry((message.entry_count == 0, message.from, message.kind, message.reject)).or_default().push(message);
    }
    let rest: usize = sorts.values().skip(MOST_NAMED).map(Vec::len).sum();
    let named = sorts.values().take(MOST_NAMED).map(|alike| one_sort(past, alike));
    let all = named.chain((rest > 0).then(|| text!("and {rest} more")));
    all.reduce(|earlier, sort| text!("{earlier}; {sort}")).unwrap_or_default()
}

fn one_sort(past: Past, messages: &[&Message]) -> Text {
    let Message { id, from, kind, reject, .. } = *messages[0];
    let (kind, to) = (message_kind(kind, reject), names(messages.iter().map(|message| message.to).collect()));
    let what = match messages.len() {
        1 => text!("{kind} {id}"),
        ..=MOST_NAMED => text!("{} {}", plural(kind), list(messages.iter().map(|message| text!("{}", message.id)))),
        count => text!("{count} {}", plural(kind)),
    };
    text!("{from}'s {what} to {to}{}", cargo(past, messages))
}

fn plural(kind: &str) -> String {
    match kind.strip_suffix(" reply") {
        Some(stem) => format!("{stem} replies"),
        None if kind.contains('-') && !kind.starts_with("pre-") => format!("{kind} messages"),
        None => format!("{kind}s"),
    }
}

fn cargo(past: Past, messages: &[&Message]) -> Text {
    let carried = messages
        .iter()
        .flat_map(|message| message.carried().take(MOST_NAMED + 1).filter_map(|index| past.carried(message, index)));
    let entries: BTreeMap<_, &Entry> = carried.map(|entry| ((entry.index, entry.key), &**entry)).collect();
    let last = messages.iter().map(|message| *message.carried().end()).max().unwrap_or_default();
    match entries.first_key_value() {
        None => Text::default(),
        Some(_) if entries.len() <= MOST_NAMED => text!(", carrying {}", list(entries.into_values().map(label))),
        Some(((first, _), _)) => text!(", carrying entries from index {first} to {last}"),
    }
}

/// If event `id` stored the first of several entries from one append: all of them.
pub fn stores(past: Past, id: EventId) -> Option<Sentence> {
    let EventKind::Stored { node, .. } = past.event(id).kind else { return None };
    let cause = past.event(id).cause;
    let later = past.events_in(id + 1..past.event_count()).map_while(|event| match event.kind {
        EventKind::Stored { entry, .. } if event.cause == cause => Some(entry),
        _ => None,
    });
    let (before_last, last) = later.enumerate().last()?;
    let mut said = sentence(past, id)?;
    said.text += match before_last {
        0 => text!(" {node} also stores {}.", placed(&last)),
        _ => text!(
            " {node} also stores the {} after it, up to {}.",
            counted(before_last as u32 + 1, "entry", "entries"),
            placed(&last)
        ),
    };
    Some(said)
}
