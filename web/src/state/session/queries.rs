//! What components ask of a session.

use super::Session;
use crate::state::lesson_player::LessonPlayer;
use crate::state::panels::Tab;
use crate::state::undo::UndoAction;
use raftlens::explain::Subject;
use raftlens::lesson::Detail;
use raftlens::model::{Action, Control, Names, Write};
use raftlens::offers;
use raftlens::share::{Moment, StoredTwin};
use raftlens::timeline::Timeline;

/// At speed, the script is printed for safe keeping only after so many edits.
const EDITS_BETWEEN_COPIES: u64 = 64;

impl Session {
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

    pub fn answer_at(&self, subject: Subject) -> Option<usize> {
        self.lesson.as_ref()?.answer_at(subject, &self.run)
    }

    pub fn names(&self) -> Names {
        self.run.view().names()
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

    /// Whether it needs `Intent::Continue` soon.
    pub fn has_background_work(&self) -> bool {
        self.loader.percent().is_some() || self.futures.is_searching() || self.run.is_twin_loading()
    }

    /// Whether a copy of the script made at edit `kept` should be renewed. Printing a long
    /// script on every frame would be felt.
    pub fn is_due_to_be_kept(&self, kept: u64) -> bool {
        self.run.edits() - kept > if self.playback.is_rushing() { EDITS_BETWEEN_COPIES } else { 0 }
    }
}
