//! A reader's try at one task.

use super::progress::StepResult;
use raftlens::lesson::Challenge;
use raftlens::timeline::Timeline;

pub struct Attempt {
    challenge: Challenge,
    /// The cursor at which the task begins.
    start: usize,
    is_puzzle: bool,
    pub hints_shown: usize,
    /// What meeting the goal would now count as.
    pub(super) worth: StepResult,
    pub success: Option<Success>,
    pub trouble: Option<Trouble>,
    has_retreated: bool,
}

#[derive(Clone, Copy)]
pub struct Success {
    pub result: StepResult,
    pub moves: u32,
    /// Whether the Done text was true of the reader's run.
    pub is_described: bool,
    /// Whether that is still so of the moment on the screen.
    pub still_holds: bool,
    pub is_like_solution: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    /// Why the goal can no longer be met.
    DeadEnd(raftlens::explain::DeadEnd),
    /// The lesson's solution no longer works, though another way may.
    Astray { is_due_to_time: bool },
    /// Nothing new happens, and more time would not meet the goal.
    WaitsInVain,
}

/// How the reader came to the moment on the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Watching {
    Closely,
    /// Too fast to try the solution at every step.
    AtSpeed,
    /// Play has brought nothing new for a long time.
    Idly,
}

impl Attempt {
    pub(super) fn new(challenge: Challenge, opening: &Timeline, is_puzzle: bool) -> Self {
        let (start, worth) = (opening.end(), StepResult::Solved);
        Self { challenge, start, is_puzzle, hints_shown: 0, worth, success: None, trouble: None, has_retreated: false }
    }

    pub fn moves(&self, run: &Timeline) -> u32 {
        self.success.map_or_else(|| Challenge::moves(run, self.start), |success| success.moves)
    }

    /// Returns how the task ended, if it has just done so. Stepping back to a moment at which
    /// the goal happened to hold is not meeting it.
    pub(super) fn check_goal(&mut self, run: &Timeline) -> Option<Success> {
        let (is_met, is_described) = (self.challenge.is_met(run), || self.challenge.check_claim(run).is_ok());
        if let Some(success) = &mut self.success {
            success.still_holds = is_met && is_described();
            return None;
        }
        self.success = (is_met && run.cursor() == run.end()).then(|| Success {
            result: self.worth,
            moves: Challenge::moves(run, self.start),
            is_described: is_described(),
            still_holds: true,
            is_like_solution: self.challenge.is_like_solution(run, self.start),
        });
        self.success
    }

    /// Returns whether the run should pause.
    pub(super) fn look_for_trouble(&mut self, run: &Timeline, watching: Watching) -> bool {
        let before = self.trouble.take();
        if self.success.is_some() || self.worth == StepResult::Shown || run.cursor() <= self.start {
            return watching == Watching::Idly;
        }
        // A puzzle has many ways, and the reader is meant to find their own.
        let follows_solution = watching != Watching::AtSpeed && (!self.is_puzzle || self.hints_shown > 0);
        let is_due_to_time = match before {
            Some(Trouble::Astray { is_due_to_time }) => is_due_to_time,
            _ => Challenge::moves(run, self.start) == 0,
        };
        self.trouble = match self.challenge.dead_end(run) {
            Some(why) => Some(Trouble::DeadEnd(why)),
            None if follows_solution && self.challenge.solution_works_from(run) == Some(false) => {
                (!self.challenge.is_only_a_wait(run)).then_some(Trouble::Astray { is_due_to_time })
            }
            None => (watching == Watching::Idly && !self.challenge.is_only_a_wait(run)).then_some(Trouble::WaitsInVain),
        };
        let kind = |trouble: &Option<Trouble>| trouble.as_ref().map(std::mem::discriminant);
        self.trouble.is_some() && (watching == Watching::Idly || kind(&self.trouble) != kind(&before))
    }

    pub fn is_reworded(&self) -> bool {
        self.challenge.is_reworded
    }

    /// The latest moment from which the solution works. If that did not help once, the task's start.
    pub(super) fn retreat(&mut self, run: &Timeline) -> Timeline {
        let mut run = run.fork();
        if std::mem::replace(&mut self.has_retreated, true) {
            run.seek(self.start);
        }
        self.challenge.last_chance(&run, self.start)
    }
}
