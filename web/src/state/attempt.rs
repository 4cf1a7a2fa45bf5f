//! A reader's try at one task.

use super::progress::StepResult;
use raftlens::lesson::Challenge;
use raftlens::model::Tick;
use raftlens::timeline::Timeline;

/// After so many ticks a reader may be lost, even without asking for a hint.
const LONG_WHILE: Tick = 40;

pub struct Attempt {
    challenge: Challenge,
    /// The cursor and the tick at which the task begins.
    start: (usize, Tick),
    pub hints_shown: usize,
    /// What meeting the goal would now count as.
    pub(super) worth: StepResult,
    pub success: Option<Success>,
    pub trouble: Option<Trouble>,
}

#[derive(Clone, Copy)]
pub struct Success {
    pub result: StepResult,
    /// Whether the Done text is true of the reader's run.
    pub is_described: bool,
    pub is_the_solution: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// Why the goal can no longer be met.
    DeadEnd(raftlens::explain::DeadEnd),
    /// The lesson's solution no longer works, though another way may.
    Astray,
}

impl Attempt {
    pub(super) fn new(challenge: Challenge, opening: &Timeline, worth: StepResult) -> Self {
        let start = (opening.end(), opening.view().tick);
        Self { challenge, start, hints_shown: 0, worth, success: None, trouble: None }
    }

    /// Returns how the task ended, if it has just done so. Stepping back to a moment at which
    /// the goal happened to hold is not meeting it.
    pub(super) fn check_goal(&mut self, run: &Timeline) -> Option<StepResult> {
        let is_news = self.success.is_none() && run.cursor() == run.end() && self.challenge.is_met(run);
        if is_news {
            self.success = Some(Success {
                result: self.worth,
                is_described: self.challenge.check_claim(run).is_ok(),
                is_the_solution: self.challenge.is_solution(run, self.start.0),
            });
        }
        is_news.then_some(self.worth)
    }

    /// Returns whether the goal has just gone out of reach. Trying the solution takes too long to do at speed.
    pub(super) fn look_for_trouble(&mut self, run: &Timeline, tick: Tick, is_rushing: bool) -> bool {
        let was_dead_end = matches!(self.trouble.take(), Some(Trouble::DeadEnd(_)));
        if self.success.is_some() || self.worth == StepResult::Shown || run.cursor() <= self.start.0 {
            return false;
        }
        let may_be_lost = !is_rushing && (self.hints_shown > 0 || tick >= self.start.1 + LONG_WHILE);
        let is_astray = || may_be_lost && self.challenge.solution_works_from(run) == Some(false);
        self.trouble =
            self.challenge.dead_end(run).map(Trouble::DeadEnd).or_else(|| is_astray().then_some(Trouble::Astray));
        !was_dead_end && matches!(self.trouble, Some(Trouble::DeadEnd(_)))
    }

    pub fn is_reworded(&self) -> bool {
        self.challenge.is_reworded
    }

    pub(super) fn last_chance(&self, run: &Timeline) -> Timeline {
        self.challenge.last_chance(run, self.start.0)
    }
}
