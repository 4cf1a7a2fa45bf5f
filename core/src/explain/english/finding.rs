//! Words for a search that has found nothing.

use super::text::{Text, text};
use super::words::counted;
use crate::search::Report;

/// For a search that has ended, or `was_stopped`, without a run.
pub fn nothing_found(report: &Report, was_stopped: bool) -> Text {
    text!(
        "{} It looked at {}, up to {} in a row. That proves nothing: such a run may need more moves, or other moves.",
        match (was_stopped, report.regardless.is_some()) {
            (_, true) => "The search found no run that meets the claim only because a rule is broken.",
            (true, false) => "The search was stopped before it found a run.",
            (false, false) => "The search found no such run.",
        },
        counted(report.states as u32, "state", "states"),
        counted(report.depth + 1, "move", "moves")
    )
}

/// `change` names the settings under which a search did find one.
pub fn hidden_by_settings(change: &str) -> Text {
    text!("A setting may be hiding it: with {change} in the same script, the search does find one.")
}

pub const REGARDLESS: &str = "This run meets it, and does so with the rules mended too";
