//! A reader's way through one lesson.

use super::attempt::Attempt;
use super::panels::{PanelAction, Tab, ViewKind};
use super::progress::{StepResult, StepResults};
use super::run::{Notice, Run};
use raftlens::explain::Subject;
use raftlens::lesson::{Challenge, Detail, Lesson, Pointer, Step};
use raftlens::model::{Control, Keyword};
use raftlens::script;
use raftlens::timeline::Timeline;
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum LessonAction {
    /// A lesson, the step to open, and how the reader has done so far.
    Begin(Rc<Lesson>, usize, StepResults),
    Go(usize),
    /// Goes on with an animation that was cut short when the reader left.
    Resume,
    Answer(usize),
    Hint,
    ShowMe,
    /// Goes back to the last moment at which the task was seen to be possible.
    Retreat,
}

/// What the stage must do after an action.
pub(super) enum Cue {
    /// A new step's run, and the cursor from which it is animated.
    Open(Timeline, usize),
    /// The same for a prediction's outcome or a task's solution.
    Reveal(Timeline, usize),
    Still(Timeline),
    PlayOn,
    Nothing,
}

/// What a widget tells its host of. Each has its step, from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LessonReport {
    Answer(usize, usize),
    Task(usize, StepResult),
}

pub struct LessonPlayer {
    pub lesson: Rc<Lesson>,
    pub nth: usize,
    pub results: StepResults,
    pub reports: Vec<LessonReport>,
    pub chosen: Option<usize>,
    pub attempt: Option<Attempt>,
    /// Whether the run has gone beyond what the step itself played.
    pub has_wandered: bool,
    /// Whether this step goes on from a solution that was not the reader's.
    pub has_changed_course: bool,
    /// The tasks for which the reader has had a hint or the solution.
    helped: BTreeSet<usize>,
    /// Where the step's own commands end, for as long as the reader may not act before that.
    guard: Option<usize>,
    highlight: Vec<Pointer>,
    /// What to inspect, once the animation has brought it about.
    to_select: Option<Pointer>,
}

fn unplayable(error: raftlens::Diagnostic) -> Notice {
    format!("This lesson cannot be played: {} ({}).", error.cause, error.fix)
}

impl LessonPlayer {
    pub(super) fn reduce(player: &mut Option<Self>, action: LessonAction, run: &Run) -> Result<Cue, Notice> {
        match (action, player.as_mut()) {
            (LessonAction::Begin(lesson, nth, results), _) => player.insert(Self::new(lesson, results)).open(nth),
            (_, None) => Ok(Cue::Nothing),
            (LessonAction::Go(nth), Some(now)) => now.open(nth),
            (LessonAction::Resume, Some(now)) => {
                let is_showing = now.attempt.as_ref().is_some_and(|attempt| attempt.worth == StepResult::Shown);
                Ok(if run.is_in_the_past() && (is_showing || !now.has_wandered) { Cue::PlayOn } else { Cue::Nothing })
            }
            (LessonAction::Answer(choice), Some(now)) => now.answer(choice),
            (LessonAction::Hint, Some(now)) => {
                now.hint();
                Ok(Cue::Nothing)
            }
            (LessonAction::ShowMe, Some(now)) => now.show_solution(),
            (LessonAction::Retreat, Some(now)) => {
                Ok(now.attempt.as_ref().map_or(Cue::Nothing, |attempt| Cue::Still(attempt.last_chance(run.timeline()))))
            }
        }
    }

    fn new(lesson: Rc<Lesson>, results: StepResults) -> Self {
        Self {
            helped: (0..lesson.steps.len()).filter(|&nth| results.of(nth) == Some(StepResult::Shown)).collect(),
            lesson,
            nth: 0,
            results,
            reports: Vec::new(),
            chosen: None,
            attempt: None,
            has_wandered: false,
            has_changed_course: false,
            guard: None,
            highlight: Vec::new(),
            to_select: None,
        }
    }

