//! `raftlens run`: plays a scenario, and prints its story or its state.

use crate::output::without_controls;
use crate::story;
use raftlens::cli::{Failure, Source, play_with_progress};
use raftlens::script::Fault;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the final state as JSON instead
    #[arg(long)]
    json: bool,
    /// Tell every line, under the command that led to it, and the life of each write
    #[arg(long, conflicts_with = "json")]
    all: bool,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let source = Source::scenario(&arguments.file)?;
    let mut player = source.player()?;
    let outcome = play_with_progress(&mut player);
    let timeline = player.timeline();
    let print_story = if arguments.all { story::print_all } else { story::print_short };
    match outcome {
        Ok(()) if arguments.json => writeln!(out, "{}", without_controls(&raftlens::state::to_json(timeline)))?,
        Ok(()) => print_story(timeline, out)?,
        Err(diagnostic) => {
            if diagnostic.fault == Fault::FailedExpect && !arguments.json {
                // The failure matters more than a reader that has gone away.
                let _ = print_story(timeline, out);
            }
            return Err(source.failure(&diagnostic));
        }
    }
    Ok(())
}
