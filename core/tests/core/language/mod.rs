//! The scenario language: reading it, refusing it and checking its claims.

mod completion;
mod diagnostics;
mod expect;
mod input;
mod limits;
mod misreadings;
mod refusals;
mod scenarios;
