//! `raftlens render` and `raftlens link`.

use crate::output;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use raftlens::cli::{Failure, Source, tell};
use raftlens::model::Keyword;
use raftlens::picture::{self, Figure, Theme};
use raftlens::script::parse_change;
use raftlens::share::{Moment, StoredTwin};
use raftlens::twin::Twin;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct RenderArguments {
    /// What to draw
    #[arg(long, default_value = "logs", default_value_if("animate", "true", "lanes"), value_parser = keyword::<Figure>())]
    figure: Figure,
    /// Show the whole run on the lanes, step by step, instead of its end
    #[arg(long)]
    animate: bool,
    /// The colours to draw it in
    #[arg(long, default_value = "light", value_parser = keyword::<Theme>())]
    theme: Theme,
    /// The file to write; - is standard output, as is the default
    #[arg(short, long, value_name = "SVG")]
    output: Option<PathBuf>,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
}

#[derive(clap::Args)]
pub struct LinkArguments {
    /// Where the page is served; the default is where `./dev serve` puts it
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    base: String,
    /// Open at the start of this chapter, and not at the end. Each comment in the script is a chapter, from 1
    #[arg(long, value_name = "NUMBER")]
    chapter: Option<String>,
    /// Show it beside its twin: "mend", "mend RULE", or settings such as "pre-vote=on"
    #[arg(long, value_name = "CHANGE")]
    twin: Option<String>,
    /// A scenario file, a share link, or - for standard input
    file: PathBuf,
}

pub fn keyword<T: Keyword + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words())
        .map(|given| T::ALL[T::words().iter().take_while(|word| **word != given).count()])
}

pub fn render(arguments: &RenderArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut timeline = Source::scenario(&arguments.file)?.play()?;
    let svg = match (arguments.animate, arguments.figure) {
        (false, figure) => picture::standalone(&timeline, figure, arguments.theme),
        (true, Figure::Lanes) => picture::film(&mut timeline, arguments.theme)
            .map_err(|why| Failure::BadInput(format!("error: {why}; shorten the script")))?,
        (true, other) => {
            return Err(Failure::BadInput(format!(
                "error: only the lanes can be animated; leave out `--figure {other}`"
            )));
        }
    };
    match arguments.output.as_deref().filter(|path| !output::is_dash(path)) {
        Some(path) => {
            output::write(path, &svg, std::slice::from_ref(&arguments.file))?;
            if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
                tell("warning: the file holds SVG, whatever its name says");
            }
            Ok(())
        }
        None => Ok(out.write_all(svg.as_bytes())?),
    }
}

pub fn link(arguments: &LinkArguments, out: &mut impl Write) -> Result<(), Failure> {
    let source = Source::scenario(&arguments.file)?;
    let timeline = source.play()?;
    let twin = arguments.twin.as_deref().map(|text| {
        let change = Source::of_argument("--twin", text);
        let change =
            parse_change(&change.text, timeline.settings()).map_err(|diagnostic| change.failure(&diagnostic))?;
        Ok::<_, Failure>(StoredTwin::of(&Twin::played(&timeline, change), &timeline))
    });
    let start = arguments.chapter.as_deref().map(|number| raftlens::script::chapter_start(&timeline, number));
    let cursor = start.transpose().map_err(|why| Failure::BadInput(format!("error: {why}")))?.unwrap_or(timeline.end());
    let moment = Moment { cursor, script: source.text, twin: twin.transpose()? };
    let page = arguments.base.split('#').next().unwrap_or_default();
    let link = format!("{page}{}", moment.to_fragment());
    raftlens::share::warning_about(&link).iter().for_each(|warning| tell(format!("warning: {warning}")));
    Ok(writeln!(out, "{link}")?)
}
