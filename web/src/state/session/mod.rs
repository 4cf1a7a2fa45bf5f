//! One workbench's state. It hands each intent to its reducer, and tells the others what came of it.

use super::editor::{Editor, EditorAction};
use super::futures::{FutureAction, Futures};
use super::intent::Intent;
use super::lesson_player::{Cue, LessonAction, LessonPlayer};
use super::loader::{Load, Loader, Played, Purpose};
use super::panels::{PanelAction, Panels, Tab};
use super::playback::{Playback, PlaybackAction};
use super::run::{AddedLines, Notice, Run, within_limit};
use super::undo::{Changes, Origin, UndoAction, UndoStep};
use raftlens::explain::Subject;
use raftlens::lesson::Detail;
use raftlens::model::{Action, Control, EventKind, Write};
use raftlens::offers;
use raftlens::script::{parse_change, print_script};
use raftlens::share::{Moment, StoredTwin};
use raftlens::timeline::Timeline;
use raftlens::twin::Twin;

/// A lesson's animation is hurried to fit into this many steps' time.
const LONGEST_ANIMATION: u32 = 9;
/// At speed, the script is printed for safe keeping only after so many edits.
const EDITS_BETWEEN_COPIES: u64 = 64;

/// Components get it by shared reference, so only [`Self::dispatch`] changes it.
pub struct Session {
    pub run: Run,
    pub playback: Playback,
    pub panels: Panels,
    pub editor: Editor,
    pub loader: Loader,
    pub futures: Futures,
    pub changes: Changes,
    pub lesson: Option<LessonPlayer>,
    /// Why the latest thing asked for was not done.
    pub notice: Option<Notice>,
    /// What the reader should know of one that was.
    pub warning: Option<Notice>,
}

impl Session {
    pub fn new(timeline: Timeline) -> Self {
        Self {
            run: Run::new(timeline),
            playback: Playback::default(),
            panels: Panels::default(),
            editor: Editor::default(),
            loader: Loader::default(),
            futures: Futures::default(),
            changes: Changes::default(),
            lesson: None,
            notice: None,
            warning: None,
        }
    }

    pub fn dispatch(&mut self, intent: Intent) {
        if intent.must_wait_for_loading() && self.loader.percent().is_some() {
            return;
        }
        self.notice.take_if(|_| !intent.is_passive());
        self.warning
            .take_if(|_| matches!(intent, Intent::Dismiss | Intent::Act(_) | Intent::Load(_) | Intent::Undo(_)));
        let (revision, edits) = (self.run.revision(), self.run.edits());
        // Undo takes back a whole stretch of playing.
        let is_new_change = intent != Intent::Playback(PlaybackAction::Beat);
        let is_by_hand = !matches!(intent, Intent::Playback(_));
        let is_for_review = matches!(intent, Intent::Lesson(_) | Intent::Playback(PlaybackAction::Pause));
        if intent.adds_commands() {
            self.finish_setup();
        }
        if let Err(notice) = self.reduce(intent) {
            self.playback.stop();
            self.notice = Some(notice);
        }
        let mut added = String::new();
        for addition in self.run.take_additions() {
            let is_new_change = is_new_change && added.is_empty();
            added += &addition.lines;
            self.note_addition(addition, is_new_change, is_by_hand);
        }
        if self.futures.preview.is_none() && self.run.edits() != edits {
            self.editor.follow(self.run.timeline(), &added);
        }
        if self.futures.preview.is_none() && (is_for_review || self.run.revision() != revision) {
            self.guide();
        }
        // At speed, a verdict would be out of date before it could be read.
        let entry = match self.panels.selection {
            Some(Subject::Entry(key)) if !self.playback.is_rushing() => Some(key),
            _ => None,
        };
        self.futures.search(&self.run, entry);
    }

    fn reduce(&mut self, intent: Intent) -> Result<(), Notice> {
        match intent {
            Intent::Load(Load { purpose: Purpose::Fill, script, .. }) if !self.panels.permits_lines(&script) => {
                return Err("This page's author has left that command out.".into());
            }
            Intent::Act(action) => self.run.act(action)?,
            Intent::Load(load) => self.load(load)?,
            Intent::Playback(PlaybackAction::Play) if self.panels.is_figure() && !self.run.has_more() => {
                self.playback.replay(&mut self.run, 0, u32::MAX)
            }
            Intent::Playback(action) => self.playback.reduce(action, &mut self.run)?,
            Intent::Panels(action) => self.panels.reduce(action),
            Intent::Editor(action) => self.editor.reduce(action, self.run.timeline()),
            Intent::Lesson(action) => self.teach(action)?,
            Intent::Future(action) => self.preview(action)?,
            Intent::Undo(action) => self.undo(action)?,
            Intent::Compare(twin) => self.compare(twin)?,
            Intent::Notify(notice) => self.notice = Some(notice),
            Intent::Dismiss => {}
            Intent::Continue if self.loader.percent().is_none() => self.run.load_twin(),
            Intent::Continue => self.continue_loading()?,
            Intent::Cancel => {
                if let Some(load) = self.loader.cancel() {
                    self.rescue(load, false);
                    return Err("Cancelled. The run is as it was.".into());
                }
            }
        }
        Ok(())
    }

