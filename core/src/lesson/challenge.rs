//! A step's task, judged against whatever the reader has done.

use super::format::Lesson;
use crate::model::{Action, Control, Keyword, NodeView};
use crate::offers;
use crate::script::{self, ClaimContext, Expectation, Means, Statement};
use crate::search::Predicate;
use crate::timeline::{Line, Timeline};

/// How many ticks a reader is taken to play on, once there is nothing more to press.
const PATIENCE: u32 = 40;
/// How far to look ahead before saying that waiting does not help.
const LONG_WAIT: u32 = 150;
/// Going back, so many steps are tried one by one, and then so many lines.
const NEAREST_MOMENTS: usize = 16;
/// In units of a run's work. A claim about a verdict costs far more.
const CHEAP_CHECK: u64 = 1_000;

pub struct Challenge {
    goal: Expectation,
    claim: Option<Expectation>,
    pub solution: Vec<Action>,
    controls: Vec<Control>,
    /// Whether a `said` was left out of the goal or the claim, because the solution no longer meets it.
    pub is_reworded: bool,
}

impl Challenge {
    pub fn of(lesson: &Lesson, nth: usize) -> Option<Self> {
        let step = &lesson.steps[nth];
        let expectation = |line: &str| match script::parse_lines(line).ok()?.pop()?.statement {
            Statement::Expect(expectation) => Some(expectation),
            _ => None,
        };
        let task = step.task.as_ref()?;
        let solution = script::parse_lines(&step.outcome).ok()?.into_iter().filter_map(|line| match line.statement {
            Statement::Act(action) => Some(action),
            _ => None,
        });
        let mut challenge = Self {
            goal: expectation(&task.goal)?,
            claim: task.claim.as_deref().and_then(expectation),
            solution: solution.collect(),
            controls: Control::ALL.iter().copied().filter(|&control| step.allows(lesson, control)).collect(),
            is_reworded: false,
        };
        if challenge.goal.quotes_wording() || challenge.claim.iter().any(Expectation::quotes_wording) {
            let solved = script::play(&(lesson.script_before(nth) + &step.play + &step.outcome));
            solved.iter().for_each(|solved| challenge.drop_old_wording(&ClaimContext::of(solved)));
        }
        Some(challenge)
    }

    /// A lesson that was compiled long ago may ask for a sentence that no run has any more.
    fn drop_old_wording(&mut self, solved: &ClaimContext) {
        for claim in [&mut self.goal].into_iter().chain(&mut self.claim).filter(|claim| !claim.holds(solved)) {
            if let Some(rest) = claim.without_old_wording(solved) {
                (*claim, self.is_reworded) = (rest, true);
            }
        }
    }

    pub fn has(&self, control: Control) -> bool {
        self.controls.contains(&control)
    }

    pub fn allows(&self, action: &Action) -> bool {
        Control::of(action).is_none_or(|control| self.has(control))
    }

    pub fn is_met(&self, run: &Timeline) -> bool {
        self.goal.holds(&ClaimContext::of(run))
    }

    /// If the Done text is not true of this run, says what the run has instead.
    pub fn check_claim(&self, run: &Timeline) -> Result<(), String> {
        self.claim.as_ref().map_or(Ok(()), |claim| claim.check(&ClaimContext::of(run)))
    }

    /// Why the goal can no longer be met, if that can be proved.
    pub fn dead_end(&self, run: &Timeline) -> Option<crate::explain::DeadEnd> {
        let has_any = |controls: &[Control]| controls.iter().any(|&control| self.has(control));
        let means = Means {
            can_write: has_any(&[Control::Write, Control::Clients]),
            can_undo_raft: has_any(&[Control::Disks, Control::Disasters, Control::Rules]),
        };
        self.goal.dead_end(&ClaimContext::of(run), means)
    }

