//! Chooses which of a step's events to tell.

use super::events::sentence;
use super::importance::{Importance, importance};
use super::text::{Sentence, Text, text};
use super::violations::violation;
use super::{bundles, entries, surroundings, words};
use crate::history::Past;
use crate::model::{Action, ClientEvent, Content, Event, EventId, EventKind, Ignored, Loss, Reception};
use crate::timeline::Timeline;
use std::mem::discriminant;
use std::ops::Range;

/// The most important thing in the latest step that had anything notable, and its event.
pub fn headline(timeline: &Timeline) -> Option<(EventId, Sentence)> {
    // Bounds the search through a long stretch of nothing but heartbeats.
    const REACH: usize = 50_000;
    let past = timeline.past();
    let earliest = past.event_count().saturating_sub(REACH);
    let latest =
        (earliest..past.event_count()).rfind(|&id| importance(past, &past.event(id)) >= Importance::NOTABLE)?;
    let step = timeline.events_of(timeline.cursor_after(latest));
    match past.violations().iter().find(|broken| step.contains(&broken.at)) {
        Some(broken) => Some((broken.at, violation(past, broken))),
        None => most_important(past, step),
    }
}

/// The most important event among `ids`, worded so that it is still true once all of them have happened.
pub fn most_important(past: Past, ids: Range<EventId>) -> Option<(EventId, Sentence)> {
    let is_overtaken = |id: EventId| match &past.event(id).kind {
        EventKind::HeldBack { entry, .. } => past.commit_of(entry).is_some_and(|at| (id..ids.end).contains(&at)),
        _ => false,
    };
    let first =
        ids.clone().rev().filter(|&id| !is_overtaken(id)).max_by_key(|&id| importance(past, &past.event(id)))?;
    let later = first..ids.end;
    let id = match &past.event(first).kind {
        EventKind::Stored { entry, .. } => {
            let storer = |event: Event| match &event.kind {
                EventKind::Stored { node, entry: stored } if stored.key == entry.key => Some(*node),
                _ => None,
            };
            let mut said =
                entries::stored(past.before(ids.end), past.events_in(later).filter_map(storer).collect(), entry);
            said.text = said.text.dated(ids.end - 1);
            return Some((first, said));
        }
        kind @ (EventKind::Crashed { .. }
        | EventKind::Wiped(_)
        | EventKind::Started(_)
        | EventKind::Restarted { .. }) => {
            let alike = past.events_in(later).filter_map(|event| surroundings::same_start_or_stop(kind, &event.kind));
            return Some((first, surroundings::start_or_stop(kind, alike.collect())?));
        }
        EventKind::Overwritten { node, .. } => {
            let is_next =
                |event: &Event| matches!(event.kind, EventKind::Overwritten { node: same, .. } if same == *node);
            let mut said = sentence(past, first)?;
            if let more @ 1.. = past.events_in(first + 1..ids.end).take_while(is_next).count() as u32 {
                said.text += text!(" {node} also gives up the {} after it.", words::counted(more, "entry", "entries"));
            }
            return Some((first, said));
        }
        // The commit is the news, and the answer follows from it.
        EventKind::Client(ClientEvent::Ended { .. }) => {
            let (cause, answer) = (past.event(first).cause, sentence(past, first)?);
            let is_commit = |event: Event| event.cause == cause && matches!(event.kind, EventKind::Committed { .. });
            let Some(commit) = (ids.start..first).rfind(|&id| is_commit(past.event(id))) else {
                return Some((first, answer));
            };
            let mut said = sentence(past, commit)?;
            said.text = text!("{} {}", said.text.dated(commit), answer.text);
            return Some((first, said));
        }
        // These give a running count, which the step's later replies to the same node raise.
        EventKind::Delivered(message, reception @ (Reception::Acknowledged { .. } | Reception::VoteCounted { .. })) => {
            later.rev().find(|&id| match &past.event(id).kind {
                EventKind::Delivered(other, its_reception) => {
                    (other.to, other.index, discriminant(its_reception))
                        == (message.to, message.index, discriminant(reception))
                }
                _ => false,
            })?
        }
        _ => first,
    };
    Some((id, bundles::tampering(past, id, ids).or_else(|| sentence(past, id))?))
}

