//! Counts how often runs reach each kind of event.

use crate::explain::{Explanation, Fact, Rule};
use crate::history::{HarmCause, Past, Property};
use crate::model::{Content, EventKind, Kinds};
use crate::search::{PermanentStall, Proof, StallKind};
use std::collections::BTreeMap;

/// Kinds that no run can reach. docs/testing.md gives the arguments.
const UNREACHABLE: &[&str] = &[
    "StallKind::Untested",
    "Obstacle::Untested",
    "Advice::PastLimit",
    "Advice::LongBacklog",
    "Guard::CompactedHint",
    "Guard::PreVoteAtTermZero",
    "Property::LeaderAppendOnly",
];
/// So few runs reach it that a set of runs may or may not.
const RARE: &str = "Harm::TooManyOperations";

pub struct Tally {
    /// Those played, leaving out any that were refused.
    pub actions: u64,
    pub events: u64,
    /// The facts in explanations that were checked, and those whose moment no two views pin down.
    pub facts: u64,
    pub unchecked_facts: u64,
    pub cures: u64,
    pub harmful_cures: u64,
    counts: BTreeMap<&'static str, u64>,
}

impl Default for Tally {
    fn default() -> Self {
        let mut counts = BTreeMap::new();
        // Every other kind is inside one of these.
        let roots = [
            EventKind::all_kinds,
            Property::all_kinds,
            PermanentStall::all_kinds,
            HarmCause::all_kinds,
            Proof::all_kinds,
            StallKind::all_kinds,
            Fact::all_kinds,
            Rule::all_kinds,
            Explanation::all_kinds,
        ];
        roots.iter().for_each(|all_kinds| all_kinds(&mut |kind| _ = counts.insert(kind, 0)));
        Self { actions: 0, events: 0, facts: 0, unchecked_facts: 0, cures: 0, harmful_cures: 0, counts }
    }
}

impl Tally {
    /// Each kind, as `Loss::Dropped`, with its count.
    pub fn kinds(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.counts.iter().map(|(&kind, &count)| (kind, count))
    }

    /// The kinds that were not reached though they can be, or the other way round.
    pub fn surprises(&self) -> Vec<String> {
        let surprising =
            self.kinds().filter(|(kind, count)| *kind != RARE && (*count == 0) != UNREACHABLE.contains(kind));
        surprising.map(|(kind, count)| format!("{kind} was reached {count} times")).collect()
    }

    pub(super) fn add_run(&mut self, past: Past, actions: usize) {
        self.actions += actions as u64;
        self.events += past.event_count() as u64;
        past.events().for_each(|event| self.count(&event.kind));
        // No node appends a stated entry, so no event counts it.
        let contents = past.entries().iter().map(|record| &record.entry.content);
        contents.filter(|content| matches!(content, Content::Stated)).for_each(|content| self.count(content));
        past.violations().iter().for_each(|violation| self.count(&violation.property));
    }

    pub(super) fn add_statement(&mut self, fact: &Fact, is_checked: bool) {
        *(if is_checked { &mut self.facts } else { &mut self.unchecked_facts }) += 1;
        self.count(fact);
    }

    pub(super) fn count(&mut self, value: &impl Kinds) {
        value.kinds(&mut |kind| *self.counts.entry(kind).or_default() += 1);
    }
}
