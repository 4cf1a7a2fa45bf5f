//! How far the reader has come in each lesson. docs/formats.md describes the text.

use raftlens::model::Keyword;
use std::collections::BTreeMap;
use strum::{Display, IntoStaticStr, VariantArray};

const HEADER: &str = "raftlens-progress 3";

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
    /// A puzzle solved with no help, and within its par.
    Par,
}

/// By step, from 0. A drill's steps are its questions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepResults {
    best: BTreeMap<usize, StepResult>,
    hints: BTreeMap<usize, usize>,
}

impl StepResults {
    pub fn of(&self, step: usize) -> Option<StepResult> {
        self.best.get(&step).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = (usize, StepResult)> {
        self.best.iter().map(|(&step, &result)| (step, result))
    }

    pub fn is_passed(&self, step: usize) -> bool {
        self.of(step) >= Some(StepResult::Passed)
    }

    pub fn raise(&mut self, step: usize, result: StepResult) {
        self.best.insert(step, self.of(step).map_or(result, |best| best.max(result)));
    }

    /// How many the reader has seen.
    pub fn hints(&self, step: usize) -> usize {
        self.hints.get(&step).copied().unwrap_or(0)
    }

    pub fn raise_hints(&mut self, step: usize, count: usize) {
        self.hints.insert(step, count.max(self.hints(step)));
    }

    /// None for an item that cannot be read.
    fn add_item(&mut self, item: &str) -> Option<()> {
        let (step, word) = item.split_once(' ').unwrap_or((item, StepResult::Passed.word()));
        let step = step.parse::<usize>().ok()?.checked_sub(1)?;
        match word.strip_prefix("hints-") {
            Some(count) => self.raise_hints(step, count.parse().ok()?),
            None => self.raise(step, *StepResult::ALL.iter().find(|it| it.word() == word)?),
        }
        Some(())
    }

    fn print(&self) -> String {
        let result = |(step, result): (usize, StepResult)| match result {
            StepResult::Passed => (step + 1).to_string(),
            _ => format!("{} {result}", step + 1),
        };
        let hints = self.hints.iter().map(|(step, count)| format!("{} hints-{count}", step + 1));
        self.all().map(result).chain(hints).collect::<Vec<_>>().join(",")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CourseProgress(BTreeMap<String, StepResults>);

impl CourseProgress {
    /// Keeps whatever can be read: damage to one item never costs the others.
    pub fn parse(text: &str) -> Self {
        let results = |items: &str| {
            let mut results = StepResults::default();
            items.split(',').for_each(|item| _ = results.add_item(item));
            results
        };
        let lines = text.lines().filter_map(|line| line.split_once(": "));
        Self(lines.map(|(id, items)| (id.into(), results(items))).collect())
    }

    pub fn print(&self) -> String {
        self.0.iter().fold(format!("{HEADER}\n"), |text, (id, steps)| format!("{text}{id}: {}\n", steps.print()))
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
        results.all().for_each(|(step, result)| all.raise(step, result));
        results.hints.iter().for_each(|(&step, &count)| all.raise_hints(step, count));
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
