//! Why a cluster or a client makes no progress, and what would cure that. docs/stalls.md has the method.

mod causes;
mod cures;
mod detect;
mod goal;
mod permanent;

pub use causes::{StallCause, StallCauses, after_next_change};
pub use cures::Cure;
pub use detect::{Stall, StallKind, stalls};
pub use goal::Asking;
pub use permanent::{PermanentStall, permanent_stall};
