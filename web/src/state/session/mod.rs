//! One workbench's state. It hands each intent to its reducer, and tells the others what came of it.

mod lessons;
mod loading;
mod previews;
mod queries;
mod twins;
mod undoing;

use super::editor::{Editor, EditorAction};
use super::futures::Futures;
use super::intent::Intent;
use super::lesson_player::LessonPlayer;
use super::loader::Loader;
use super::panels::{Panels, Tab};
use super::playback::{Playback, PlaybackAction};
use super::run::{AddedLines, Notice, Run};
use super::undo::{Changes, Origin};
use raftlens::explain::Subject;
use raftlens::model::EventKind;
use raftlens::timeline::Timeline;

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
        for (nth, addition) in self.run.take_additions().into_iter().enumerate() {
            if addition.left_behind.is_some() {
                self.adopt_steered_future(edits);
            }
            self.note_addition(addition, is_new_change && nth == 0, is_by_hand);
        }
        if self.futures.preview.is_none() && self.run.edits() != edits {
            self.editor.follow(self.run.timeline(), &self.changes.identity);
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
            Intent::Act(action) if !self.panels.permits(&action) => {
                return Err("This page's author has left that command out.".into());
            }
            Intent::Act(action) => self.run.act(action)?,
            Intent::Load(load) => self.load(load)?,
            Intent::Playback(PlaybackAction::Play) if self.panels.is_figure() && !self.run.has_more() => {
                self.playback.replay(&mut self.run, 0, u32::MAX)
            }
            Intent::Playback(action) => self.playback.reduce(action, &mut self.run)?,
            Intent::Panels(action) => self.panels.reduce(action),
            Intent::Editor(action) => {
                // Each beat would write into the text under the reader's caret.
                if matches!(action, EditorAction::Write(_)) {
                    self.playback.stop();
                }
                self.editor.reduce(action, self.run.timeline(), &self.changes.identity)
            }
            Intent::Lesson(action) => self.teach(action)?,
            Intent::Future(action) => self.preview(action)?,
            Intent::Undo(action) => self.undo(action)?,
            Intent::Names(names) => self.run.switch_names(names),
            Intent::Compare(twin) => self.compare(twin)?,
            Intent::Notify(notice) => self.notice = Some(notice),
            Intent::Warn(warning) => self.warning = Some(warning),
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
            // Only letting time pass is not leaving a step that has no task.
            (Some(lesson), _) if lesson.attempt.is_none() && !is_by_hand => {}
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
}
