//! Everything that the screen shows, and the one reducer that changes it.
//! Nothing here touches a browser, so it is all tested natively.

mod examples;
mod foresight;
mod intent;
mod loading;
mod marks;
mod playback;
mod progress;
mod suggestions;
#[cfg(test)]
mod tests;
mod tour;
mod ui;

pub use examples::{EXAMPLES, Example, OPENING, without_expects};
pub use intent::{Intent, TourIntent};
pub use playback::SPEEDS;
pub use progress::Progress;
pub use suggestions::{next_proposal, suggestions, write_button};
pub use tour::Tour;
pub use ui::{Pane, Stage, Tab, Ui};

use foresight::{Detour, Foresight};
use loading::{Loading, Purpose};
use marks::Marks;
use playback::Playback;
use raftlens::explain::Subject;
use raftlens::history::is_linearizable;
use raftlens::model::{Action, Cause, EventId, EventKind, Refusal, View};
use raftlens::script;
use raftlens::search::{self, Stall};
use raftlens::share::Moment;
use raftlens::timeline::Timeline;

pub struct Session {
    pub timeline: Timeline,
    /// The timeline's view at its cursor.
    pub view: View,
    /// As of the cursor. None if the search ran out of its budget.
    pub is_linearizable: Option<bool>,
    /// Why nothing is happening at this moment, once the reader has asked.
    pub stalls: Option<Vec<Stall>>,
    pub marks: Marks,
    pub selection: Option<Subject>,
    pub playback: Playback,
    /// Whether the cursor got here by one step forward, which is when messages glide.
    pub just_stepped: bool,
    /// Why the last request changed nothing.
    pub notice: Option<String>,
    /// The run that the last fork or load replaced.
    pub left_behind: Option<Moment>,
    pub loading: Option<Loading>,
    pub tour: Option<Tour>,
    pub foresight: Foresight,
    pub detour: Option<Detour>,
    /// The seed of the faults that playing brings, while chaos is on.
    pub chaos: Option<u64>,
    pub ui: Ui,
    /// Rises whenever the run or its cursor changes.
    pub revision: u64,
    /// Rises whenever the run's script changes.
    pub edits: u64,
}

impl Session {
    pub fn new(timeline: Timeline) -> Self {
        Self {
            view: timeline.view(),
            is_linearizable: is_linearizable(timeline.past()),
            stalls: None,
            marks: Marks::of(&timeline),
            timeline,
            selection: None,
            playback: Playback::default(),
            just_stepped: false,
            notice: None,
            left_behind: None,
            loading: None,
            tour: None,
            foresight: Foresight::default(),
            detour: None,
            chaos: None,
            ui: Ui::default(),
            revision: 0,
            edits: 0,
        }
    }

    pub fn dispatch(&mut self, intent: Intent) {
        if !intent.is_passive() {
            self.notice = None;
        }
        let revision = self.revision;
        match intent {
            Intent::Continue => self.continue_loading(),
            Intent::Cancel => self.cancel_loading(),
            Intent::Open(moment) => self.load(moment.script, Purpose::Reopen(moment.cursor)),
            Intent::Notify(notice) => self.notice = notice,
            Intent::Select(subject) => self.select(subject),
            Intent::Ui(change) => change(&mut self.ui),
            Intent::Speed(speed) => self.playback.speed = speed.min(SPEEDS.len() - 1),
            Intent::Pause => self.playback.stop(),
            // Anything else would change a run that is about to be replaced.
            _ if self.loading.is_some() => {}
            Intent::Act(action) => drop(self.act(action)),
            Intent::Type(lines) => self.type_lines(lines),
            Intent::Fill(line) => self.load(line, Purpose::Fill),
            Intent::Rerun(script) => self.load(script, Purpose::Open(usize::MAX)),
            Intent::Watch(script) => self.load(script, Purpose::Watch),
            Intent::Seek(cursor) => {
                self.playback.stop();
                self.seek(cursor);
            }
            Intent::Step => {
                self.playback.stop();
                self.step();
            }
            Intent::Play => self.play(),
            Intent::Beat => self.beat(),
            Intent::Jump(mark) => self.jump(mark),
            Intent::AskWhyStalled => {
                self.playback.stop();
                self.stalls = self.stalls.is_none().then(|| search::stalls(&self.timeline));
            }
            Intent::Foresee(ending) => self.watch_future(ending),
            Intent::ComeHome => self.come_home(),
            Intent::Chaos(seed) => self.chaos = seed,
            Intent::Tour(intent) => self.guide(intent),
        }
        if self.revision != revision && self.detour.is_none() {
            self.check_goal();
        }
        self.look_ahead();
    }

