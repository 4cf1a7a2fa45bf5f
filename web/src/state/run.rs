//! The run on the screen: its timeline, what is worked out from that, and the ways to change it.

use super::marks::Marks;
use super::twin::ShownTwin;
use raftlens::history::{Past, is_linearizable};
use raftlens::model::limits::MAX_SCRIPT_BYTES;
use raftlens::model::{Action, EventId, Names, Refusal, View};
use raftlens::picture::Scene;
use raftlens::script;
use raftlens::share::Moment;
use raftlens::timeline::Timeline;
use raftlens::twin::{Change, Twin};

/// Why a request changed nothing, in words for the reader.
pub type Notice = String;

pub struct Run {
    timeline: Timeline,
    view: View,
    before: Option<View>,
    is_linearizable: Option<bool>,
    marks: Marks,
    twin: Option<ShownTwin>,
    revision: u64,
    edits: u64,
    /// No less than the printed script's length.
    script_bytes: usize,
    additions: Vec<AddedLines>,
    /// The names that the reader has switched to. They last through the steps of a lesson.
    pub(super) chosen_names: Option<Names>,
}

/// Lines that the reader has added.
pub struct AddedLines {
    /// The cursor at which they begin, and their first event.
    pub from: usize,
    pub first_event: EventId,
    /// The run as it was, if they were added in its past.
    pub left_behind: Option<Moment>,
}

