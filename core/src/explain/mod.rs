//! Turns events into plain sentences. Every number in them comes from the run,
//! and nothing here decides what Raft does.

mod clients;
mod elections;
mod entries;
mod importance;
mod messages;
mod operators;
mod rules;
mod standing;
mod story;
mod stuck;
mod surroundings;
mod violations;
pub mod words;

pub use importance::{Mark, NOTABLE, importance, mark};
pub use operators::{ailment, decision};
pub use rules::Rule;
pub use standing::{Standing, standing};
pub use story::{StoryLine, Tone, life_story};
pub use stuck::{Impasse, impasse, stuck};
pub use violations::{promise, violation};

use crate::history::Past;
use crate::model::*;
use crate::timeline::Timeline;
use std::mem::discriminant;

/// Something on the screen that can be selected or pointed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Node(NodeId),
    Message(MessageId),
    Entry(EntryKey),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: String,
    pub rule: Option<Rule>,
    pub subject: Option<Subject>,
}

impl Sentence {
    fn new(text: String) -> Self {
        Self { text, rule: None, subject: None }
    }

    fn by(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    fn on_node(self, node: NodeId) -> Self {
        Self { subject: Some(Subject::Node(node)), ..self }
    }

    fn on_entry(self, entry: &Entry) -> Self {
        Self { subject: Some(Subject::Entry(entry.key)), ..self }
    }
}

/// What event `id` means, using only what was known when it happened.
pub fn sentence(past: Past, id: EventId) -> Option<Sentence> {
    let event = past.events().get(id)?;
    let before = past.before(id);
    match &event.what {
        What::Sent(message) => Some(messages::sent(past.before(id + 1), event, message)),
        What::Delivered(message, reception) => Some(messages::delivered(before, message, *reception)),
        What::Lost(message, why) => Some(messages::lost(before, message, *why)),
        What::Operator(event) => Some(operators::sentence(event)),
        what => entries::sentence(before, what)
            .or_else(|| elections::sentence(what))
            .or_else(|| clients::sentence(before, event))
            .or_else(|| surroundings::sentence(what)),
    }
}

/// The most important thing in the latest step that had anything notable, and its event.
pub fn headline(timeline: &Timeline) -> Option<(EventId, Sentence)> {
    // Bounds the search through a long stretch of nothing but heartbeats.
    const REACH: usize = 50_000;
    let past = timeline.past();
    let events = past.events();
    let earliest = events.len().saturating_sub(REACH);
    let latest = (earliest..events.len()).rfind(|&id| importance(past, &events[id]) >= NOTABLE)?;
    let step = timeline.events_of(timeline.cursor_after(latest));
    match past.violations().iter().find(|broken| step.contains(&broken.at)) {
        Some(broken) => Some((broken.at, violation(past, broken))),
        None => most_important(past, step),
    }
}

/// The most important event among `ids`, worded so that it is still true once all of them have happened.
pub fn most_important(past: Past, ids: std::ops::Range<EventId>) -> Option<(EventId, Sentence)> {
    let events = past.events();
    let first = ids.clone().rev().max_by_key(|&id| importance(past, &events[id]))?;
    let later = first..ids.end;
    let id = match &events[first].what {
        What::Stored { entry, .. } => {
            let storer = |event: &Event| match &event.what {
                What::Stored { node, entry: stored } if stored.key == entry.key => Some(*node),
                _ => None,
            };
            return Some((
                first,
                entries::stored(past.before(ids.end), events[later].iter().filter_map(storer).collect(), entry),
            ));
        }
        what @ (What::Crashed(_) | What::Wiped(_) | What::Started(_) | What::Restarted { .. }) => {
            let alike = events[later].iter().filter_map(|event| surroundings::same_mishap(what, &event.what));
            return Some((first, surroundings::mishap(what, alike.collect())?));
        }
        What::Overwritten { node, .. } => {
            let is_next = |event: &&Event| matches!(event.what, What::Overwritten { node: same, .. } if same == *node);
            let mut said = sentence(past, first)?;
            if let more @ 1.. = events[first + 1..ids.end].iter().take_while(is_next).count() as u32 {
                said.text +=
                    &format!(" {node} also gives up the {} after it.", words::counted(more, "entry", "entries"));
            }
            return Some((first, said));
        }
        // These give a running count, which the step's later replies to the same node raise.
        What::Delivered(message, reception @ (Reception::Acknowledged { .. } | Reception::VoteCounted { .. })) => {
            later.rev().find(|&id| match &events[id].what {
                What::Delivered(other, kind) => {
                    (other.to, other.index, discriminant(kind)) == (message.to, message.index, discriminant(reception))
                }
                _ => false,
            })?
        }
        _ => first,
    };
    Some((id, sentence(past, id)?))
}

/// The events of one step that a story of the run should tell: the most important
/// consequence of each message or timer, and everything that turns the plot.
pub fn highlights(past: Past, ids: std::ops::Range<EventId>) -> Vec<EventId> {
    const ALWAYS_TOLD: u8 = 80;
    const WORTH_TELLING: u8 = 25;
    let mut told = Vec::new();
    let mut start = ids.start;
    for group in past.events()[ids].chunk_by(|a, b| a.cause == b.cause) {
        let top = group.iter().enumerate().rev().max_by_key(|(_, event)| importance(past, event)).map(|(nth, _)| nth);
        for (nth, event) in group.iter().enumerate() {
            let is_decision = matches!(event.what, What::Operator(_) | What::Delivered(_, Reception::VoteRefused(_)));
            let least = if Some(nth) == top || is_decision { WORTH_TELLING } else { ALWAYS_TOLD };
            if importance(past, event) >= least {
                told.push(start + nth);
            }
        }
        start += group.len();
    }
    told
}