    fn open(&mut self, nth: usize) -> Result<Cue, Notice> {
        let (lesson, nth) = (self.lesson.clone(), nth.min(self.lesson.steps.len() - 1));
        let step = &lesson.steps[nth];
        let went_another_way = |attempt: Attempt| !attempt.success.is_some_and(|success| success.is_the_solution);
        self.has_changed_course =
            self.attempt.take().is_some_and(went_another_way) && nth == self.nth + 1 && !step.fresh;
        (self.nth, self.chosen, self.has_wandered) = (nth, None, false);
        self.highlight = step.highlight.iter().filter_map(|text| Pointer::parse(text)).collect();
        self.to_select = step.select.as_deref().and_then(Pointer::parse);
        if step.answers.is_empty() && step.task.is_none() {
            self.results.raise(nth, StepResult::Passed);
        }

        let before = script::play(&lesson.script_before(nth)).map_err(unplayable)?;
        let opening = script::play_more(&before, &step.play).map_err(unplayable)?;
        let worth = if self.helped.contains(&nth) { StepResult::Helped } else { StepResult::Solved };
        self.attempt = Challenge::of(&lesson, nth).map(|challenge| Attempt::new(challenge, &opening, worth));
        self.guard = Some(opening.end());
        Ok(Cue::Open(opening, before.end()))
    }

    fn answer(&mut self, choice: usize) -> Result<Cue, Notice> {
        if choice >= self.step().answers.len() {
            return Ok(Cue::Nothing);
        }
        (self.chosen, self.has_wandered) = (Some(choice), false);
        self.results.raise(self.nth, StepResult::Passed);
        self.reports.push(LessonReport::Answer(self.nth, choice));
        self.reveal()
    }

    fn hint(&mut self) {
        let count = self.step().task.as_ref().map_or(0, |task| task.hints.len());
        if let Some(attempt) = &mut self.attempt {
            attempt.hints_shown = count.min(attempt.hints_shown + 1);
            attempt.worth = attempt.worth.min(StepResult::Helped);
            self.helped.insert(self.nth);
        }
    }

    fn show_solution(&mut self) -> Result<Cue, Notice> {
        let Some(attempt) = &mut self.attempt else { return Ok(Cue::Nothing) };
        (attempt.worth, attempt.success, self.has_wandered) = (StepResult::Shown, None, true);
        self.helped.insert(self.nth);
        self.reveal()
    }

    /// The lesson's own run to the end of the step's outcome, however the reader has wandered.
    fn reveal(&self) -> Result<Cue, Notice> {
        let step = self.step();
        let before = script::play(&(self.lesson.script_before(self.nth) + &step.play)).map_err(unplayable)?;
        Ok(Cue::Reveal(script::play_more(&before, &step.outcome).map_err(unplayable)?, before.end()))
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.nth]
    }

    pub fn allows(&self, control: Control) -> bool {
        self.step().allows(&self.lesson, control)
    }

    pub fn hides(&self, detail: Detail) -> bool {
        self.step().hide.iter().any(|word| word == detail.word())
    }

    /// Whether it waits for a prediction.
    pub fn is_asking(&self) -> bool {
        !self.step().answers.is_empty() && self.chosen.is_none()
    }

    /// Where the run must be taken before the reader acts, so that the step is set up in full.
    pub(super) fn end_of_setup(&self, run: &Run) -> Option<usize> {
        self.guard.filter(|&end| run.timeline().cursor() < end)
    }

    pub(super) fn note_wandering(&mut self) {
        self.has_wandered = true;
        self.attempt.iter_mut().for_each(|attempt| attempt.worth = attempt.worth.max(StepResult::Helped));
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

    /// What the step selects, the first time that it exists.
    pub(super) fn take_selection(&mut self, run: &Run) -> Option<Subject> {
        let subject = *self.to_select.as_ref()?.subjects(run.view(), run.past()).first()?;
        self.to_select = None;
        Some(subject)
    }

    /// Looks at the moment on the screen. Returns whether there is news that the run should pause for.
    pub(super) fn review(&mut self, run: &Run, is_rushing: bool) -> bool {
        let Some(attempt) = &mut self.attempt else {
            // With no task at stake, a reader who has seen the whole step may go back into it and act.
            self.guard = self.end_of_setup(run);
            return false;
        };
        let ending = self.has_wandered.then(|| attempt.check_goal(run.timeline())).flatten();
        let is_dead_end = attempt.look_for_trouble(run.timeline(), run.view().tick, is_rushing);
        if let Some(result) = ending {
            self.results.raise(self.nth, result);
            self.reports.push(LessonReport::Task(self.nth, result));
        }
        ending.is_some() || is_dead_end
    }
}
