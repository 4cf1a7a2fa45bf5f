//! Seeded random searches. `./dev soak` runs them for much longer.

mod chaos;
mod false_facts;
mod futures;
mod fuzz;
mod linearizability;
mod runs;
