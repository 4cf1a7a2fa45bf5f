//! How far the reader has come in each lesson. docs/formats.md describes the text.

use raftlens::model::Keyword;
use std::collections::BTreeMap;
use strum::{Display, IntoStaticStr, VariantArray};

const HEADER: &str = "raftlens-progress 2";

/// The best that the reader has done at a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum StepResult {
    /// A task that the reader has only watched.
    Shown,
    /// A step that was read or answered.
    Passed,
    /// A task done after a hint, or after it was shown.
    Helped,
    Solved,
}

/// By step, from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepResults(BTreeMap<usize, StepResult>);

impl StepResults {
    pub fn of(&self, step: usize) -> Option<StepResult> {
        self.0.get(&step).copied()
    }

    pub fn is_passed(&self, step: usize) -> bool {
        self.of(step) >= Some(StepResult::Passed)
    }

    pub fn raise(&mut self, step: usize, result: StepResult) {
        self.0.insert(step, self.of(step).map_or(result, |best| best.max(result)));
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CourseProgress(BTreeMap<String, StepResults>);

impl CourseProgress {
    /// Keeps whatever can be read: damage to one item never costs the others.
    pub fn parse(text: &str) -> Self {
        let item = |item: &str| {
            let (step, word) = item.split_once(' ').unwrap_or((item, StepResult::Passed.word()));
            Some((step.parse::<usize>().ok()?.checked_sub(1)?, *StepResult::ALL.iter().find(|it| it.word() == word)?))
        };
        let lines = text.lines().filter_map(|line| line.split_once(": "));
        Self(lines.map(|(id, items)| (id.into(), StepResults(items.split(',').filter_map(item).collect()))).collect())
    }

    pub fn print(&self) -> String {
        let item = |(step, result): (&usize, &StepResult)| match result {
            StepResult::Passed => (step + 1).to_string(),
            _ => format!("{} {result}", step + 1),
        };
        self.0.iter().fold(format!("{HEADER}\n"), |text, (id, steps)| {
            format!("{text}{id}: {}\n", steps.0.iter().map(item).collect::<Vec<_>>().join(","))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, lesson: &str) -> StepResults {
        self.0.get(lesson).cloned().unwrap_or_default()
    }

    /// Adds to what is known, and returns whether any of it was new.
    pub fn record(&mut self, lesson: &str, results: &StepResults) -> bool {
        let mut all = self.of(lesson);
        results.0.iter().for_each(|(&step, &result)| all.raise(step, result));
        let has_news = all != self.of(lesson);
        if has_news {
            self.0.insert(lesson.into(), all);
        }
        has_news
    }

    pub fn merge(&mut self, other: &Self) {
        for (lesson, results) in &other.0 {
            self.record(lesson, results);
        }
    }
}
