//! A run: settings, the lines played so far, and a cursor that can be anywhere in them.
//!
//! The simulator is deterministic, so going back means replaying from a checkpoint.
//! Acting while in the past forks the run: what lay ahead is dropped.

mod checkpoints;
mod line;
mod world;

pub use line::Line;
pub use world::World;

use crate::history::{History, Past};
use crate::model::{Action, Beginning, EventId, EventKind, Loss, MessageFilter, Names, Refusal, Settings, View};
use checkpoints::Checkpoints;
use std::ops::Range;

#[derive(Clone, Copy)]
struct PlayedStep {
    line: u32,
    /// How many events there are once it is done.
    events: u32,
}

#[derive(Clone)]
pub struct Timeline {
    beginning: Beginning,
    lines: Vec<Line>,
    steps: Vec<PlayedStep>,
    /// How many events the nodes' start-up makes, before any step.
    opening_events: usize,
    history: History,
    checkpoints: Checkpoints,
    /// How many steps `world` has done.
    cursor: usize,
    world: World,
}

impl Timeline {
    pub fn new(beginning: impl Into<Beginning>) -> Self {
        let beginning = beginning.into();
        let mut world = World::new(beginning.clone());
        let mut history = History::default();
        world.drain_events().for_each(|event| history.push(event));
        let (opening_events, checkpoints) = (history.event_count(), Checkpoints::new(beginning.clone()));
        Self { beginning, lines: Vec::new(), steps: Vec::new(), opening_events, history, checkpoints, cursor: 0, world }
    }

    /// For a run that nobody will go back in. It still can, by playing again from the start.
    pub fn without_checkpoints(mut self) -> Self {
        self.checkpoints.take_no_more();
        self
    }

    pub fn settings(&self) -> &Settings {
        &self.beginning.settings
    }

    pub fn beginning(&self) -> &Beginning {
        &self.beginning
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The cursor's highest value.
    pub fn end(&self) -> usize {
        self.steps.len()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn view(&self) -> View {
        View { settings: self.beginning.settings, ..self.world.view() }
    }

    /// What has happened up to the cursor.
    pub fn past(&self) -> Past<'_> {
        self.past_at(self.cursor)
    }

    pub fn past_at(&self, cursor: usize) -> Past<'_> {
        self.history.until(self.event_count(cursor))
    }

    /// The events of the step that leads to `cursor`.
    pub fn events_of(&self, cursor: usize) -> Range<EventId> {
        cursor.checked_sub(1).map_or(0, |before| self.event_count(before))..self.event_count(cursor)
    }

    /// The first cursor at which `event` has happened.
    pub fn cursor_after(&self, event: EventId) -> usize {
        if event < self.opening_events {
            return 0;
        }
        self.steps.partition_point(|step| step.events as usize <= event) + 1
    }

    /// The line whose step leads to the cursor.
    pub fn current_line(&self) -> Option<usize> {
        self.cursor.checked_sub(1).map(|step| self.steps[step].line as usize)
    }

    /// The action that the step to `cursor` is, or is a part of.
    pub fn action_of(&self, cursor: usize) -> Option<&Action> {
        match &self.lines[self.steps.get(cursor.checked_sub(1)?)?.line as usize] {
            Line::Act(action, _) => Some(action),
            Line::Note(_) => None,
        }
    }

    /// Actions that together do the step to `cursor`, with one arrival or one tick in each.
    pub fn parts_of(&self, cursor: usize) -> Vec<Action> {
        let arrivals = self.past_at(cursor).events_in(self.events_of(cursor)).filter_map(|event| match event.kind {
            EventKind::Lost(message, Loss::Random) => Some(Action::Drop(MessageFilter::Id(message.id))),
            EventKind::Delivered(message, _) | EventKind::Lost(message, Loss::LinkCut | Loss::NotRunning) => {
                Some(Action::Deliver(MessageFilter::Id(message.id)))
            }
            _ => None,
        });
        match self.action_of(cursor) {
            Some(action) if action.is_run() => arrivals.chain([Action::Tick { count: 1, on: None }]).collect(),
            Some(Action::Settle(_) | Action::Deliver(_)) => arrivals.collect(),
            Some(&Action::Tick { on, .. }) => vec![Action::Tick { count: 1, on }],
            other => other.into_iter().cloned().collect(),
        }
    }

