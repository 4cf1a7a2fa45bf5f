//! A reader's way through one lesson.

use super::{Session, Stage, Tab, TourIntent};
use raftlens::Diagnostic;
use raftlens::explain::Subject;
use raftlens::lesson::{Lesson, Pointer, Step};
use raftlens::script::{self, Expectation, Scene, Statement};
use std::rc::Rc;

pub struct Tour {
    pub lesson: Rc<Lesson>,
    pub nth: usize,
    /// The steps that were read, answered or solved, in any visit.
    pub passed: Vec<usize>,
    pub chosen: Option<usize>,
    pub hints_shown: usize,
    pub solved: bool,
    /// Whether the run has gone beyond what the step itself played.
    pub wandered: bool,
    goal: Option<Expectation>,
    highlight: Vec<Pointer>,
    /// What to select, once the animation has brought it about.
    to_select: Option<Pointer>,
}

impl Tour {
    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.nth]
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
        let mut tour = Self {
            lesson,
            nth,
            passed,
            chosen: None,
            hints_shown: 0,
            solved: false,
            wandered: false,
            goal,
            highlight,
            to_select,
        };
        if is_only_read {
            tour.pass();
        }
        tour
    }

    fn pass(&mut self) {
        if !self.passed.contains(&self.nth) {
            self.passed.push(self.nth);
        }
    }
}

impl Session {
    pub fn highlighted(&self) -> Vec<Subject> {
        let pointers = self.tour.iter().flat_map(|tour| &tour.highlight);
        pointers.flat_map(|pointer| pointer.subjects(&self.view, self.timeline.past())).collect()
    }

    pub(super) fn guide(&mut self, intent: TourIntent) {
        let staged = match (intent, &mut self.tour) {
            (TourIntent::Begin(lesson, nth, passed), _) => self.enter(Tour::at(lesson, nth, passed)),
            (TourIntent::Go(nth), Some(tour)) => {
                let next = Tour::at(tour.lesson.clone(), nth, std::mem::take(&mut tour.passed));
                self.enter(next)
            }
            (TourIntent::Answer(choice), Some(tour)) if choice < tour.step().answers.len() => {
                tour.chosen = Some(choice);
                tour.pass();
                self.stage_step(true)
            }
            (TourIntent::ShowMe, Some(_)) => self.stage_step(true).map(|()| self.note_reader_acted()),
            (TourIntent::Hint, Some(tour)) => {
                tour.hints_shown += 1;
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(error) = staged {
            self.notice = Some(format!("This lesson cannot be played: {} ({}).", error.cause, error.fix));
        }
    }

    fn enter(&mut self, tour: Tour) -> Result<(), Diagnostic> {
        let is_named = |label: &str| tour.step().tabs.iter().any(|name| name.eq_ignore_ascii_case(label));
        self.ui.stage = Stage::ALL.iter().copied().find(|stage| is_named(stage.label())).unwrap_or_default();
        self.ui.tab = Tab::ALL.iter().copied().find(|tab| is_named(tab.label())).unwrap_or_default();
        (self.ui.shows_ballots, self.ui.term) = (is_named("elections"), None);
        (self.tour, self.selection) = (Some(tour), None);
        self.stage_step(false)
    }

    /// Puts the run back on the lesson's own path, and animates the step or its outcome.
    fn stage_step(&mut self, with_outcome: bool) -> Result<(), Diagnostic> {
        let Some(tour) = &mut self.tour else { return Ok(()) };
        let selection = self.selection.filter(|_| !tour.wandered);
        tour.wandered = false;
        let (before, step) = (tour.lesson.script_before(tour.nth), tour.step());
        let (still, animated) = if with_outcome { (before + &step.play, &step.outcome) } else { (before, &step.play) };
        let start = script::play(&still)?;
        let timeline = script::play_more(&start, animated)?;
        self.replace(timeline);
        self.selection = selection;
        self.animate_from(start.end());
        Ok(())
    }

    pub(super) fn note_reader_acted(&mut self) {
        if let (Some(tour), None) = (&mut self.tour, &self.detour) {
            tour.wandered = true;
        }
    }

    pub(super) fn check_goal(&mut self) {
        let is_at_end = !self.is_in_the_past();
        let Some(tour) = &mut self.tour else { return };
        if let Some(&subject) = tour
            .to_select
            .as_ref()
            .and_then(|pointer| pointer.subjects(&self.view, self.timeline.past()).first().copied())
            .as_ref()
        {
            (self.selection, tour.to_select) = (Some(subject), None);
        }
        // Stepping back to a moment at which the goal happened to hold is not solving it.
        if tour.wandered
            && is_at_end
            && !tour.solved
            && tour.goal.as_ref().is_some_and(|goal| goal.check(&Scene::of(&self.timeline)).is_ok())
        {
            tour.solved = true;
            tour.pass();
            self.playback.stop();
        }
    }
}