    /// Does `action` as the page would, a tick at a time, and stops if it meets the goal.
    /// Returns whether it did. An action that makes no sense here is passed over.
    pub fn attempt(&self, run: &mut Timeline, action: &Action) -> bool {
        let (part, times) = match *action {
            Action::Run(count) => (Action::Run(1), count),
            Action::Tick { count, on } => (Action::Tick { count: 1, on }, count),
            _ => (action.clone(), 1),
        };
        (0..times).any(|_| run.extend(part.clone()).is_ok() && self.is_met(run))
    }

    /// Attempts each action, and then plays on for a while.
    pub fn follow(&self, run: &mut Timeline, actions: &[Action]) -> bool {
        actions.iter().chain([&Action::Run(PATIENCE)]).any(|action| self.attempt(run, action))
    }

    /// Whether the solution, or some last part of it, meets the goal from here, if need be once the faults are ended.
    /// None if there is no solution, or the goal is too dear to check so often.
    pub fn solution_works_from(&self, run: &Timeline) -> Option<bool> {
        if self.solution.is_empty() || Predicate::check(&self.goal, run).1 > CHEAP_CHECK {
            return None;
        }
        let cures = offers::cures(&run.view()).into_iter().map(|offer| offer.action);
        let cures: Vec<Action> = cures.filter(|cure| self.allows(cure)).collect();
        let works = |actions: &[Action]| self.follow(&mut run.fork(), actions);
        let mut rests = (0..=self.solution.len()).map(|done| &self.solution[done..]);
        Some(rests.any(|rest| works(rest) || (!cures.is_empty() && works(&[&cures, rest].concat()))))
    }

    /// The run up to the latest moment from which the solution is seen to work. The task began at `start`.
    pub fn last_chance(&self, run: &Timeline, start: usize) -> Timeline {
        let mut run = run.fork();
        let steps = (start..run.end()).rev().take(NEAREST_MOMENTS);
        let earliest_step = run.end().saturating_sub(NEAREST_MOMENTS);
        let lines = (0..run.lines().len()).rev().map(|line| run.cursor_after_line(line));
        let lines = lines.filter(|cursor| (start..earliest_step).contains(cursor)).take(NEAREST_MOMENTS);
        let moments: Vec<usize> = steps.chain(lines).collect();
        let latest = moments.into_iter().find(|&cursor| {
            run.seek(cursor);
            self.dead_end(&run).is_none() && self.solution_works_from(&run) == Some(true)
        });
        run.seek(latest.unwrap_or(start));
        run.fork()
    }

    /// How many commands since `start` needed a control. Letting time pass is free.
    pub fn moves(run: &Timeline, start: usize) -> u32 {
        commands_after(run, start).filter(|action| Control::of(action).is_some()).count() as u32
    }

    /// Whether letting time pass, and nothing else, meets the goal from here.
    pub fn is_only_a_wait(&self, run: &Timeline) -> bool {
        self.attempt(&mut run.fork(), &Action::Run(LONG_WAIT))
    }

    /// Whether the reader has left the nodes as the solution does when it meets the goal. The task began at `start`.
    pub fn is_like_solution(&self, run: &Timeline, start: usize) -> bool {
        let mut own = run.fork();
        own.seek(start);
        own = own.fork();
        self.follow(&mut own, &self.solution);
        let looks = |run: &Timeline| -> Vec<_> {
            let mut run = run.fork();
            _ = run.apply(Action::Settle(None));
            let look = |node: NodeView| (node.status, node.role, node.log.last(), node.rejecting, node.membership);
            run.world().view_of_nodes().nodes.into_iter().map(look).collect()
        };
        looks(&own) == looks(run)
    }
}

pub(super) fn commands_after(run: &Timeline, start: usize) -> impl Iterator<Item = &Action> {
    let lines = run.lines().iter().enumerate().filter(move |&(line, _)| run.cursor_after_line(line) > start);
    lines.filter_map(|(_, line)| if let Line::Act(action, _) = line { Some(action) } else { None })
}
