//! `raftlens futures`: an entry's verdict, and a way to each ending.

use raftlens::cli::{Failure, Source};
use raftlens::explain::{self, words};
use raftlens::model::{Action, Keyword, printable};
use raftlens::script::parse_entry_name;
use raftlens::search::{self, Outlook};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the verdict and the futures as JSON
    #[arg(long)]
    json: bool,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
    /// A write such as x=1, or an index and term such as 3@2
    entry: String,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    const LISTED: usize = 10;
    let bad_entry = |cause: &str, help: &str| Failure::BadInput(format!("error: {cause}\n  help: {help}"));
    let name = parse_entry_name(&arguments.entry).map_err(|_| {
        bad_entry(
            &format!("`{}` does not name an entry", printable(&arguments.entry)),
            "write it as x=1, x=\"a b\" or 3@2",
        )
    })?;
    let timeline = Source::scenario(&arguments.file)?.play()?;
    let past = timeline.past();
    let Some(entry) = past.find(&name) else {
        let latest = past.entries().iter().rev().take(LISTED).map(|record| words::placed(&record.entry));
        return Err(bad_entry(
            &format!("no log has ever held {name}"),
            &format!("the latest entries are: {}", words::list(latest)),
        ));
    };
    let outlook = search::outlook(&timeline, entry);
    let reason = explain::passage(&explain::reason(&timeline.view(), past, entry, &outlook))
        .named(timeline.settings().names)
        .to_string();
    let Outlook { verdict, commit, overwrite, .. } = outlook;
    let lines =
        |future: Option<Vec<Action>>| future.map(|future| future.iter().map(Action::to_string).collect::<Vec<_>>());
    let (commit, overwrite) = (lines(commit), lines(overwrite));
    if arguments.json {
        let answer = serde_json::json!({ "verdict": verdict.word(), "reason": reason, "commit": commit, "overwrite": overwrite });
        return Ok(writeln!(out, "{answer}")?);
    }
    writeln!(out, "{}: {verdict}\n{reason}", words::placed(entry).named(timeline.settings().names))?;
    for (ending, future) in [("commit", commit), ("be overwritten", overwrite)] {
        if let Some(future) = future.filter(|future| !future.is_empty()) {
            writeln!(out, "\nTo see it {ending}, append:\n  {}", future.join("\n  "))?;
        }
    }
    Ok(())
}
