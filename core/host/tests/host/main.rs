//! The tests of real processes run the examples, which `cargo test` builds unless it is given `--test`.

mod command_line;
mod guards;
mod kills;
mod limits;
mod phases;
mod power_cuts;
#[path = "../../examples/cluster/processes.rs"]
mod processes;
mod server;
mod storage;
mod support;
