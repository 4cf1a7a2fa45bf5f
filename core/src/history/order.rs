//! Looks for one order of a key's operations that is true to when they began and ended, and in
//! which a single store would have given every answer.

use super::stale_values;
use super::timed::Timed;
use crate::model::{Ending, EventId, Index, Verb};
use smol_str::SmolStr;
use std::collections::HashSet;

/// Which operations are placed, and the value that they leave.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct PartialOrder {
    /// Every answered operation before this one is placed.
    first_unplaced: usize,
    /// The rest that are placed, in order.
    also_placed: Vec<usize>,
    value: Option<SmolStr>,
}

/// None if `budget` ran out. `operations` are in the order begun.
pub fn exists(mut operations: Vec<Timed>, budget: &mut u64) -> Option<bool> {
    if hints_work(&operations) {
        return Some(true);
    }
    if stale_values::rule_out(&operations) {
        return Some(false);
    }
    drop_unseen_writes(&mut operations);
    let (answered, open): (Vec<_>, Vec<_>) = operations.iter().partition(|operation| operation.answered.is_some());
    let search = OrderSearch { answered: answered.len(), all: [answered, open].concat() };
    let (mut stack, mut seen) = (vec![PartialOrder::default()], HashSet::new());
    while let Some(state) = stack.pop() {
        if state.first_unplaced == search.answered {
            return Some(true);
        }
        let (next, cost) = search.after(&state);
        *budget = budget.checked_sub(cost)?;
        stack.extend(next.into_iter().filter(|next| seen.insert(next.clone())));
    }
    Some(false)
}

/// Nearly always, the order of the log is itself such an order.
fn hints_work(operations: &[Timed]) -> bool {
    let mut placed: Vec<_> =
        operations.iter().filter(|operation| operation.hint.is_some() || operation.answered.is_some()).collect();
    placed.sort_by_key(|operation| operation.hint);
    let (mut value, mut latest_beginning) = (None, 0);
    placed.iter().all(|operation| {
        let ending;
        (value, ending) = operation.verb.on(&value);
        latest_beginning = latest_beginning.max(operation.began);
        operation.answered.is_none_or(|(ended, heard)| heard.fits(operation.verb, &ending) && ended >= latest_beginning)
    })
}

/// A write with no answer need never take effect. So among plain reads and writes, it only matters
/// if some read found its value.
fn drop_unseen_writes(operations: &mut Vec<Timed>) {
    if operations.iter().all(|operation| matches!(operation.verb, Verb::Set(_) | Verb::Get { .. })) {
        let seen: HashSet<&Ending> = operations.iter().filter_map(|operation| Some(operation.answered?.1)).collect();
        operations.retain(|operation| match (operation.verb, operation.answered) {
            (Verb::Set(value), None) => seen.contains(&Ending::Ok(Some(value.clone()))),
            _ => true,
        });
    }
}

struct OrderSearch<'a> {
    /// The answered operations and then the open ones, each in the order begun.
    all: Vec<&'a Timed<'a>>,
    answered: usize,
}

impl OrderSearch<'_> {
    /// The states one operation later, with the most promising last, and the work of finding them.
    fn after(&self, state: &PartialOrder) -> (Vec<PartialOrder>, u64) {
        let is_unplaced = |place: &usize| state.also_placed.binary_search(place).is_err();
        // Nothing may come before an operation that had ended when it began.
        let (mut candidates, mut first_end) = (Vec::new(), EventId::MAX);
        for place in (state.first_unplaced..self.answered).filter(is_unplaced) {
            if self.all[place].began > first_end {
                break;
            }
            first_end = self.all[place].answered.map_or(first_end, |(ended, _)| first_end.min(ended));
            candidates.push(place);
        }
        let open =
            (self.answered..self.all.len()).filter(is_unplaced).take_while(|&place| self.all[place].began < first_end);
        let scanned = open.clone().count();
        // Of open operations that ask the same, the oldest can go wherever another could.
        let mut verbs = HashSet::new();
        candidates.extend(open.filter(|&place| verbs.insert(self.all[place].verb)));
        let cost = (1 + scanned + candidates.len() * (1 + state.also_placed.len() / 8)) as u64;
        candidates.sort_by_key(|&place| self.all[place].hint.unwrap_or((Index::MAX, true)));

        let mut next = Vec::new();
        for &place in candidates.iter().rev() {
            let Timed { verb, answered, .. } = self.all[place];
            let (value, ending) = verb.on(&state.value);
            match answered {
                Some((_, heard)) if !heard.fits(verb, &ending) => {}
                // One that can change nothing loses nothing by going now.
                Some(_) if verb.is_read() || ending == Ending::Refused => {
                    return (vec![self.placing(state, place, value)], cost);
                }
                None if value == state.value => {}
                _ => next.push(self.placing(state, place, value)),
            }
        }
        (next, cost)
    }

    fn placing(&self, state: &PartialOrder, place: usize, value: Option<SmolStr>) -> PartialOrder {
        let PartialOrder { mut first_unplaced, mut also_placed, .. } = state.clone();
        also_placed.insert(also_placed.partition_point(|&other| other < place), place);
        while first_unplaced < self.answered && also_placed.first() == Some(&first_unplaced) {
            also_placed.remove(0);
            first_unplaced += 1;
        }
        PartialOrder { first_unplaced, also_placed, value }
    }
}
