//! Every line that is told of a step or a command. The headline, the story and `said` all choose from these.

use super::events::of_event;
use super::folding::folded;
use super::harm::violation;
use super::importance::Importance;
use crate::explain::explanation::{Explanation, Told};
use crate::history::Past;
use crate::model::{Action, EventId, EventKind};
use crate::timeline::Timeline;
use std::ops::Range;

/// How far back a line looks for one to join. A step or a retry loop has few different lines.
const REACH: usize = 24;

/// Most events of a long run are these, and are passed over quickly.
fn is_plain_heartbeat(kind: &EventKind) -> bool {
    use crate::model::Reception::Handled;
    matches!(kind, EventKind::Sent(message) | EventKind::Delivered(message, Handled) if message.kind.is_heartbeat_traffic())
}

fn lines_among(past: Past, ids: Range<EventId>) -> Vec<Told> {
    let mut lines: Vec<Told> = Vec::new();
    for id in ids.filter(|&id| !is_plain_heartbeat(&past.event(id).kind)) {
        if let Some(explanation) = of_event(past, id).filter(|it| Importance::of(it) > Importance::Routine) {
            lines.push(Told::at(id, explanation));
            // A node's entries first join each other, and may then join the same entries of another node.
            fold_last(&mut lines);
        }
        lines.extend(
            past.violations()
                .iter()
                .filter(|broken| broken.at == id)
                .map(|broken| Told::at(id, violation(past, broken))),
        );
    }
    lines
}

fn fold_last(lines: &mut Vec<Told>) {
    let Some((new, earlier)) = lines.split_last() else { return };
    let both = (0..earlier.len())
        .rev()
        .take(REACH)
        .find_map(|nth| Some((nth, folded(&earlier[nth].explanation, &new.explanation)?)));
    if let Some((nth, explanation)) = both {
        let Told { first, .. } = lines.remove(nth);
        let last = lines.pop().map_or(first, |new| new.last);
        let later = lines.split_off(nth);
        lines.push(Told { first, last, times: 1, explanation });
        fold_last(lines);
        lines.extend(later);
    }
}

/// The lines of the step that leads to `cursor`.
pub fn lines_of_step(timeline: &Timeline, cursor: usize) -> Vec<Told> {
    let (past, ids) = (timeline.past_at(cursor), timeline.events_of(cursor));
    let lines = lines_among(past, ids.clone());
    // A message that is moved by hand deserves a word, even if it is routine.
    if lines.is_empty() && matches!(timeline.action_of(cursor), Some(Action::Deliver(_))) {
        return ids.filter_map(|id| Some(Told::at(id, of_event(past, id)?))).take(1).collect();
    }
    lines
}

/// The lines of the steps after `cursors.start`, up to `cursors.end`. A line that is the same as an
/// earlier one only raises that line's count, unless something was decided between the two.
pub fn lines_of_command(timeline: &Timeline, cursors: Range<usize>) -> Vec<Told> {
    let mut lines: Vec<Told> = Vec::new();
    for new in (cursors.start + 1..=cursors.end).flat_map(|cursor| lines_of_step(timeline, cursor)) {
        let is_same = |line: &Told| line.explanation == new.explanation;
        let is_decisive = |explanation: &Explanation| Importance::of(explanation) >= Importance::Outcome;
        match lines.iter_mut().rev().take(REACH).find(|line| is_same(line) || is_decisive(&line.explanation)) {
            Some(line) if is_same(line) => (line.last, line.times) = (new.last, line.times + 1),
            _ => lines.push(new),
        }
    }
    lines
}

/// None if the step to `cursor` has only routine.
pub fn most_important(timeline: &Timeline, cursor: usize) -> Option<Told> {
    most_important_of(lines_among(timeline.past_at(cursor), timeline.events_of(cursor)))
}

pub fn most_important_of(lines: Vec<Told>) -> Option<Told> {
    lines.into_iter().max_by_key(|line| Importance::of(&line.explanation))
}

/// The most important line of the latest step that had more than routine.
pub fn headline(timeline: &Timeline) -> Option<Told> {
    // Bounds the search through a long stretch of nothing but heartbeats.
    const MOST_EVENTS: usize = 50_000;
    let earliest = timeline.past().event_count().saturating_sub(MOST_EVENTS);
    let mut steps = (1..=timeline.cursor()).rev().take_while(|&cursor| timeline.events_of(cursor).end > earliest);
    steps.find_map(|cursor| most_important(timeline, cursor))
}