/// What a story of the run should tell of the step to `cursor`, each with its event.
pub fn highlights(timeline: &Timeline, cursor: usize) -> Vec<(EventId, Sentence)> {
    let (past, ids) = (timeline.past_at(cursor), timeline.events_of(cursor));
    let tell = |id| {
        let bundle = bundles::tampering(past, id, ids.clone()).or_else(|| bundles::stores(past, id));
        Some((id, bundle.or_else(|| sentence(past, id))?))
    };
    let told: Vec<_> = worth_telling(past, ids.clone()).into_iter().filter_map(tell).collect();
    // A message that is moved by hand deserves a word, even if it was routine.
    if told.is_empty() && matches!(timeline.action_of(cursor), Some(Action::Deliver(_))) {
        return most_important(past, ids).into_iter().collect();
    }
    told
}

/// The most important consequence of each message or timer, all that the crate turns away, and
/// everything that turns the plot.
fn worth_telling(past: Past, ids: Range<EventId>) -> Vec<EventId> {
    let mut told = Vec::new();
    let mut start = ids.start;
    for group in past.events_in(ids).collect::<Vec<_>>().chunk_by(|a, b| a.cause == b.cause) {
        // A wait, a breach, or what a client hears, is told besides what the node did, and takes nothing's place.
        let deeds = group
            .iter()
            .enumerate()
            .filter(|(_, event)| !is_about_a_wait(&event.kind) && !matches!(event.kind, EventKind::Client(_)))
            .filter(|(_, event)| importance(past, event) != Importance::Breach);
        let top = deeds.rev().max_by_key(|(_, event)| importance(past, event)).map(|(nth, _)| nth);
        // The end of a wait can set off several things that have nothing to do with each other.
        let ends_a_wait = group.iter().any(|event| {
            matches!(event.kind, EventKind::Resumed(_) | EventKind::Synced { .. } | EventKind::Applied { .. })
        });
        for (nth, event) in group.iter().enumerate() {
            let is_decision =
                matches!(event.kind, EventKind::Operator(_) | EventKind::Delivered(_, Reception::VoteRefused(_)));
            let is_auto_leave =
                matches!(&event.kind, EventKind::Appended { entry, .. } if entry.content == Content::AutoLeave);
            let least = match Some(nth) == top || is_decision || is_auto_leave || is_about_a_wait(&event.kind) {
                true => Importance::WORTH_TELLING,
                false if ends_a_wait => Importance::ReadAsked,
                false => Importance::ALWAYS_TOLD,
            };
            // The first of a purge speaks for them all.
            let opens_a_purge = is_purged(event) && !group[..nth].last().is_some_and(is_purged);
            if (importance(past, event) >= least && !is_purged(event)) || is_turned_away(&event.kind) || opens_a_purge {
                told.push(start + nth);
            }
        }
        start += group.len();
    }
    told
}

/// Leaves out the surplus that every election and every write has.
fn is_turned_away(kind: &EventKind) -> bool {
    match kind {
        EventKind::Delivered(_, Reception::Ignored(why)) => {
            !matches!(why, Ignored::CountOver(_) | Ignored::NothingNew { .. })
        }
        EventKind::Delivered(_, Reception::StaleTerm { .. } | Reception::UnknownSender | Reception::Guarded(_)) => true,
        EventKind::CampaignIgnored { .. } => true,
        _ => false,
    }
}

fn is_purged(event: &Event) -> bool {
    matches!(event.kind, EventKind::Lost(_, Loss::Purged))
}

fn is_about_a_wait(kind: &EventKind) -> bool {
    matches!(
        kind,
        EventKind::WriteWaits { .. }
            | EventKind::Withheld { .. }
            | EventKind::Synced { .. }
            | EventKind::Committed { waits: Some(_), .. }
            | EventKind::Applied { .. }
            | EventKind::ReadWaits { .. }
            | EventKind::CommandLost { .. }
    )
}
