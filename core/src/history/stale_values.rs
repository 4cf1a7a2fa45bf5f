//! Rules out most wrong histories with no search, by asking which write each answer can have seen.
//!
//! A write and the answers that saw it stand together in any order, because the next write ends its value. So a
//! history is wrong if an answer can have seen no write, or if two such groups must each come before the other.

use super::timed::Timed;
use crate::model::{Ending, Verb};
use itertools::Itertools;
use smol_str::SmolStr;
use std::collections::BTreeMap;

/// An event's id plus one, so that 0 is before the run.
type Time = usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leaves<'a> {
    Value(Option<&'a SmolStr>),
    /// An addition whose sum nobody heard.
    AnyNumber,
}

struct PossibleSource {
    /// Its place among the operations. The key's first, unset state comes after them all.
    place: usize,
    began: Time,
    ended: Time,
    /// Of this and all that began before it and leave the same.
    latest_end: Time,
}

/// False shows nothing. `operations` are in the order begun.
pub fn rule_out(operations: &[Timed]) -> bool {
    let span = |it: &Timed| (it.began + 1, it.answered.map_or(Time::MAX, |(ended, _)| ended + 1));
    let unset = PossibleSource { place: operations.len(), began: 0, ended: 0, latest_end: 0 };
    let mut writers = BTreeMap::from([(Leaves::Value(None), vec![unset])]);
    // For each write's group: the first end and the last beginning of its operations.
    let mut groups = BTreeMap::from([(operations.len(), (0, 0))]);
    for (place, operation) in operations.iter().enumerate() {
        let (Some(value), (began, ended)) = (leaves(operation), span(operation)) else { continue };
        let same = writers.entry(value).or_default();
        let latest_end = same.last().map_or(ended, |earlier| earlier.latest_end.max(ended));
        same.push(PossibleSource { place, began, ended, latest_end });
        groups.insert(place, (ended, began));
    }
    let finished = LatestBeginning::of(groups.values().copied());
    for (place, operation) in operations.iter().enumerate() {
        let (Some(value), (began, ended)) = (found(operation), span(operation)) else { continue };
        // A write that ended before this time was overwritten before the operation began.
        let overwritten_at = finished.among_those_ended_before(began, usize::MAX);
        let kinds = [Some(Leaves::Value(value)), value.map(|_| Leaves::AnyNumber)];
        let sources = kinds.iter().flatten().filter_map(|kind| writers.get(kind)).flat_map(|same| {
            let begun = same[..same.partition_point(|writer| writer.began <= ended)].iter().rev();
            begun.take_while(|writer| writer.latest_end >= overwritten_at)
        });
        match sources.filter(|writer| writer.ended >= overwritten_at && writer.place != place).at_most_one() {
            Ok(None) => return true,
            Ok(Some(only)) => {
                groups.entry(only.place).and_modify(|(end, beginning)| {
                    (*end, *beginning) = (ended.min(*end), began.max(*beginning));
                });
            }
            Err(_) => {}
        }
    }
    let all = LatestBeginning::of(groups.into_values());
    all.spans.iter().enumerate().any(|(nth, &(end, beginning))| all.among_those_ended_before(beginning, nth) > end)
}

fn leaves<'a>(operation: &Timed<'a>) -> Option<Leaves<'a>> {
    match (operation.verb, operation.answered.map(|(_, ending)| ending)) {
        (Verb::Get { .. }, _) | (_, Some(Ending::Refused)) => None,
        (Verb::Set(value) | Verb::SetIf { value, .. }, _) | (Verb::Add(_), Some(Ending::Ok(Some(value)))) => {
            Some(Leaves::Value(Some(value)))
        }
        (Verb::Add(_), _) => Some(Leaves::AnyNumber),
    }
}

/// What the key held, if the answer shows that.
fn found<'a>(operation: &Timed<'a>) -> Option<Option<&'a SmolStr>> {
    match (operation.verb, operation.answered?.1) {
        (Verb::Get { .. }, Ending::Ok(value)) | (Verb::SetIf { expected: value, .. }, Ending::Ok(_)) => {
            Some(value.as_ref())
        }
        _ => None,
    }
}

struct LatestBeginning {
    /// Ends and beginnings, in the order of the ends.
    spans: Vec<(Time, Time)>,
    so_far: Vec<Time>,
}

impl LatestBeginning {
    fn of(spans: impl Iterator<Item = (Time, Time)>) -> Self {
        let spans = spans.sorted().collect_vec();
        let so_far = spans.iter().scan(0, |latest, &(_, began)| {
            *latest = began.max(*latest);
            Some(*latest)
        });
        Self { so_far: so_far.collect(), spans }
    }

    /// It looks at no more than the first `most` spans.
    fn among_those_ended_before(&self, time: Time, most: usize) -> Time {
        let count = self.spans.partition_point(|&(ended, _)| ended < time).min(most);
        self.so_far[..count].last().copied().unwrap_or(0)
    }
}
