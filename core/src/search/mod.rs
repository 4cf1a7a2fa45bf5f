//! What can still happen to an entry or a cluster. A possibility is shown by playing it on the
//! crate; an impossibility is shown by an argument. docs/futures.md has both methods.

mod ballots;
mod cures;
mod find;
mod future;
mod goal;
mod impasse;
mod mover;
mod obstacles;
mod outlook;
mod plans;
mod proof;
mod stalls;
mod trial;

pub use ballots::{Ballot, ballots};
pub use cures::Cure;
pub use find::{Finder, Interests, Predicate, Report, Shrinker, find};
pub use goal::Asking;
pub use impasse::{Impasse, impasse};
pub use obstacles::{Obstacle, Obstacles, after_next_change};
pub use outlook::{Outlook, Search, outlook, steer};
pub use proof::{Proof, Verdict, prove};
pub use stalls::{Stall, Symptom, stalls};
