//! `raftlens trials`: how long a claim takes to hold, over many seeds.

use crate::output::{self, without_controls};
use crate::share::keyword;
use raftlens::cli::{Failure, Source, progress};
use raftlens::model::limits::MAX_TICKS;
use raftlens::model::{Settings, printable};
use raftlens::picture::{self, Theme};
use raftlens::script::{parse_claim, parse_settings};
use raftlens::trials::{Experiment, Series};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// What to wait for after the end of the file, as in an `expect` line
    #[arg(long, value_name = "CLAIM")]
    until: String,
    /// How many seeds to try, from seed 1
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// The most ticks to wait
    #[arg(long, value_name = "TICKS", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TICKS)))]
    within: u32,
    /// A series with these settings changed, such as "timeouts=150..300". Give it once for each series
    #[arg(long, value_name = "CHANGE")]
    vary: Vec<String>,
    /// Also write the chart to this file
    #[arg(long, value_name = "SVG")]
    plot: Option<PathBuf>,
    /// The colours of the chart
    #[arg(long, default_value = "light", value_parser = keyword::<Theme>())]
    theme: Theme,
    /// Print every trial's ticks as JSON
    #[arg(long)]
    json: bool,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
}

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (source, claim) = (Source::scenario(&arguments.file)?, Source::of_argument("--until", &arguments.until));
    parse_claim(&claim.text).map_err(|diagnostic| claim.failure(&diagnostic))?;
    let own = *source.player()?.timeline().settings();
    let varied = arguments.vary.iter().map(|text| {
        let change = Source::of_argument("--vary", text);
        let settings = parse_settings(&change.text, &own).map_err(|diagnostic| change.failure(&diagnostic))?;
        Ok((change.text, settings))
    });
    let mut plan: Vec<(String, Settings)> = varied.collect::<Result<_, Failure>>()?;
    plan.extend(plan.is_empty().then(|| (String::new(), own)));

    let bar = progress("Trying", arguments.runs * plan.len() as u64);
    let mut all = Vec::new();
    for (name, settings) in plan {
        // An experiment cannot cross threads, so each batch of seeds reads the script again.
        let experiment = || {
            let until = parse_claim(&claim.text).expect("it has been read once");
            Experiment::new(&source.text, until, arguments.within)
                .expect("it has been read once")
                .with_settings(settings)
        };
        let seeds = (1..=arguments.runs).into_par_iter();
        let results: Vec<_> =
            seeds.map_init(experiment, |experiment, seed| experiment.trial(seed)).inspect(|_| bar.inc(1)).collect();
        let ticks = results.into_iter().collect::<Result<_, _>>().map_err(|error| source.failure(&error.diagnostic));
        all.push(Series { name, tick_ms: settings.tick_ms, ticks: ticks.inspect_err(|_| bar.finish_and_clear())? });
    }
    bar.finish_and_clear();

    if arguments.json {
        let series: Value = all.iter().map(|series| json!({ "change": series.name, "ticks": series.ticks })).collect();
        writeln!(out, "{}", without_controls(&json!({ "series": series }).to_string()))?;
    }
    all.iter_mut().filter(|series| series.name.is_empty()).for_each(|series| series.name = "as written".into());
    if !arguments.json {
        all.iter().try_for_each(|series| print(series, arguments.within, out))?;
    }
    let chart = || picture::chart_file(&all, &format!("Time until {}", printable(&claim.text)), arguments.theme);
    arguments.plot.iter().try_for_each(|path| output::write(path, &chart(), std::slice::from_ref(&arguments.file)))
}

fn print(series: &Series, within: u32, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "{}", printable(&series.name))?;
    for (name, rank) in ["median", "99th percentile", "worst"].iter().zip(series.landmarks().into_iter().flatten()) {
        writeln!(out, "  {name:<16} {:>10}  seed={}", series.time(rank.ticks), rank.seed)?;
    }
    writeln!(
        out,
        "  {} of {} runs never got there within {}",
        series.never(),
        series.ticks.len(),
        series.time(Some(within))
    )
}
