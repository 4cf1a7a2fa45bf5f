//! Holds a run that a student has handed in to a task.

use super::challenge::{Challenge, commands_after};
use super::format::Lesson;
use crate::model::{Action, Names, Settings};
use crate::script;
use crate::timeline::Timeline;

/// From the worst to the best.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The run does not begin with the task's set-up.
    OtherStart,
    /// The task has no control for this command.
    Forbidden(Action),
    GoalNotMet,
    /// In so many moves.
    Solved(u32),
}

/// None unless step `nth` has a task. The goal may hold at any moment after the set-up.
pub fn grade(lesson: &Lesson, nth: usize, run: &Timeline) -> Option<Grade> {
    let challenge = Challenge::of(lesson, nth)?;
    let opening = script::play(&(lesson.script_before(nth) + &lesson.steps[nth].play)).ok()?;
    let (start, mut run) = (opening.end(), run.fork());
    // A reader may switch the names, which changes nothing in the run.
    let beginning = |run: &Timeline| run.beginning().with_settings(Settings { names: Names::Plain, ..*run.settings() });
    run.seek(start);
    if beginning(&run) != beginning(&opening) || steps_of(&run.fork()) != steps_of(&opening) {
        return Some(Grade::OtherStart);
    }
    if let Some(action) = commands_after(&run, start).find(|action| !challenge.allows(action)) {
        return Some(Grade::Forbidden(action.clone()));
    }
    let is_met = (start + 1..=run.end()).any(|cursor| {
        run.seek(cursor);
        challenge.is_met(&run)
    });
    Some(if is_met { Grade::Solved(Challenge::moves(&run.fork(), start)) } else { Grade::GoalNotMet })
}

/// The page joins `run 2` and `run 1` into one line, so runs are compared a step at a time.
fn steps_of(run: &Timeline) -> Vec<Vec<Action>> {
    (1..=run.end()).map(|cursor| run.parts_of(cursor)).collect()
}
