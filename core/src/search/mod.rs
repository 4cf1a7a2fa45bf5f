//! What can still happen to an entry or a cluster. A possibility is shown by playing it on the
//! crate; an impossibility is shown by an argument. docs/futures.md has both methods.

mod ballots;
mod future;
mod impasse;
mod outlook;
mod plans;
mod proof;
mod trial;

pub use ballots::{Ballot, ballots};
pub use impasse::{Impasse, impasse};
pub use outlook::{Outlook, Search, outlook, steer};
pub use proof::{Proof, Verdict, prove};
