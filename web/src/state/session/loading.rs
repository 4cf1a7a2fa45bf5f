//! Puts a script that has been played on the screen, or keeps its text if it has failed.

use super::Session;
use crate::state::editor::EditorAction;
use crate::state::lesson_player::LessonPlayer;
use crate::state::loader::{Load, Played, Purpose};
use crate::state::panels::PanelAction;
use crate::state::run::{Notice, within_limit};
use crate::state::undo::Origin;
use raftlens::script::print_script;
use raftlens::share::Moment;
use raftlens::timeline::Timeline;
use raftlens::twin::Twin;

impl Session {
    pub(super) fn load(&mut self, load: Load) -> Result<(), Notice> {
        self.loader.push(load);
        self.continue_loading()
    }

    pub(super) fn continue_loading(&mut self) -> Result<(), Notice> {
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
            Purpose::Append | Purpose::Fill => self.run.grow_into(timeline)?,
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
            Purpose::Embed => {
                (self.editor.draft, self.editor.console) = (None, String::new());
                self.changes.begin(Origin::Unnamed, left)
            }
            Purpose::Rerun | Purpose::Append | Purpose::Fill | Purpose::Branch(_) => {
                self.changes.begin(Origin::Named("Edited script".into()), left)
            }
        }
        // The reader never saw the run that the first one to be reopened replaces.
        if (is_first && is_reopened) || self.lesson.is_some() {
            self.changes.forget();
        }
        // Another run says for itself which names it has.
        self.run.chosen_names = None;
        self.show(timeline);
        self.playback.chaos = None;
        self.lesson.iter_mut().for_each(LessonPlayer::note_wandering);
    }

    /// Keeps the text of a load that came to nothing, unless it is already in the console, the editor or the shelf.
    pub(super) fn rescue(&mut self, Load { script, purpose, .. }: Load, needs_mending: bool) {
        match purpose {
            Purpose::Restore(_) => self.changes.forget(),
            Purpose::Reopen(Origin::Shelf(_)) if !needs_mending => {}
            Purpose::Open(_) | Purpose::Reopen(_) | Purpose::Watch(_) if script != self.editor.console => {
                self.editor.reduce(
                    EditorAction::OpenOn(script, Origin::Unnamed),
                    self.run.timeline(),
                    &self.changes.identity,
                );
                self.panels.reduce(PanelAction::ShowScript(true));
            }
            _ => {}
        }
    }
}