    /// Whether a copy of the script made at edit `kept` should be renewed. Printing a long
    /// script on every frame would be felt, so at speed it waits for a few rounds.
    pub fn is_due_to_be_kept(&self, kept: u64) -> bool {
        let is_at_speed = self.playback.playing && self.playback.step_millis() < 300;
        self.edits - kept > if is_at_speed { 64 } else { 0 }
    }

    /// Whether it needs [`Intent::Continue`] soon.
    pub fn has_background_work(&self) -> bool {
        self.loading.is_some() || self.foresight.is_searching()
    }

    /// Returns whether the action was done.
    fn act(&mut self, action: Action) -> bool {
        if let Err(refusal) = self.timeline.world().check(&action) {
            return self.refuse(&refusal);
        }
        let needs_fork = self.is_in_the_past() || script::caption(&self.timeline).is_some();
        let mut fork = needs_fork.then(|| self.fork_for_reader());
        let start = self.timeline.cursor();
        let events = match fork.as_mut().unwrap_or(&mut self.timeline).extend(action) {
            Ok(events) => events,
            Err(refusal) => return self.refuse(&refusal),
        };
        if let Some(fork) = fork {
            self.branch_to(fork);
        }
        self.note_reader_acted();
        self.edited(self.timeline.cursor() == start + 1);
        self.follow_new_entry(events);
        true
    }

    /// The run up to the cursor. A scenario's caption does not speak of what the reader goes on to do, so it ends here.
    fn fork_for_reader(&self) -> Timeline {
        let mut fork = self.timeline.fork();
        if script::caption(&fork).is_some() {
            fork.note(String::new());
        }
        fork
    }

    fn refuse(&mut self, refusal: &Refusal) -> bool {
        self.playback.stop();
        self.notice = Some(format!("Not done: {} ({}).", refusal.cause, refusal.fix));
        false
    }

    /// Opens the story of a write just made by hand, unless the reader is looking at something else.
    fn follow_new_entry(&mut self, events: std::ops::Range<EventId>) {
        let proposed = self.timeline.past().events_in(events).find_map(|event| match &event.kind {
            EventKind::Appended { entry, .. } if event.cause == Cause::Command && entry.proposal().is_some() => {
                Some(entry.key)
            }
            _ => None,
        });
        if let (Some(key), None | Some(Subject::Entry(_))) = (proposed, self.selection) {
            self.selection = Some(Subject::Entry(key));
        }
    }

    fn select(&mut self, subject: Option<Subject>) {
        self.selection = subject;
        if subject.is_some() {
            (self.ui.tab, self.ui.pane) = (Tab::Inspect, Some(Pane::Inspector));
        }
    }

    pub fn is_in_the_past(&self) -> bool {
        self.timeline.cursor() < self.timeline.end()
    }

    fn seek(&mut self, cursor: usize) {
        let is_one_step = cursor == self.timeline.cursor() + 1 && self.is_in_the_past();
        self.timeline.seek(cursor);
        self.redraw(is_one_step);
    }

    /// Adopts a run that goes on from this one's cursor.
    fn branch_to(&mut self, fork: Timeline) {
        if self.is_in_the_past() && self.tour.is_none() && self.detour.is_none() {
            self.left_behind = Some(Moment::of(&self.timeline));
        }
        // Ids after the fork will go to other entries and messages.
        let past = self.timeline.past();
        self.selection = self.selection.filter(|subject| match *subject {
            Subject::Node(_) => true,
            Subject::Message(id) => past.message(id).is_some(),
            Subject::Entry(key) => past.entry(key).is_some(),
        });
        self.playback.stop_at = None;
        self.marks = Marks::of(&fork);
        self.timeline = fork;
    }

    /// Adopts an unrelated run.
    fn replace(&mut self, timeline: Timeline) {
        self.playback.stop();
        self.marks = Marks::of(&timeline);
        (self.timeline, self.selection, self.detour, self.ui.log_scroll) = (timeline, None, None, None);
        self.edited(false);
    }

    fn edited(&mut self, is_one_step: bool) {
        self.edits += 1;
        self.redraw(is_one_step);
    }

    fn redraw(&mut self, is_one_step: bool) {
        self.view = self.timeline.view();
        (self.is_linearizable, self.stalls) = (is_linearizable(self.timeline.past()), None);
        self.marks.catch_up(&self.timeline);
        self.just_stepped = is_one_step;
        self.revision += 1;
    }
}