    /// The run to save, which is never a mere possibility.
    pub fn real_timeline(&self) -> &Timeline {
        self.futures.preview.as_ref().map_or(self.run.timeline(), |preview| &preview.real)
    }

    /// For a link, it holds the twin's script even where that follows from the run's own.
    pub fn moment(&self) -> Moment {
        let timeline = self.run.timeline();
        Moment { twin: self.run.twin().map(|shown| StoredTwin::of(&shown.twin, timeline)), ..Moment::of(timeline) }
    }

    pub fn real_moment(&self) -> Moment {
        self.futures.preview.as_ref().map_or_else(|| self.moment(), |preview| Moment::of(&preview.real))
    }

    pub fn is_playground(&self) -> bool {
        self.lesson.is_none() && !self.panels.is_widget()
    }

    pub fn allows(&self, control: Control) -> bool {
        self.lesson.as_ref().is_none_or(|lesson| lesson.allows(control))
            && self.panels.controls().is_none_or(|controls| controls.contains(&control))
    }

    pub fn hides(&self, detail: Detail) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.hides(detail))
    }

    /// While a lesson waits for a prediction, nothing may explain what is to come.
    pub fn is_asking(&self) -> bool {
        self.lesson.as_ref().is_some_and(LessonPlayer::is_asking)
    }

    pub fn next_write(&self) -> Write {
        offers::next_write(self.run.past(), self.lesson.is_some())
    }

    pub fn offers(&self, action: &Action) -> bool {
        Control::of(action).is_none_or(|control| self.allows(control))
    }

    pub fn offers_tab(&self, tab: Tab) -> bool {
        let controls: &[Control] = match tab {
            Tab::Inspect => return true,
            Tab::Network => &[Control::Network],
            Tab::Members => &[Control::Membership, Control::Operators],
            Tab::Clients => &[Control::Clients],
            Tab::Autopilot => &[Control::Autopilot],
            Tab::Safety => &[Control::Disks, Control::Rules],
            Tab::Rules | Tab::Twin => &[Control::Rules],
        };
        controls.iter().any(|&control| self.allows(control))
    }

    pub fn can(&self, action: UndoAction) -> bool {
        self.futures.preview.is_none() && self.changes.can(action)
    }

    pub fn highlighted(&self) -> Vec<Subject> {
        let in_lesson = self.lesson.iter().flat_map(|lesson| lesson.highlighted(&self.run));
        self.panels.pointed_at.into_iter().chain(in_lesson).collect()
    }

    /// Whether it needs [`Intent::Continue`] soon.
    pub fn has_background_work(&self) -> bool {
        self.loader.percent().is_some() || self.futures.is_searching() || self.run.is_twin_loading()
    }

    /// Whether a copy of the script made at edit `kept` should be renewed. Printing a long
    /// script on every frame would be felt.
    pub fn is_due_to_be_kept(&self, kept: u64) -> bool {
        self.run.edits() - kept > if self.playback.is_rushing() { EDITS_BETWEEN_COPIES } else { 0 }
    }

    fn note_addition(&mut self, addition: AddedLines, is_new_change: bool, is_by_hand: bool) {
        // Ids after a fork go to other entries and messages.
        let (earlier, past) = (self.run.past().before(addition.first_event), self.run.past());
        self.panels.selection.take_if(|subject| match *subject {
            Subject::Node(_) => false,
            Subject::Message(id) => earlier.message(id).is_none(),
            Subject::Entry(key) => earlier.entry(key).is_none(),
        });
        let is_following_entries =
            self.panels.tab() == Some(Tab::Inspect) && matches!(self.panels.selection, None | Some(Subject::Entry(_)));
        let written = past.without_heartbeats(addition.first_event).find_map(|(_, event)| match &event.kind {
            EventKind::Appended { entry, .. } => entry.proposal().map(|_| Subject::Entry(entry.key)),
            _ => None,
        });
        if is_by_hand && is_following_entries && written.is_some() {
            self.panels.selection = written;
        }
        self.panels.quotation.take_if(|quotation| addition.from < quotation.cursor);
        self.playback.play_on();
        match (&mut self.lesson, addition.left_behind) {
            _ if self.futures.preview.is_some() => {}
            (Some(lesson), _) => lesson.note_wandering(),
            (None, Some(left)) => self.changes.begin(Origin::Branch(self.changes.identity.serial, addition.from), left),
            (None, None) if is_new_change => self.changes.grew_from(addition.from),
            (None, None) => {}
        }
    }

    /// Puts an unrelated run on the screen.
    fn show(&mut self, timeline: Timeline) {
        self.playback.stop();
        self.run.replace(timeline);
        (self.panels.selection, self.panels.pointed_at, self.futures.preview) = (None, None, None);
        self.panels.quotation = None;
    }

    fn load(&mut self, load: Load) -> Result<(), Notice> {
        self.loader.push(load);
        self.continue_loading()
    }

    fn continue_loading(&mut self) -> Result<(), Notice> {
        // One at a time, so that the other parts hear of each before the next replaces it.
        if let Some((load, played)) = self.loader.advance(&self.run)
            && let Err(notice) = played.and_then(|played| self.adopt(&load, played))
        {
            self.rescue(load, true);
            return Err(notice);
        }
        if self.loader.percent().is_some() {
            self.playback.stop();
        }
        Ok(())
    }

    fn adopt(&mut self, load: &Load, Played { mut timeline, reworded, warning }: Played) -> Result<(), Notice> {
        match &load.purpose {
            Purpose::Append | Purpose::Fill => self.run.grow_into(timeline, format!("{}\n", load.script.trim()))?,
            Purpose::Branch(name) => {
                timeline.seek(0);
                self.run.set_twin(Some(Twin::branch(self.run.timeline(), name.clone(), timeline)));
            }
            whole_run => {
                if !matches!(whole_run, Purpose::Reopen(_) | Purpose::Restore(_) | Purpose::Embed) {
                    within_limit(print_script(&timeline).len())?;
                }
                timeline.seek(load.cursor);
                self.open(timeline, whole_run.clone());
                if let Err(notice) = load.twin.clone().map_or(Ok(()), |twin| self.compare(Some(twin))) {
                    self.notice = Some(notice);
                }
                if let Purpose::Watch(_) = whole_run {
                    self.playback.replay(
                        &mut self.run,
                        if load.cursor == usize::MAX { 0 } else { load.cursor },
                        u32::MAX,
                    );
                }
            }
        }
        self.editor.note_played(load);
        load.then.iter().for_each(|action| self.panels.reduce(action.clone()));
        let of_rewording = |line| {
            format!("The `said` on line {line} does not match today's wording. The run itself is as it was stored.")
        };
        // Whoever opens a stored run cannot mend how it was written, but a widget's author can.
        let is_being_written =
            matches!(load.purpose, Purpose::Append | Purpose::Rerun | Purpose::Open(_) | Purpose::Embed);
        self.warning = reworded.map(of_rewording).or(warning.filter(|_| is_being_written)).or(self.warning.take());
        Ok(())
    }

    fn open(&mut self, timeline: Timeline, purpose: Purpose) {
        let (left, is_first) = (Moment::of(self.real_timeline()), self.run.revision() == 0);
        let is_reopened = matches!(purpose, Purpose::Reopen(_) | Purpose::Embed);
        // An edit or an undo leaves the comparison standing, unless it has changed what the twin's settings are set against.
        if !matches!(purpose, Purpose::Rerun | Purpose::Restore(_))
            || timeline.settings() != self.run.timeline().settings()
        {
            self.run.set_twin(None);
        }
        match purpose {
            Purpose::Restore(identity) => self.changes.switch_to(identity, left),
            Purpose::Open(origin) | Purpose::Watch(origin) | Purpose::Reopen(origin) => {
                self.changes.begin(origin, left)
            }
            Purpose::Embed => self.changes.begin(Origin::Unnamed, left),
            Purpose::Rerun | Purpose::Append | Purpose::Fill | Purpose::Branch(_) => {
                self.changes.begin(Origin::Named("Edited script".into()), left)
            }
        }
        // The reader never saw the run that the first one to be reopened replaces.
        if (is_first && is_reopened) || self.lesson.is_some() {
            self.changes.forget();
        }
        self.show(timeline);
        self.playback.chaos = None;
        self.lesson.iter_mut().for_each(LessonPlayer::note_wandering);
    }

    fn compare(&mut self, twin: Option<StoredTwin>) -> Result<(), Notice> {
        let timeline = self.run.timeline();
        match twin.as_ref().map(|twin| (twin, twin.branch_name())) {
            None => self.run.set_twin(None),
            Some((twin, Some(name))) => self.loader.push(Load::new(twin.script.clone(), Purpose::Branch(name.into()))),
            Some((twin, None)) => {
                let change = parse_change(&twin.change, timeline.settings());
                let change =
                    change.map_err(|error| format!("There is no such twin: {} ({}).", error.cause, error.fix))?;
                self.run.set_twin(Some(Twin::new(timeline, change)));
            }
        }
        Ok(())
    }

    /// Keeps the text of a load that came to nothing, unless it is already in the console, the editor or the shelf.
    fn rescue(&mut self, Load { script, purpose, .. }: Load, needs_mending: bool) {
        match purpose {
            Purpose::Restore(_) => self.changes.forget(),
            Purpose::Reopen(Origin::Shelf(_)) if !needs_mending => {}
            Purpose::Open(_) | Purpose::Reopen(_) | Purpose::Watch(_) if script != self.editor.console => {
                self.editor.reduce(EditorAction::OpenOn(script, Origin::Unnamed), self.run.timeline());
                self.panels.reduce(PanelAction::ShowScript(true));
            }
            _ => {}
        }
    }

    fn undo(&mut self, action: UndoAction) -> Result<(), Notice> {
        let way = self.can(action).then(|| self.changes.reduce(action, Moment::of(self.run.timeline())));
        match way.flatten() {
            Some(UndoStep::CutAt(cursor)) => {
                self.run.seek(cursor);
                self.show(self.run.timeline().fork());
            }
            Some(UndoStep::Reopen(version)) => {
                self.load(Load::at(version.moment, Purpose::Restore(version.identity)))?
            }
            None => {}
        }
        Ok(())
    }

    fn preview(&mut self, action: FutureAction) -> Result<(), Notice> {
        let Some(entry) = self.futures.reduce(action, &mut self.run)? else { return Ok(()) };
        self.playback.stop();
        self.panels.selection = self.run.past().entry(entry).map(|_| Subject::Entry(entry));
        if action != FutureAction::Return {
            let start = self.run.timeline().cursor();
            self.changes.begin_preview(start);
            self.playback.replay(&mut self.run, start, u32::MAX);
        }
        Ok(())
    }

    fn teach(&mut self, action: LessonAction) -> Result<(), Notice> {
        let selection = self.panels.selection.filter(|_| self.lesson.as_ref().is_some_and(|it| !it.has_wandered));
        match LessonPlayer::reduce(&mut self.lesson, action, &self.run)? {
            Cue::Open(timeline, start) => {
                self.lesson.iter().flat_map(LessonPlayer::panels).for_each(|action| self.panels.reduce(action));
                self.stage(timeline, start)?;
            }
            Cue::Reveal(timeline, start) => {
                self.stage(timeline, start)?;
                self.panels.selection = selection;
            }
            Cue::Still(timeline) => self.show(timeline),
            Cue::PlayOn => {
                let cursor = self.run.timeline().cursor();
                self.playback.replay(&mut self.run, cursor, LONGEST_ANIMATION);
            }
            Cue::Nothing => {}
        }
        Ok(())
    }

    /// Puts the lesson's own run on the screen, and animates it from `start`.
    fn stage(&mut self, timeline: Timeline, start: usize) -> Result<(), Notice> {
        self.run.set_twin(None);
        self.show(timeline);
        self.compare(self.lesson.as_ref().and_then(|lesson| lesson.step().twin.as_deref()).map(StoredTwin::changed))?;
        self.playback.replay(&mut self.run, start, LONGEST_ANIMATION);
        Ok(())
    }

    /// A command given in the middle of a step's own would cut off the rest of them.
    fn finish_setup(&mut self) {
        let end = self.lesson.as_ref().and_then(|lesson| lesson.end_of_setup(&self.run));
        if let Some(end) = end.filter(|_| self.futures.preview.is_none()) {
            self.playback.stop();
            self.run.seek(end);
        }
    }

    fn guide(&mut self) {
        let Some(lesson) = &mut self.lesson else { return };
        if let Some(subject) = lesson.take_selection(&self.run) {
            self.panels.selection = Some(subject);
            self.panels.reduce(PanelAction::ShowTab(self.panels.tab().or(Some(Tab::Inspect))));
        }
        if lesson.review(&self.run, self.playback.is_rushing()) {
            self.playback.stop();
        }
    }
}
