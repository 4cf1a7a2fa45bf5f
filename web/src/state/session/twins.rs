//! Shows a twin beside the run.

use super::Session;
use crate::state::loader::{Load, Purpose};
use crate::state::run::Notice;
use raftlens::script::parse_change;
use raftlens::share::StoredTwin;
use raftlens::twin::Twin;

impl Session {
    pub(super) fn compare(&mut self, twin: Option<StoredTwin>) -> Result<(), Notice> {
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
}
