//! Verdicts, stalls and found runs.

mod finding;
mod futures;
mod permanent_stalls;
mod proofs;
mod stalls;
