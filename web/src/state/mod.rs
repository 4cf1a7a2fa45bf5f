//! Everything that the screen shows. Each part is a small reducer with its own action enum, and
//! [`Session`] passes an [`Intent`] to the right one. Nothing here touches a browser, so it is all
//! tested natively.

mod attempt;
mod autosave;
mod backup;
mod draft_merge;
mod editor;
mod examples;
mod finding;
mod futures;
mod intent;
mod lesson_player;
mod loader;
mod log_sheet;
mod marks;
mod migrations;
mod panels;
mod playback;
mod progress;
mod recoveries;
mod run;
mod session;
mod shelf;
#[cfg(test)]
mod tests;
mod trials;
mod twin;
mod undo;

pub use attempt::{Attempt, Success, Trouble};
pub use autosave::Autosave;
pub use backup::Backup;
pub use editor::EditorAction;
pub use examples::{EXAMPLES, Example, OPENING, without_expects};
pub use finding::{FindAction, Finding, Outcome, usual_claim};
pub use futures::FutureAction;
pub use intent::Intent;
pub use lesson_player::{LessonAction, LessonPlayer, LessonReport};
pub use loader::{Load, Purpose};
pub use log_sheet::{LogSheet, SheetCell, SheetEdit, SheetRow, row_name, typed_terms};
pub use marks::Marked;
pub use panels::{Embedding, Panel, PanelAction, Quotation, Tab, ViewKind};
pub use playback::{PlaybackAction, SPEEDS, Stride};
pub use progress::{CourseProgress, StepResult, StepResults};
pub use recoveries::{RECOVERY_STEPS, recoveries};
pub use session::Session;
pub use shelf::{Item, ItemContent, Storage};
pub use trials::{Curve, TRIALS, Trials};
pub use twin::ShownTwin;
pub use undo::{Origin, UndoAction};
