//! Makes the stage follow a lesson's steps.

use super::Session;
use crate::state::lesson_player::{Cue, LessonAction, LessonPlayer};
use crate::state::panels::{PanelAction, Tab};
use crate::state::run::Notice;
use raftlens::share::StoredTwin;
use raftlens::timeline::Timeline;

/// A lesson's animation is hurried to fit into this many steps' time.
const LONGEST_ANIMATION: u32 = 9;

impl Session {
    pub(super) fn teach(&mut self, action: LessonAction) -> Result<(), Notice> {
        self.playback.skips_lulls = true;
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
    pub(super) fn finish_setup(&mut self) {
        let end = self.lesson.as_ref().and_then(|lesson| lesson.end_of_setup(&self.run));
        if let Some(end) = end.filter(|_| self.futures.preview.is_none()) {
            self.playback.stop();
            self.run.seek(end);
        }
    }

    pub(super) fn guide(&mut self) {
        let Some(lesson) = &mut self.lesson else { return };
        if let Some(subject) = lesson.take_selection(&self.run) {
            self.panels.selection = Some(subject);
            self.panels.reduce(PanelAction::ShowTab(self.panels.tab().or(Some(Tab::Inspect))));
        }
        if lesson.review(&self.run, self.playback.watching()) {
            self.playback.stop();
        }
    }
}
