//! The `raftlens` program.

mod chaos;
mod find;
mod futures;
mod lessons;
mod logs;
mod mark;
mod output;
mod preview;
mod run;
mod share;
mod stalls;
mod story;
mod trials;

use clap::{Parser, Subcommand};
use raftlens::cli::{Failure, tell};
use std::io::{BufWriter, ErrorKind, Write};
use std::process::ExitCode;

/// Runs the real raft crate in a deterministic simulator, and explains what it does.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 when the script ran, 1 for a failed expect or check, 2 for bad input.")]
struct Arguments {
    #[command(subcommand)]
    command: ProgramCommand,
}

#[derive(Subcommand)]
enum ProgramCommand {
    /// Play a scenario, and print its story and the logs
    Run(run::Arguments),
    /// Say what can still happen to an entry, and how
    Futures(futures::Arguments),
    /// Say why nothing is happening at the end of a scenario, and what cures it
    Stalls(stalls::Arguments),
    /// Look for commands after which a claim holds
    Find(find::Arguments),
    /// Say whether some logs could exist, who could win, and which entries are safe
    Logs(logs::Arguments),
    /// Play a scenario under many seeds, and say how long a claim takes to hold
    Trials(trials::Arguments),
    /// Draw the end of a scenario as a standalone SVG
    Render(share::RenderArguments),
    /// Print a link that opens a scenario in the page
    Link(share::LinkArguments),
    /// Play lessons, and check everything that they claim
    Check(lessons::CheckArguments),
    /// Check lessons, and write them in the form that <raft-lens src> reads
    Compile(lessons::CompileArguments),
    /// Check the links that students have handed in for a lesson's tasks
    Mark(mark::Arguments),
    /// Show a lesson in the browser, and again each time that it is saved
    Preview(preview::Arguments),
    /// Make seeded random runs, and check what must hold in any run
    Chaos(chaos::Arguments),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let result = match Arguments::parse().command {
        ProgramCommand::Run(arguments) => run::execute(&arguments, &mut out),
        ProgramCommand::Futures(arguments) => futures::execute(&arguments, &mut out),
        ProgramCommand::Stalls(arguments) => stalls::execute(&arguments, &mut out),
        ProgramCommand::Find(arguments) => find::execute(&arguments, &mut out),
        ProgramCommand::Logs(arguments) => logs::execute(&arguments, &mut out),
        ProgramCommand::Trials(arguments) => trials::execute(&arguments, &mut out),
        ProgramCommand::Render(arguments) => share::render(&arguments, &mut out),
        ProgramCommand::Link(arguments) => share::link(&arguments, &mut out),
        ProgramCommand::Check(arguments) => lessons::check(&arguments, &mut out),
        ProgramCommand::Compile(arguments) => lessons::compile(&arguments, &mut out),
        ProgramCommand::Mark(arguments) => mark::execute(&arguments, &mut out),
        ProgramCommand::Preview(arguments) => preview::execute(&arguments, &mut out),
        ProgramCommand::Chaos(arguments) => chaos::execute(&arguments, &mut out),
    };
    match out.flush().map_err(Failure::from).and(result) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            tell(&failure);
            ExitCode::from(failure.status())
        }
    }
}