impl Run {
    pub fn new(timeline: Timeline) -> Self {
        Self {
            view: timeline.view(),
            before: None,
            is_linearizable: is_linearizable(timeline.past()),
            marks: Marks::of(&timeline),
            twin: None,
            revision: 0,
            edits: 0,
            script_bytes: script::print_script(&timeline).len(),
            additions: Vec::new(),
            chosen_names: None,
            timeline,
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn past(&self) -> Past<'_> {
        self.timeline.past()
    }

    /// The view one step ago, if the cursor has just come from there.
    pub fn before(&self) -> Option<&View> {
        self.before.as_ref()
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(&self.view, self.past(), self.timeline.events_of(self.timeline.cursor()))
    }

    /// None if the search ran out of its budget.
    pub fn is_linearizable(&self) -> Option<bool> {
        self.is_linearizable
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Rises whenever the script or the cursor changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Rises whenever the script changes.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    pub fn is_in_the_past(&self) -> bool {
        self.timeline.cursor() < self.timeline.end()
    }

    pub fn twin(&self) -> Option<&ShownTwin> {
        self.twin.as_ref()
    }

    /// Whether the run or its twin has a step that is still to be shown.
    pub fn has_more(&self) -> bool {
        self.is_in_the_past() || self.twin().is_some_and(|shown| shown.place() + 1 < shown.twin.pairs().len())
    }

    pub fn is_twin_loading(&self) -> bool {
        self.twin().is_some_and(|shown| !shown.twin.has_caught_up(&self.timeline))
    }

    pub(super) fn set_twin(&mut self, twin: Option<Twin>) {
        self.twin = twin.map(|twin| ShownTwin::new(twin, &self.timeline));
    }

    pub(super) fn load_twin(&mut self) {
        match &mut self.twin {
            Some(shown) if shown.is_behind(&self.timeline) => shown.follow(&self.timeline),
            Some(shown) => shown.catch_up(&self.timeline),
            None => {}
        }
    }

    /// One step of the run, of its twin, or of both.
    pub(super) fn step_by(&mut self, steps: isize) {
        match self.twin().filter(|_| !self.is_twin_loading()) {
            Some(shown) => self.seek_pair(shown.place().saturating_add_signed(steps)),
            None => self.seek(self.timeline.cursor().saturating_add_signed(steps)),
        }
    }

    /// Goes to a place among the twin's pairs, where either of the two may be waiting for the other.
    pub(super) fn seek_pair(&mut self, place: usize) {
        if let Some(cursor) = self.twin.as_mut().map(|shown| shown.go_to(place)) {
            self.seek_alone(cursor);
        }
    }

    pub(super) fn take_additions(&mut self) -> Vec<AddedLines> {
        std::mem::take(&mut self.additions)
    }

    pub(super) fn seek(&mut self, cursor: usize) {
        self.seek_alone(cursor);
        self.twin.iter_mut().for_each(|shown| shown.follow(&self.timeline));
    }

    fn seek_alone(&mut self, cursor: usize) {
        let is_one_step = cursor == self.timeline.cursor() + 1 && self.is_in_the_past();
        self.timeline.seek(cursor);
        self.refresh(is_one_step);
    }

    pub(super) fn act(&mut self, action: Action) -> Result<(), Notice> {
        script::check_is_writable(&action).map_err(|error| not_done_because(&error.cause, &error.fix))?;
        self.timeline.world().check(&action).map_err(not_done)?;
        let lines = format!("{action}\n");
        if self.is_in_the_past() || script::caption(&self.timeline).is_some() {
            let mut fork = self.fork();
            fork.extend(action).map_err(not_done)?;
            return self.grow_into(fork);
        }
        if self.script_bytes + lines.len() > MAX_SCRIPT_BYTES {
            self.script_bytes = script::print_script(&self.timeline).len();
            within_limit(self.script_bytes + lines.len())?;
        }
        let addition = self.addition();
        self.timeline.extend(action).map_err(not_done)?;
        self.script_bytes += lines.len();
        self.record(addition);
        Ok(())
    }

    /// The run up to the cursor. A scenario's caption does not speak of what the reader goes on to do, so it ends here.
    pub(super) fn fork(&self) -> Timeline {
        let mut fork = self.timeline.fork();
        if script::caption(&fork).is_some() {
            fork.note(String::new());
        }
        fork
    }

    /// Adopts a [`Self::fork`] to which lines have been added.
    pub(super) fn grow_into(&mut self, fork: Timeline) -> Result<(), Notice> {
        self.script_bytes = within_limit(script::print_script(&fork).len())?;
        let addition = self.addition();
        (self.marks, self.timeline) = (Marks::of(&fork), fork);
        self.record(addition);
        Ok(())
    }

    /// Adopts another run, with the same sort of twin, and returns the one that it replaces.
    pub(super) fn replace(&mut self, timeline: Timeline) -> Timeline {
        let (revision, edits) = (self.revision + 1, self.edits + 1);
        let chosen_names = self.chosen_names;
        let timeline = chosen_names.into_iter().fold(timeline, script::with_names);
        let old = std::mem::replace(self, Self { revision, edits, chosen_names, ..Self::new(timeline) });
        self.set_twin(old.twin.map(|shown| shown.twin.restarted(&self.timeline)));
        old.timeline
    }

    pub(super) fn switch_names(&mut self, names: Names) {
        self.chosen_names = Some(names);
        self.replace(self.timeline.clone());
    }

    fn addition(&self) -> AddedLines {
        let left_behind = self.is_in_the_past().then(|| Moment::of(&self.timeline));
        AddedLines { from: self.timeline.cursor(), first_event: self.past().event_count(), left_behind }
    }

    fn record(&mut self, addition: AddedLines) {
        self.edits += 1;
        self.refresh(self.timeline.cursor() == addition.from + 1);
        match self.twin.take() {
            // A branch is lined up with the whole of the run.
            Some(shown) if addition.left_behind.is_some() || matches!(shown.twin.change, Change::Branch(_)) => {
                self.set_twin(Some(shown.twin.restarted(&self.timeline)))
            }
            twin => self.twin = twin,
        }
        self.twin.iter_mut().for_each(|shown| shown.follow(&self.timeline));
        self.additions.push(addition);
    }

    fn refresh(&mut self, is_one_step: bool) {
        self.before = Some(std::mem::replace(&mut self.view, self.timeline.view())).filter(|_| is_one_step);
        self.is_linearizable = is_linearizable(self.timeline.past());
        self.marks.catch_up(&self.timeline);
        self.revision += 1;
    }
}

pub(super) fn not_done(refusal: Refusal) -> Notice {
    let (cause, fix) = raftlens::explain::refusal(&refusal);
    not_done_because(&cause, &fix)
}

fn not_done_because(cause: &str, fix: &str) -> Notice {
    format!("Not done: {cause} ({fix}).")
}

/// A longer script could be saved and shared, and then never opened.
pub(super) fn within_limit(script_bytes: usize) -> Result<usize, Notice> {
    match script_bytes {
        ..=MAX_SCRIPT_BYTES => Ok(script_bytes),
        _ => Err(not_done_because("the run's script would pass the limit of 1 MiB", "start a new run, or step back")),
    }
}
