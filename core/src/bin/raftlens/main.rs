//! The `raftlens` program.

mod input;
mod run;

use clap::{Parser, Subcommand};
use input::Failure;
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

/// Runs the real raft crate in a deterministic simulator, and explains what it does.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 when the script ran, 1 for a failed expect or check, 2 for bad input.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scenario, and print its story and the logs
    Run(run::Arguments),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let result = match Arguments::parse().command {
        Command::Run(arguments) => run::execute(&arguments, &mut out),
    };
    match out.flush().map_err(Failure::from).and(result) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::from(failure.status())
        }
    }
}
