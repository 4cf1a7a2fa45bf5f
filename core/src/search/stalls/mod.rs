//! Why a cluster or a client makes no progress, and what would cure that. docs/stalls.md has the method.

mod aftermath;
mod attempt;
mod causes;
mod cure;
mod cure_search;
mod detect;
mod goal;
mod permanent;
mod repairs;

pub use attempt::Setback;
pub use causes::{StallCause, StallCauses, after_next_change};
pub use cure::{Cure, CureHarm};
pub use detect::{Stall, StallKind, stalls};
pub use goal::Asking;
pub use permanent::{PermanentStall, permanent_stall};