    /// Each paragraph of comments, with the cursor at which the commands under it begin.
    pub fn headings(&self) -> Vec<(usize, String)> {
        line::paragraphs(self.lines()).into_iter().map(|(line, text)| (self.cursor_before_line(line), text)).collect()
    }

    pub fn cursor_before_line(&self, line: usize) -> usize {
        line.checked_sub(1).map_or(0, |before| self.cursor_after_line(before))
    }

    /// The cursor at which `line` and all before it are done.
    pub fn cursor_after_line(&self, line: usize) -> usize {
        self.steps.partition_point(|step| step.line as usize <= line)
    }

    /// The cursor at the end of the line that has the step after `cursor`, or the end if there is none.
    pub fn end_of_line_after(&self, cursor: usize) -> usize {
        self.steps.get(cursor).map_or(self.end(), |step| self.cursor_after_line(step.line as usize))
    }

    /// Takes a world that is at the first of these cursors to the other.
    pub fn replay(&self, world: &mut World, cursors: Range<usize>) {
        replay(world, &self.steps[cursors], &self.lines);
    }

    pub fn seek(&mut self, cursor: usize) {
        let target = cursor.min(self.end());
        let (checkpoint, _) = self.checkpoints.at_or_before(target);
        let is_short_way_back = target < self.cursor && self.cursor - target <= target - checkpoint;
        if !(checkpoint..=target).contains(&self.cursor) {
            self.rewind_for(target);
        }
        // Whoever steps back is likely to do so again, so leave checkpoints ever closer to the target.
        while is_short_way_back
            && target - self.cursor > 1
            && Checkpoints::is_worth_a_copy(&self.world, self.event_count(target) - self.event_count(self.cursor))
        {
            self.replay_to(self.cursor.midpoint(target));
            self.checkpoints.keep_nearby(self.cursor, &self.world);
        }
        self.replay_to(target);
    }

    fn replay_to(&mut self, target: usize) {
        replay(&mut self.world, &self.steps[self.cursor..target], &self.lines);
        self.cursor = target;
    }

    /// The world as it was at another cursor, leaving this one where it is.
    pub fn world_at(&self, cursor: usize) -> World {
        let (start, world) = self.checkpoints.at_or_before(cursor);
        let mut world = world.clone();
        self.replay(&mut world, start..cursor);
        world
    }

