//! Whether clients saw the cluster behave as one store. Keys do not affect each other, so each
//! is judged by itself.

use super::harm_cause::{self, HarmCause};
use super::operations::OperationRecord;
use super::order;
use super::past::Past;
use super::timed::Timed;
use crate::model::limits::MAX_ORDER_SEARCH;
use crate::model::{Ending, Verb};
use std::collections::BTreeMap;

/// Answers that no order explains.
#[derive(Clone, Debug)]
pub struct Clash<'a> {
    /// The first that fits no order together with those heard before it.
    pub misfit: &'a OperationRecord,
    /// Up to two of those earlier answers, oldest first, that are enough to rule it out whatever
    /// became of the rest. There are none if it takes none, or more than two.
    pub earlier: Vec<&'a OperationRecord>,
    pub causes: Vec<HarmCause>,
}

/// None if the search ran out of its budget.
pub fn is_linearizable(past: Past) -> Option<bool> {
    broken_key(past).map(|records| records.is_none())
}

/// What makes the run not linearizable, if it is not.
pub fn clash(past: Past<'_>) -> Option<Clash<'_>> {
    let records = broken_key(past)??;
    let misfit = first_misfit(past, &records)?;
    let past = past.before(past.ending(misfit)?.0 + 1);
    let earlier = fewest_against(past, &records, misfit);
    let causes = harm_cause::causes(past, &records, &[&earlier[..], &[misfit]].concat());
    Some(Clash { misfit, earlier, causes })
}

/// A long history gets enough more to be walked through once.
fn budget_for(past: Past) -> u64 {
    MAX_ORDER_SEARCH + 4 * past.operations().len() as u64
}

/// The operations of a key that fit no order, if any. The outer None is for a spent budget.
fn broken_key(past: Past<'_>) -> Option<Option<Vec<&OperationRecord>>> {
    // Plain writes fit any order, so only a key with something else can go wrong.
    let mut by_key: BTreeMap<&str, Vec<&OperationRecord>> = BTreeMap::new();
    let observers = past.operations().iter().filter(|record| !matches!(record.request.verb, Verb::Set(_)));
    by_key.extend(observers.map(|record| (&*record.request.key, Vec::new())));
    for record in past.operations() {
        by_key.get_mut(&*record.request.key).into_iter().for_each(|records| records.push(record));
    }
    let (mut budget, mut is_decided) = (budget_for(past), true);
    for records in by_key.into_values() {
        match order::exists(timed(past, &records, |_| true), &mut budget) {
            Some(true) => {}
            Some(false) => return Some(Some(records)),
            None => (budget, is_decided) = (0, false),
        }
    }
    is_decided.then_some(None)
}

/// The operations as of `past`. Those whose answers do not `count` are taken to have had none.
fn timed<'a>(
    past: Past<'a>,
    records: &[&'a OperationRecord],
    counts: impl Fn(&OperationRecord) -> bool,
) -> Vec<Timed<'a>> {
    let begun = records.iter().take_while(|record| record.began < past.event_count());
    let timed = begun.filter_map(|record| {
        let verb = &record.request.verb;
        let answered = match past.ending(record) {
            Some((_, Ending::Failed)) => return None,
            ending => ending.filter(|(_, ending)| **ending != Ending::Unknown && counts(record)),
        };
        let hint = match verb.is_read() {
            true => Some((answered.and(Some(record.read_at))?, true)),
            false => past.runs_of(record).next().map(|index| (index, false)),
        };
        Some(Timed { verb, began: record.began, answered, hint })
    });
    timed.collect()
}

/// Once answers fit no order, no later ones mend that, so the first can be found by halving.
fn first_misfit<'a>(past: Past<'a>, records: &[&'a OperationRecord]) -> Option<&'a OperationRecord> {
    let (endings, mut budget) = (by_ending(past, records), budget_for(past));
    let fitting = endings.partition_point(|record| {
        let then = past.before(past.ending(record).map_or(0, |(ended, _)| ended + 1));
        order::exists(timed(then, records, |_| true), &mut budget) != Some(false)
    });
    endings.get(fitting).or(endings.last()).copied()
}

/// Those that have been answered, in the order of that.
fn by_ending<'a>(past: Past<'a>, records: &[&'a OperationRecord]) -> Vec<&'a OperationRecord> {
    let is_answered =
        |record: &&OperationRecord| matches!(past.ending(record), Some((_, Ending::Ok(_) | Ending::Refused)));
    let mut answered: Vec<_> = records.iter().copied().filter(is_answered).collect();
    answered.sort_by_key(|record| past.ending(record).map(|(ended, _)| ended));
    answered
}

/// Tries `misfit` alone, and then with each one and each two of the likeliest answers before it.
fn fewest_against<'a>(
    past: Past<'a>,
    records: &[&'a OperationRecord],
    misfit: &OperationRecord,
) -> Vec<&'a OperationRecord> {
    const LATEST: usize = 4;
    let mut answers = by_ending(past, records);
    answers.retain(|record| record.began != misfit.began);
    let writes: Vec<_> = answers.iter().filter(|record| past.runs_of(record).next().is_some()).collect();
    let seen = writes.iter().rfind(|write| past.runs_of(write).any(|index| index <= misfit.read_at));
    let likeliest = writes.iter().rev().take(LATEST).chain(seen).copied().chain(answers.iter().rev().take(LATEST));
    let began: Vec<_> = likeliest.map(|record| record.began).collect();
    answers.retain(|record| began.contains(&record.began));

    let singles = answers.iter().rev().map(|&answer| vec![answer]);
    let pairs = (0..answers.len()).rev().flat_map(|later| (0..later).rev().map(move |earlier| [earlier, later]));
    let mut sets =
        [Vec::new()].into_iter().chain(singles).chain(pairs.map(|pair| pair.map(|nth| answers[nth]).to_vec()));
    let mut budget = budget_for(past);
    let rules_it_out = |set: &Vec<&OperationRecord>| {
        let counts = |record: &OperationRecord| set.iter().chain([&misfit]).any(|kept| kept.began == record.began);
        order::exists(timed(past, records, counts), &mut budget) == Some(false)
    };
    sets.find(rules_it_out).unwrap_or_default()
}
