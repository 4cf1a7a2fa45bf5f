//! What can still happen to an entry or a cluster. A possibility is shown by playing it on the
//! crate; an impossibility is shown by an argument. docs/futures.md has both methods.

mod ballots;
mod find;
mod future;
mod mover;
mod outlook;
mod plan_run;
mod plans;
mod proof;
mod stalls;

pub use ballots::{Ballot, ballots};
pub use find::{Finder, Interests, Predicate, Report, Shrinker, find};
pub use outlook::{Outlook, Search, outlook, steer};
pub use proof::{Proof, Verdict, prove};
pub use stalls::{
    Asking, Cure, CureHarm, PermanentStall, Setback, Stall, StallCause, StallCauses, StallKind, after_next_change,
    permanent_stall, stalls,
};