    /// Does `action` at the cursor, and returns its events. A refusal changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<Range<EventId>, Refusal> {
        self.apply_line(action, None)
    }

    pub fn apply_line(&mut self, action: Action, comment: Option<String>) -> Result<Range<EventId>, Refusal> {
        self.world.check(&action)?;
        if self.cursor < self.end() {
            let mut fork = self.fork();
            let events = fork.apply_line(action, comment)?;
            *self = fork;
            return Ok(events);
        }
        let (start, line) = (self.cursor, self.lines.len() as u32);
        let Self { world, history, steps, checkpoints, .. } = self;
        let played = world.perform(&action, |world| {
            world.drain_events().for_each(|event| history.push(event));
            steps.push(PlayedStep { line, events: history.event_count() as u32 });
            checkpoints.offer(steps.len(), world);
        });
        if let Err(refusal) = played {
            self.roll_back(start);
            return Err(refusal);
        }
        self.lines.push(Line::Act(action, comment));
        self.cursor = self.end();
        Ok(self.event_count(start)..self.event_count(self.cursor))
    }

    /// As [`Self::apply`], but more of the same `run` or `tick` lengthens the line before it.
    pub fn extend(&mut self, action: Action) -> Result<Range<EventId>, Refusal> {
        let events = self.apply(action)?;
        if let [.., Line::Act(earlier, _), Line::Act(later, _)] = self.lines.as_mut_slice() {
            match (earlier, &*later) {
                (Action::Run(count), Action::Run(more)) => *count += more,
                (Action::Tick { count, on }, Action::Tick { count: more, on: same }) if on == same => *count += more,
                _ => return Ok(events),
            }
            self.lines.pop();
            let merged = self.lines.len() as u32 - 1;
            self.steps.iter_mut().rev().take_while(|step| step.line > merged).for_each(|step| step.line = merged);
        }
        Ok(events)
    }

    /// Adds a line that changes nothing, at the end.
    pub fn note(&mut self, text: String) {
        self.lines.push(Line::Note(text));
    }

    pub fn replace_note(&mut self, line: usize, text: String) {
        self.lines[line] = Line::Note(text);
    }

    pub fn insert_note(&mut self, line: usize, text: String) {
        self.lines.insert(line, Line::Note(text));
        self.steps.iter_mut().filter(|step| step.line as usize >= line).for_each(|step| step.line += 1);
    }

    /// No node reads this setting, so only [`Self::view`] need have it.
    pub fn set_names(&mut self, names: Names) {
        self.beginning.settings.names = names;
    }

    /// A run that ends at this one's cursor.
    pub fn fork(&self) -> Self {
        let mut checkpoints = self.checkpoints.clone();
        checkpoints.forget_after(self.cursor);
        let mut fork = Self {
            lines: self.lines[..self.steps.get(self.cursor).map_or(self.lines.len(), |next| next.line as usize + 1)]
                .to_vec(),
            steps: self.steps[..self.cursor].to_vec(),
            history: self.history.prefix(self.event_count(self.cursor)),
            world: self.world.clone(),
            checkpoints,
            beginning: self.beginning.clone(),
            ..*self
        };
        if self.cursor < self.end() {
            fork.cut_last_line_short();
        }
        fork
    }

    /// Rewrites the last line as only the steps of it that remain, which may be none.
    fn cut_last_line_short(&mut self) {
        let line = self.lines.len() - 1;
        let done = self.steps.iter().rev().take_while(|step| step.line as usize == line).count();
        match &mut self.lines[line] {
            Line::Act(Action::Run(count) | Action::Tick { count, .. }, _) if done > 0 => *count = done as u32,
            Line::Act(drawn @ Action::RunBetween(..), _) if done > 0 => *drawn = Action::Run(done as u32),
            Line::Act(Action::Settle(_), _) if done > 0 => {
                self.lines.pop();
                for step in &mut self.steps[self.cursor - done..] {
                    step.line = self.lines.len() as u32;
                    self.lines.push(Line::Act(Action::Deliver(MessageFilter::ALL), None));
                }
            }
            _ => {
                self.lines.pop();
                // Comments just above a line speak of it.
                while matches!(self.lines.last(), Some(Line::Note(text)) if text.trim_start().starts_with('#')) {
                    self.lines.pop();
                }
            }
        }
    }

    /// Undoes the steps of an action that was refused part of the way through.
    fn roll_back(&mut self, cursor: usize) {
        if self.steps.len() > cursor {
            self.history.truncate(self.event_count(cursor));
        }
        self.steps.truncate(cursor);
        self.checkpoints.forget_after(cursor);
        self.rewind_for(cursor);
        self.seek(cursor);
    }

    fn rewind_for(&mut self, target: usize) {
        let (cursor, world) = self.checkpoints.at_or_before(target);
        (self.cursor, self.world) = (cursor, world.clone());
    }

    fn event_count(&self, cursor: usize) -> usize {
        cursor.checked_sub(1).map_or(self.opening_events, |step| self.steps[step].events as usize)
    }
}

fn replay(world: &mut World, steps: &[PlayedStep], lines: &[Line]) {
    for step in steps {
        if let Line::Act(action, _) = &lines[step.line as usize] {
            // It succeeded when first played, and the history already has its events.
            let _ = world.step(action);
            world.drain_events().for_each(drop);
        }
    }
}
