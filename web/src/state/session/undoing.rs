//! Undo and redo.

use super::Session;
use crate::state::loader::{Load, Purpose};
use crate::state::run::Notice;
use crate::state::undo::{UndoAction, UndoStep};
use raftlens::share::Moment;

impl Session {
    pub(super) fn undo(&mut self, action: UndoAction) -> Result<(), Notice> {
        let step = self.can(action).then(|| self.changes.reduce(action, Moment::of(self.run.timeline())));
        match step.flatten() {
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
}
