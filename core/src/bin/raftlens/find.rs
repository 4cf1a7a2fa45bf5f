//! `raftlens find`: commands after which a claim holds.

use raftlens::cli::{Failure, Source, progress};
use raftlens::explain::{captioned, finding};
use raftlens::script::{parse_claim, print_change};
use raftlens::search::Finder;
use raftlens::twin::Change;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
    /// What would follow `expect`, such as "violations != none" or "n3 is leader"
    #[arg(required = true)]
    claim: Vec<String>,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let claim = Source::of_argument("the claim", &arguments.claim.join(" "));
    let predicate = parse_claim(&claim.text).map_err(|diagnostic| claim.failure(&diagnostic))?;
    let timeline = Source::scenario(&arguments.file)?.play()?;
    let (mut finder, bar) = (Finder::new(&timeline, predicate), progress("Searching", 100));
    while finder.advance() {
        bar.set_position(finder.percent().into());
    }
    bar.finish_and_clear();

    let report = finder.report();
    let [found, regardless] =
        [&report.found, &report.regardless].map(|run| run.as_ref().map(|run| captioned(&timeline, run)));
    let settings =
        report.better_settings.map(|settings| print_change(&Change::Settings(settings), timeline.settings()));
    let failure = [Some(finding::nothing_found(&report, false)), settings.as_deref().map(finding::hidden_by_settings)];
    let note = found.is_none().then(|| failure.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    if arguments.json {
        let answer = serde_json::json!({ "found": found, "note": note, "states": report.states, "try": settings, "regardless": regardless });
        return Ok(writeln!(out, "{answer}")?);
    }
    // All but the commands are comments, so that the output can be appended to the file as it is.
    match (found, regardless) {
        (Some(lines), _) if lines.is_empty() => writeln!(out, "# The claim holds already.")?,
        (Some(lines), _) => writeln!(out, "{}", lines.join("\n"))?,
        (None, regardless) => {
            writeln!(out, "{}", textwrap::indent(&textwrap::fill(&note.unwrap_or_default(), 98), "# "))?;
            regardless.map(|lines| writeln!(out, "\n# {}.\n{}", finding::REGARDLESS, lines.join("\n"))).transpose()?;
        }
    }
    Ok(())
}
