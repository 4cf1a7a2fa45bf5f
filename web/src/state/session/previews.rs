//! Shows one of an entry's possible futures, and comes back from it.

use super::Session;
use crate::state::futures::FutureAction;
use crate::state::run::Notice;
use raftlens::explain::Subject;
use raftlens::share::Moment;

impl Session {
    pub(super) fn preview(&mut self, action: FutureAction) -> Result<(), Notice> {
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

    /// A future that the reader had steered by edit `edits` is their work. Before it branches, it becomes the run.
    pub(super) fn adopt_steered_future(&mut self, edits: u64) {
        if let Some(preview) = self.futures.preview.take_if(|preview| preview.edit != edits && self.lesson.is_none()) {
            self.changes.adopt_preview(Moment::of(&preview.real));
        }
    }
}
