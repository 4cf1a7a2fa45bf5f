//! A reader's way through one lesson.

use super::panels::{PanelAction, Tab, ViewKind};
use super::run::{Notice, Run};
use raftlens::explain::Subject;
use raftlens::lesson::{Control, Lesson, Pointer, Step};
use raftlens::model::Keyword;
use raftlens::script::{self, Expectation, Scene, Statement};
use raftlens::timeline::Timeline;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum LessonAction {
    /// A lesson, the step to open, and the steps already passed.
    Begin(Rc<Lesson>, usize, Vec<usize>),
    Go(usize),
    Answer(usize),
    Hint,
    ShowMe,
}

/// What an action puts on the stage.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cue {
    Opening,
    Outcome,
    /// The outcome, as if the reader had brought it about.
    Solution,
}

pub struct LessonPlayer {
    pub lesson: Rc<Lesson>,
    pub nth: usize,
    /// The steps that were read, answered or solved, in any visit.
    pub passed: Vec<usize>,
    pub chosen: Option<usize>,
    pub hints_shown: usize,
    pub is_solved: bool,
    /// Whether the run has gone beyond what the step itself played.
    pub has_wandered: bool,
    goal: Option<Expectation>,
    highlight: Vec<Pointer>,
    /// What to inspect, once the animation has brought it about.
    to_select: Option<Pointer>,
}

impl LessonPlayer {
    pub(super) fn reduce(player: &mut Option<Self>, action: LessonAction) -> Option<Cue> {
        match (action, player.as_mut()) {
            (LessonAction::Begin(lesson, nth, passed), _) => *player = Some(Self::at(lesson, nth, passed)),
            (LessonAction::Go(nth), Some(now)) => *now = Self::at(now.lesson.clone(), nth, now.passed.clone()),
            (LessonAction::Answer(choice), Some(now)) if choice < now.step().answers.len() => {
                now.chosen = Some(choice);
                now.pass();
                return Some(Cue::Outcome);
            }
            (LessonAction::ShowMe, Some(_)) => return Some(Cue::Solution),
            (LessonAction::Hint, Some(now)) => {
                now.hints_shown += 1;
                return None;
            }
            _ => return None,
        }
        Some(Cue::Opening)
    }

    fn at(lesson: Rc<Lesson>, nth: usize, passed: Vec<usize>) -> Self {
        let nth = nth.min(lesson.steps.len() - 1);
        let step = &lesson.steps[nth];
        let goal = step.task.as_ref().and_then(|task| match script::parse_lines(&task.goal).ok()?.pop()?.statement {
            Statement::Expect(goal) => Some(goal),
            _ => None,
        });
        let highlight = step.highlight.iter().filter_map(|text| Pointer::parse(text)).collect();
        let to_select = step.select.as_deref().and_then(Pointer::parse);
        let is_only_read = step.answers.is_empty() && step.task.is_none();
        let (chosen, hints_shown, is_solved, has_wandered) = (None, 0, false, false);
        let mut player =
            Self { lesson, nth, passed, chosen, hints_shown, is_solved, has_wandered, goal, highlight, to_select };
        if is_only_read {
            player.pass();
        }
        player
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.nth]
    }

    pub fn allows(&self, control: Control) -> bool {
        self.lesson.controls.iter().any(|shown| shown == control.word())
    }

    pub(super) fn highlighted(&self, run: &Run) -> Vec<Subject> {
        self.highlight.iter().flat_map(|pointer| pointer.subjects(run.view(), run.past())).collect()
    }

    /// What the step's `tabs` ask for.
    pub(super) fn panels(&self) -> [PanelAction; 3] {
        let names = &self.step().tabs;
        let is_named = |word: &str| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        [
            PanelAction::ShowView(names.iter().find_map(|name| ViewKind::named(name)).unwrap_or_default()),
            PanelAction::ShowTab(Tab::ALL.iter().copied().find(|tab| is_named(tab.word()))),
            PanelAction::ShowBallots(is_named("elections")),
        ]
    }

    /// The lesson's own run to the end of what `cue` shows, and the cursor from which that is animated.
    pub(super) fn stage(&mut self, cue: Cue) -> Result<(Timeline, usize), Notice> {
        self.has_wandered = cue == Cue::Solution;
        let (before, step) = (self.lesson.script_before(self.nth), self.step());
        let (still, animated) =
            if cue == Cue::Opening { (before, &step.play) } else { (before + &step.play, &step.outcome) };
        let staged = script::play(&still).and_then(|start| Ok((script::play_more(&start, animated)?, start.end())));
        staged.map_err(|error| format!("This lesson cannot be played: {} ({}).", error.cause, error.fix))
    }

    /// What the step selects, the first time that it exists.
    pub(super) fn take_selection(&mut self, run: &Run) -> Option<Subject> {
        let subject = *self.to_select.as_ref()?.subjects(run.view(), run.past()).first()?;
        self.to_select = None;
        Some(subject)
    }

    /// Returns whether the task has just been solved. Stepping back to a moment at which the goal
    /// happened to hold is not solving it.
    pub(super) fn check_goal(&mut self, run: &Run) -> bool {
        let holds = |goal: &Expectation| goal.check(&Scene::of(run.timeline())).is_ok();
        let is_news =
            self.has_wandered && !self.is_solved && !run.is_in_the_past() && self.goal.as_ref().is_some_and(holds);
        if is_news {
            self.is_solved = true;
            self.pass();
        }
        is_news
    }

    fn pass(&mut self) {
        if !self.passed.contains(&self.nth) {
            self.passed.push(self.nth);
        }
    }
}
