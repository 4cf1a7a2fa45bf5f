//! `raftlens logs`: could these logs exist?

use raftlens::cli::{Failure, Source};
use raftlens::explain::{logs::judgement, words};
use raftlens::logs::{self, EntrySafety, Judgement, Sliced};
use raftlens::model::{Names, StatedLog};
use raftlens::{reenact, script};
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// One for each node: the term of each entry, as in 1,1,2, or `none` or `any`
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<String>,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let rows = arguments.logs.iter().map(|log| if log.trim().is_empty() { "none" } else { log }).collect::<Vec<_>>();
    let source = Source::of_argument("the logs", &rows.join("; "));
    let stated = logs::cluster_of(&script::parse_logs(&source.text).map_err(|diagnostic| source.failure(&diagnostic))?);
    let reenact::LogsReport { judgement: verdict, history, entries } =
        Sliced::new(reenact::answer(stated.clone(), Names::Plain)).finish();
    let is_whole = matches!(verdict, Judgement::Possible(_)) && !stated.contains(&StatedLog::Any);
    let electable = is_whole.then(|| logs::electable(&stated));
    let with = |wanted: EntrySafety| {
        entries.iter().filter(|(_, safety)| *safety == wanted).map(|(entry, _)| entry.to_string()).collect::<Vec<_>>()
    };
    let safe = (is_whole && with(EntrySafety::Unknown).is_empty()).then(|| with(EntrySafety::Safe));
    let words = judgement(&verdict).to_string();
    if arguments.json {
        let answer = json!({
            "verdict": verdict.verdict(),
            "reason": (!verdict.cells().is_empty()).then_some(words),
            "history": history.as_ref().map(|script| script.lines().collect::<Vec<_>>()),
            "electable": electable.map(|nodes| nodes.iter().map(|node| node.0).collect::<Vec<_>>()),
            "safe": safe,
        });
        return Ok(writeln!(out, "{answer}")?);
    }
    // All but the history are comments, so that `raftlens run` can play the output.
    let electable = electable.map(|nodes| format!("Who could win now: {}.", words::names(nodes)));
    let safe = safe
        .map(|safe| format!("Safe entries, as index@term: {}.", words::list(safe.iter().map(|it| it.as_str().into()))));
    for paragraph in [Some(words), electable, safe].iter().flatten() {
        writeln!(out, "{}", textwrap::indent(&textwrap::fill(paragraph, 98), "# "))?;
    }
    Ok(history.iter().try_for_each(|script| write!(out, "\n{script}"))?)
}
