//! `raftlens stalls`: why nothing is happening, and what cures it.

use crate::output::without_controls;
use raftlens::cli::{Failure, Source};
use raftlens::explain::{self, Explanation, Obstacle};
use raftlens::model::Action;
use raftlens::search::{self, Cure};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the explanations and the cures as JSON
    #[arg(long)]
    json: bool,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let timeline = Source::scenario(&arguments.file)?.play()?;
    let (view, stalls) = (timeline.view(), search::stalls(&timeline));
    let told: Vec<_> = stalls
        .iter()
        .map(|stall| explain::passage(&explain::stall(&view, timeline.past(), stall)).named(view.names()).to_string())
        .collect();
    if arguments.json {
        let cures = stalls.iter().enumerate().flat_map(|(nth, stall)| stall.cures.iter().map(move |it| cure(nth, it)));
        let answer = json!({ "stalls": told, "cures": cures.collect::<Value>() });
        return Ok(writeln!(out, "{}", without_controls(&answer.to_string()))?);
    }
    Ok(writeln!(
        out,
        "{}",
        if told.is_empty() { Explanation::from(Obstacle::AllIsWell).wording().to_string() } else { told.join("\n\n") }
    )?)
}

fn cure(stall: usize, cure: &Cure) -> Value {
    let lines: Vec<_> = cure.lines().iter().map(Action::to_string).collect();
    let harm = cure.harm.as_ref().map(|harm| format!("It {}.", explain::cure_harm(harm)));
    json!({ "stall": stall, "lines": lines, "harm": harm })
}
