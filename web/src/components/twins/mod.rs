//! A run beside its twin: the two stages, and what is said of them.

mod stages;
mod words;

pub use stages::TwinStages;
pub use words::TwinWords;

use crate::state::ShownTwin;
use raftlens::script::print_change;
use raftlens::timeline::Timeline;
use raftlens::twin::Change;

/// What each of the two is called.
fn titles(shown: &ShownTwin, original: &Timeline) -> [String; 2] {
    let change = &shown.twin.change;
    match change {
        Change::Mended(None) => ["This run".into(), "Its twin, with no rule broken".into()],
        Change::Mended(Some(rule)) => ["This run".into(), format!("Its twin, with {rule} kept")],
        Change::Settings(theirs) => [
            format!("This run, with {}", print_change(&Change::Settings(*original.settings()), theirs)),
            format!("Its twin, with {}", print_change(change, original.settings())),
        ],
        Change::Branch(name) => ["This run".into(), format!("Its twin, “{name}”")],
    }
}
