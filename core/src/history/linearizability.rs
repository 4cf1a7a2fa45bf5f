//! Whether clients saw the cluster behave as one store. Keys do not affect each other, so each
//! is judged by itself.

use super::operations::OperationRecord;
use super::order::{self, Timed};
use super::past::Past;
use crate::model::limits::MAX_ORDER_SEARCH;
use crate::model::{Ending, Verb};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub enum Linearizability<'a> {
    Holds,
    /// No order explains this operation's answer, together with those heard before it.
    Broken(&'a OperationRecord),
    /// The search ran out of its budget.
    Undecided,
}

impl Linearizability<'_> {
    pub fn holds(self) -> Option<bool> {
        match self {
            Self::Holds => Some(true),
            Self::Broken(_) => Some(false),
            Self::Undecided => None,
        }
    }
}

pub fn linearizability(past: Past<'_>) -> Linearizability<'_> {
    // Plain writes fit any order, so only a key with something else can go wrong.
    let mut by_key: BTreeMap<&str, Vec<&OperationRecord>> = BTreeMap::new();
    let observers = past.operations().iter().filter(|record| !matches!(record.request.verb, Verb::Set(_)));
    by_key.extend(observers.map(|record| (&*record.request.key, Vec::new())));
    for record in past.operations() {
        by_key.get_mut(&*record.request.key).into_iter().for_each(|records| records.push(record));
    }
    let (mut budget, mut verdict) = (MAX_ORDER_SEARCH, Linearizability::Holds);
    for records in by_key.values() {
        match is_orderable(past, records, &mut budget) {
            Some(true) => {}
            Some(false) => {
                return first_misfit(past, records).map_or(Linearizability::Undecided, Linearizability::Broken);
            }
            None => (budget, verdict) = (0, Linearizability::Undecided),
        }
    }
    verdict
}

fn is_orderable(past: Past, records: &[&OperationRecord], budget: &mut u64) -> Option<bool> {
    let begun = records.iter().take_while(|record| record.began < past.event_count());
    let timed = begun.filter_map(|record| {
        let verb = &record.request.verb;
        let answered = match past.ending(record) {
            Some((_, Ending::Failed)) => return None,
            Some((_, Ending::Unknown)) | None if verb.is_read() => return None,
            Some((_, Ending::Unknown)) | None => None,
            answered => answered,
        };
        let hint = if verb.is_read() {
            Some((record.read_at, true))
        } else {
            past.runs_of(record).next().map(|index| (index, false))
        };
        Some(Timed { verb, began: record.began, answered, hint })
    });
    order::exists(&timed.collect::<Vec<_>>(), budget)
}

/// Once answers fit no order, no later ones mend that, so the first can be found by halving.
fn first_misfit<'a>(past: Past<'a>, records: &[&'a OperationRecord]) -> Option<&'a OperationRecord> {
    let mut endings: Vec<_> = records.iter().filter_map(|&record| Some((past.ending(record)?.0, record))).collect();
    endings.sort_by_key(|(ended, _)| *ended);
    let mut budget = MAX_ORDER_SEARCH;
    let fitting =
        endings.partition_point(|(ended, _)| is_orderable(past.before(ended + 1), records, &mut budget) != Some(false));
    endings.get(fitting).or(endings.last()).map(|(_, record)| *record)
}
