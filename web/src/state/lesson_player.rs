//! A reader's way through one lesson.

use super::attempt::{Attempt, Success, Watching};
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
    /// Chooses an answer. Where several can be chosen, it may also take one back.
    Answer(usize),
    /// Shows the outcome of the answers that are chosen.
    Check,
    /// Plays the run that shows why this answer is right or wrong.
    Prove(usize),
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
#[derive(Clone, Debug, PartialEq)]
pub enum LessonReport {
    Answer { lesson: String, step: usize, text: String, is_right: bool },
    Task(usize, StepResult),
}

pub struct LessonPlayer {
    pub lesson: Rc<Lesson>,
    pub nth: usize,
    pub results: StepResults,
    pub reports: Vec<LessonReport>,
    pub chosen: BTreeSet<usize>,
    pub is_answered: bool,
    pub attempt: Option<Attempt>,
    /// Whether the run has gone beyond what the step itself played.
    pub has_wandered: bool,
    /// Whether this step goes on from a solution that was not the reader's.
    pub has_changed_course: bool,
    /// The tasks whose solution the reader has seen.
    shown: BTreeSet<usize>,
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
            (LessonAction::Begin(lesson, nth, results), before) => {
                // A widget's host counts the reports, across the questions of a drill.
                let reports = before.map(|before| std::mem::take(&mut before.reports)).unwrap_or_default();
                player.insert(Self { reports, ..Self::new(lesson, results) }).open(nth)
            }
            (_, None) => Ok(Cue::Nothing),
            (LessonAction::Go(nth), Some(now)) => now.open(nth),
            (LessonAction::Resume, Some(now)) => {
                let is_showing = now.attempt.as_ref().is_some_and(|attempt| attempt.worth == StepResult::Shown);
                Ok(if run.is_in_the_past() && (is_showing || !now.has_wandered) { Cue::PlayOn } else { Cue::Nothing })
            }
            (LessonAction::Answer(choice), Some(now)) => now.answer(choice),
            (LessonAction::Check, Some(now)) => now.check(),
            (LessonAction::Prove(choice), Some(now)) => now.prove(choice),
            (LessonAction::Hint, Some(now)) => {
                now.hint();
                Ok(Cue::Nothing)
            }
            (LessonAction::ShowMe, Some(now)) => now.show_solution(),
            (LessonAction::Retreat, Some(now)) => {
                Ok(now.attempt.as_mut().map_or(Cue::Nothing, |attempt| Cue::Still(attempt.retreat(run.timeline()))))
            }
        }
    }

    fn new(lesson: Rc<Lesson>, results: StepResults) -> Self {
        Self {
            shown: results.all().filter(|(_, result)| *result == StepResult::Shown).map(|(nth, _)| nth).collect(),
            lesson,
            nth: 0,
            results,
            reports: Vec::new(),
            chosen: BTreeSet::new(),
            is_answered: false,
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
        let went_another_way = |attempt: Attempt| !attempt.success.is_some_and(|success| success.is_like_solution);
        self.has_changed_course =
            self.attempt.take().is_some_and(went_another_way) && nth == self.nth + 1 && !step.fresh;
        (self.nth, self.chosen, self.is_answered, self.has_wandered) = (nth, BTreeSet::new(), false, false);
        self.highlight = step.highlight.iter().filter_map(|text| Pointer::parse(text)).collect();
        self.to_select = step.select.as_deref().and_then(Pointer::parse);
        if !step.is_question() {
            self.results.raise(nth, StepResult::Passed);
        }

        let before = script::play(&lesson.script_before(nth)).map_err(unplayable)?;
        let opening = script::play_more(&before, &step.play).map_err(unplayable)?;
        let is_puzzle = step.task.as_ref().is_some_and(|task| task.par.is_some());
        self.attempt = Challenge::of(&lesson, nth).map(|challenge| Attempt::new(challenge, &opening, is_puzzle));
        if let Some(attempt) = &mut self.attempt {
            let hints = self.results.hints(nth);
            attempt.hints_shown = if self.results.is_passed(nth) { 0 } else { hints };
            attempt.worth =
                if hints > 0 || self.shown.contains(&nth) { StepResult::Helped } else { StepResult::Solved };
        }
        self.guard = Some(opening.end());
        Ok(Cue::Open(opening, before.end()))
    }

    fn answer(&mut self, choice: usize) -> Result<Cue, Notice> {
        if choice >= self.step().answers.len() {
            return Ok(Cue::Nothing);
        }
        if !self.step().takes_several {
            (self.chosen, self.is_answered) = ([choice].into(), false);
            return self.check();
        }
        if !self.is_answered && !self.chosen.remove(&choice) {
            self.chosen.insert(choice);
        }
        Ok(Cue::Nothing)
    }

    fn check(&mut self) -> Result<Cue, Notice> {
        if self.chosen.is_empty() {
            return Err("Choose at least one answer first.".into());
        }
        self.has_wandered = false;
        if !std::mem::replace(&mut self.is_answered, true) {
            let (step, is_right) = (self.step(), self.step().is_answered_by(&self.chosen));
            let text = self.chosen.iter().map(|&nth| step.answers[nth].text.as_str()).collect::<Vec<_>>().join("; ");
            self.reports.push(LessonReport::Answer {
                lesson: self.lesson.id.clone(),
                step: self.place(),
                text,
                is_right,
            });
            // Only a drill's first answer counts.
            let scores = is_right && self.lesson.question.is_some() && self.results.of(self.place()).is_none();
            self.results.raise(self.place(), if scores { StepResult::Solved } else { StepResult::Passed });
        }
        self.reveal()
    }

    fn prove(&mut self, choice: usize) -> Result<Cue, Notice> {
        let Some(proof) = self.step().answers.get(choice).and_then(|answer| answer.proof.as_ref()) else {
            return Ok(Cue::Nothing);
        };
        let run = script::play(proof).map_err(unplayable)?;
        self.has_wandered = true;
        Ok(Cue::Reveal(run, 0))
    }

    fn hint(&mut self) {
        let count = self.step().task.as_ref().map_or(0, |task| task.hints.len());
        if let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.success.is_none()) {
            attempt.hints_shown = count.min(attempt.hints_shown + 1);
            attempt.worth = attempt.worth.min(StepResult::Helped);
            self.results.raise_hints(self.nth, attempt.hints_shown);
        }
    }

    fn show_solution(&mut self) -> Result<Cue, Notice> {
        let Some(attempt) = &mut self.attempt else { return Ok(Cue::Nothing) };
        (attempt.worth, attempt.success, self.has_wandered) = (StepResult::Shown, None, true);
        self.shown.insert(self.nth);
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

    /// The step, or a drill's question, from 0.
    pub fn place(&self) -> usize {
        self.lesson.question.map_or(self.nth, |seed| (seed as usize).saturating_sub(1))
    }

    /// The answer that a click on `subject` chooses, while the step waits for one.
    pub fn answer_at(&self, subject: Subject, run: &Run) -> Option<usize> {
        (0..self.step().answers.len()).find(|&nth| self.is_asking() && self.subjects_of(nth, run).contains(&subject))
    }

    fn subjects_of(&self, answer: usize, run: &Run) -> Vec<Subject> {
        let pointer = self.step().answers[answer].pointer.as_deref().and_then(Pointer::parse);
        pointer.map(|pointer| pointer.subjects(run.view(), run.past())).unwrap_or_default()
    }

    pub fn allows(&self, control: Control) -> bool {
        self.step().allows(&self.lesson, control)
    }

    pub fn hides(&self, detail: Detail) -> bool {
        self.step().hide.iter().any(|word| word == detail.word())
    }

    /// Whether it waits for a prediction.
    pub fn is_asking(&self) -> bool {
        !self.step().answers.is_empty() && !self.is_answered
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
        let answers = &self.step().answers;
        let shows_key = self.is_answered && !self.lesson.is_handout;
        let is_marked =
            |nth: &usize| if shows_key { answers[*nth].right && !self.has_wandered } else { self.chosen.contains(nth) };
        let marked = (0..answers.len()).filter(is_marked).flat_map(|nth| self.subjects_of(nth, run));
        self.highlight.iter().flat_map(|pointer| pointer.subjects(run.view(), run.past())).chain(marked).collect()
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
    pub(super) fn review(&mut self, run: &Run, watching: Watching) -> bool {
        let par = self.step().task.as_ref().and_then(|task| task.par);
        let Some(attempt) = &mut self.attempt else {
            // With no task at stake, a reader who has seen the whole step may go back into it and act.
            self.guard = self.end_of_setup(run);
            return watching == Watching::Idly;
        };
        let ending = self.has_wandered.then(|| attempt.check_goal(run.timeline())).flatten();
        let is_in_trouble = attempt.look_for_trouble(run.timeline(), watching);
        if let Some(Success { result, moves, .. }) = ending {
            let makes_par = result == StepResult::Solved && par.is_some_and(|par| moves <= par);
            self.results.raise(self.nth, if makes_par { StepResult::Par } else { result });
            self.reports.push(LessonReport::Task(self.nth, result));
        }
        ending.is_some() || is_in_trouble
    }
}
