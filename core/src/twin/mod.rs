//! A run's twin: the same script with one thing changed, or another branch of it.
//! The two advance line by line, and the one with fewer steps in a line waits.

mod carry;
mod difference;

pub use carry::{Stop, Unplayable};
pub use difference::{Aspect, Difference};

use crate::model::{Action, BreakableRule, Settings};
use crate::timeline::{Timeline, World};
use difference::TwinSide;

/// What sets a twin apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// This rule is never broken, or none is.
    Mended(Option<BreakableRule>),
    Settings(Settings),
    /// It has a script of its own, and this name.
    Branch(String),
}

/// The original's cursor and the twin's.
pub type Pair = (usize, usize);

pub struct Twin {
    pub change: Change,
    /// Once it has stopped, the original goes on alone.
    pub stop: Option<Stop>,
    /// The first, with its place among the pairs.
    pub difference: Option<(usize, Difference)>,
    timeline: Timeline,
    pairs: Vec<Pair>,
    /// Where the current line, or tick, ends in each.
    line_end: Pair,
    /// The original as of the last pair, and the twin too until they differ.
    worlds: (World, World),
}

impl Twin {
    /// It has played nothing yet. `change` is no branch.
    pub fn new(original: &Timeline, change: Change) -> Self {
        let settings = if let Change::Settings(settings) = change { settings } else { *original.settings() };
        Self::of(original, change, Timeline::new(original.beginning().with_settings(settings)))
    }

    pub fn branch(original: &Timeline, name: String, branch: Timeline) -> Self {
        Self::of(original, Change::Branch(name), branch)
    }

    /// The whole of it at once, with its cursor at the end.
    pub fn played(original: &Timeline, change: Change) -> Self {
        let mut twin = Self::new(original, change);
        while twin.advance(original) {}
        twin
    }

    fn of(original: &Timeline, mut change: Change, mut timeline: Timeline) -> Self {
        // The two are read side by side.
        timeline.set_names(original.settings().names);
        if let Change::Settings(settings) = &mut change {
            *settings = *timeline.settings();
        }
        let worlds = (original.world_at(0), timeline.world_at(0));
        Self { change, stop: None, difference: None, timeline, pairs: vec![(0, 0)], line_end: (0, 0), worlds }
    }

    /// For an original that has changed in any way but by growing at its end.
    pub fn restarted(self, original: &Timeline) -> Self {
        match self.change {
            Change::Branch(name) => Self::branch(original, name, self.timeline),
            change => Self::new(original, change),
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// One for each step that either takes, after the start.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn seek(&mut self, place: usize) {
        self.timeline.seek(self.pairs[place].1);
    }

    /// The last place at which the original is at `cursor`, by when the twin has caught up with it.
    pub fn place_of(&self, cursor: usize) -> usize {
        self.pairs.partition_point(|&(original, _)| original <= cursor) - 1
    }

    /// How much work it has taken so far, in the units of a run's limit.
    pub fn work(&self) -> u64 {
        self.worlds.0.work() + 2 * self.worlds.1.work() + self.pairs.len() as u64
    }

    pub fn has_caught_up(&self, original: &Timeline) -> bool {
        self.pairs.last() == Some(&(original.end(), self.timeline.end()))
    }

    /// Adds one pair, and returns false if there was none left to add.
    pub fn advance(&mut self, original: &Timeline) -> bool {
        if self.has_caught_up(original) {
            return false;
        }
        let last = self.pairs[self.pairs.len() - 1];
        if last == self.line_end {
            self.line_end = self.begin_line(original, last);
        }
        let next = (self.line_end.0.min(last.0 + 1), self.line_end.1.min(last.1 + 1));
        self.pairs.push(next);
        original.replay(&mut self.worlds.0, last.0..next.0);
        if self.difference.is_none() && self.stop.is_none() {
            self.timeline.replay(&mut self.worlds.1, last.1..next.1);
            let ours = TwinSide { timeline: original, world: &self.worlds.0, steps: last.0..next.0 };
            let theirs = TwinSide { timeline: &self.timeline, world: &self.worlds.1, steps: last.1..next.1 };
            let found = Difference::between(&ours, &theirs, matches!(self.change, Change::Branch(_)));
            self.difference = found.map(|difference| (self.pairs.len() - 1, difference));
        }
        true
    }

    /// Returns where it ends in each. A twin takes `run` a tick at a time, since that line can still grow.
    fn begin_line(&mut self, original: &Timeline, (ours, theirs): Pair) -> Pair {
        let (Some(action), false) = (original.action_of(ours + 1), matches!(self.change, Change::Branch(_))) else {
            return (original.end_of_line_after(ours), self.timeline.end_of_line_after(theirs));
        };
        let (action, end) = match *action {
            Action::Run(_) | Action::RunBetween(..) => (Action::Run(1), ours + 1),
            Action::Tick { on, .. } => (Action::Tick { count: 1, on }, ours + 1),
            _ => (action.clone(), original.end_of_line_after(ours)),
        };
        let is_mended = matches!((&action, &self.change), (Action::Break(_, broken), Change::Mended(rule)) if rule.is_none_or(|rule| rule == *broken));
        if self.stop.is_none() && !is_mended {
            self.timeline.seek(theirs);
            let played = carry::over(&action, &self.worlds.0, &mut self.timeline);
            self.stop = played.err().map(|why| Stop { cursor: ours + 1, action, why });
        }
        (end, self.timeline.end())
    }
}
