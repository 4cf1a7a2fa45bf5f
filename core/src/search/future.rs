//! Tries plans until one reaches a fate, then shrinks it until no line can be removed.

use super::mover::Mover;
use super::plan_run::PlanRun;
use super::plans::{Plan, plans};
use crate::history::Past;
use crate::model::{Action, Entry, Fate, View};
use crate::timeline::World;
use std::rc::Rc;

/// The work that failed plans may use. Shrinking is bounded by a plan's length instead.
const BUDGET: u64 = 100_000;

pub struct FutureSearch {
    entry: Rc<Entry>,
    wanted: Fate,
    plans: std::vec::IntoIter<Plan>,
    spent: u64,
    found: Option<Vec<Action>>,
    /// The line to try without next, and how many in a row have proved necessary.
    shrinking: (usize, usize),
}

impl FutureSearch {
    pub fn new(view: &View, past: Past, entry: &Rc<Entry>, wanted: Fate, is_possible: bool) -> Self {
        let found = (past.fate(entry) == wanted).then(Vec::new);
        let plans = if is_possible && found.is_none() { plans(view) } else { Vec::new() };
        Self { entry: entry.clone(), wanted, plans: plans.into_iter(), spent: 0, found, shrinking: (0, 0) }
    }

    pub fn future(&self) -> Option<Vec<Action>> {
        self.found.clone()
    }

    /// Does one attempt, and returns false if there was none left to do.
    pub fn advance(&mut self, world: &World) -> bool {
        let (next, necessary) = self.shrinking;
        match &mut self.found {
            Some(future) if necessary >= future.len() => return false,
            Some(future) => {
                let line = next % future.len();
                let mut plan_run = PlanRun::new(world, &self.entry, self.wanted);
                let mut rest = future.iter().enumerate().filter(|(nth, _)| *nth != line);
                if rest.all(|(_, action)| plan_run.play(action.clone())) && plan_run.has_succeeded() {
                    (*future, self.shrinking) = (plan_run.actions, (line, 0));
                } else {
                    self.shrinking = (line + 1, necessary + 1);
                }
            }
            None => {
                let Some(plan) = self.plans.next().filter(|_| self.spent < BUDGET) else { return false };
                let mut plan_run = PlanRun::new(world, &self.entry, self.wanted);
                plan_run.follow(plan);
                self.spent += plan_run.work() - world.work();
                self.found = plan_run.has_succeeded().then_some(plan_run.actions);
            }
        }
        true
    }
}
