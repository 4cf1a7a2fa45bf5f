//! `raftlens chaos`.

use crate::output;
use raftlens::chaos::{self, RUNS_TO_REACH_ALL, Tally};
use raftlens::cli::{Failure, progress};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The first run's seed; each later run takes the next
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many runs to make. From 2500 up, without --break-rules, they must also reach every kind of event
    #[arg(long, default_value_t = RUNS_TO_REACH_ALL, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Break rules in every run, and not just in a third of them
    #[arg(long)]
    break_rules: bool,
    /// The folder to write a failing run into, as chaos-SEED.raft, or - to print it
    #[arg(short, long, value_name = "FOLDER", default_value = ".")]
    output: PathBuf,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut tally = Tally::default();
    // Shrinking repeats a panic hundreds of times. The finding has its message.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let bar = progress("Running", arguments.runs);
    let outcome = (0..arguments.runs).try_for_each(|done| {
        bar.set_position(done);
        chaos::run(arguments.seed.wrapping_add(done), arguments.break_rules, &mut tally)
    });
    bar.finish_and_clear();
    std::panic::set_hook(usual_hook);

    if let Err(finding) = outcome {
        if output::is_dash(&arguments.output) {
            write!(out, "{finding}")?;
            return Err(Failure::Untrue(format!("error: the run of seed {} fails a check", finding.seed)));
        }
        let path = arguments.output.join(format!("chaos-{}.raft", finding.seed));
        let fate = match std::fs::write(&path, finding.to_string()) {
            Ok(()) => format!("it is saved as {}", path.display()),
            Err(error) => format!("it cannot be saved as {}: {error}", path.display()),
        };
        return Err(Failure::Untrue(format!("{finding}\nerror: this run fails a check; {fate}")));
    }
    for (kind, count) in tally.kinds() {
        writeln!(out, "{count:>12}  {kind}")?;
    }
    writeln!(out, "Facts in explanations: {} checked, {} left unchecked", tally.facts, tally.unchecked_facts)?;
    writeln!(out, "Cures: {} checked, of which {} say that they do harm", tally.cures, tally.harmful_cures)?;
    writeln!(out, "No check failed. Runs: {}, actions: {}, events: {}", arguments.runs, tally.actions, tally.events)?;
    // A run with a broken rule is not followed to its end, so it cannot reach every kind of permanent stall.
    let must_reach_all = arguments.runs >= RUNS_TO_REACH_ALL && !arguments.break_rules;
    match tally.surprises() {
        surprises if surprises.is_empty() || !must_reach_all => Ok(()),
        surprises => Err(Failure::Untrue(format!("error: {}", surprises.join("\nerror: ")))),
    }
}
