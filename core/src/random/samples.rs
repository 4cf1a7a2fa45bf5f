use super::generator::Generator;
use crate::model::{Entry, Fate, Settings};
use crate::timeline::Timeline;
use std::rc::Rc;

/// Runs of three to seven nodes, each with an uncommitted entry that some node holds.
/// They are always the same ones, in the same order.
pub fn undecided_entries() -> impl Iterator<Item = (Timeline, Rc<Entry>)> {
    (0..).filter_map(sample)
}

fn sample(seed: u64) -> Option<(Timeline, Rc<Entry>)> {
    let mut generator = Generator::contested(seed);
    let mut run = Timeline::new(Settings { size: 3 + generator.below(5) as u8, ..generator.settings() });
    for _ in 0..10 + generator.below(70) {
        // Those that make no sense are refused, and change nothing.
        generator.actions(&run.view()).into_iter().for_each(|action| drop(run.apply(action)));
    }
    let past = run.past();
    let undecided = || past.entries().iter().filter(|record| past.fate(&record.entry) == Fate::Uncommitted);
    let entry = undecided().nth(generator.below(undecided().count()))?.entry.clone();
    Some((run, entry))
}
