//! An operation as the checks of linearizability see it.

use crate::model::{Ending, EventId, Index, Verb};

pub struct Timed<'a> {
    pub verb: &'a Verb,
    pub began: EventId,
    /// None if it may take effect at any later moment, or never.
    pub answered: Option<(EventId, &'a Ending)>,
    /// Where the log suggests that it belongs. This only guides the search.
    pub hint: Option<(Index, bool)>,
}
