//! Chooses what to tell of a run, and works out each cause. There are no words here.

mod captions;
mod disasters;
mod elections;
mod entries;
mod events;
mod folding;
mod frequency;
mod harm;
mod importance;
mod life;
mod marks;
mod messages;
mod obstacles;
mod outlook;
mod reads;
mod stalls;
mod standing;
mod steps;
mod story;
mod summary;
mod timing;
mod turns;
mod unanswered;

pub(super) use captions::{Caption, captions};
pub use events::of_event;
pub use harm::{not_linearizable, violation};
pub use importance::Importance;
pub use life::life_story;
pub use marks::{Mark, mark};
pub use outlook::{point_of_no_return, reason};
pub use stalls::{permanent_stall, stall};
pub use standing::{backlog, standing};
pub use steps::{headline, lines_of_command, lines_of_step, most_important};
pub use story::{Chapter, Stretch, story};
pub use summary::{SummaryDraft, is_waiting, summary, trouble};
