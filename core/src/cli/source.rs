//! Reads the files that commands are given, and reports what is wrong with them.

use super::terminal::{progress, tell};
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::model::{is_disruptive, printable};
use crate::script::{self, Diagnostic, Fault, Player};
use crate::share::{Moment, fragment_of};
use crate::timeline::Timeline;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fs;
use std::io::{self, Read};
use std::path::Path;

const MOST_WARNINGS: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A report, ready to print, of input that cannot be used.
    #[error("{0}")]
    BadInput(String),
    /// A report of a claim that does not hold.
    #[error("{0}")]
    Untrue(String),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn status(&self) -> u8 {
        if matches!(self, Self::Untrue(_)) { 1 } else { 2 }
    }
}

/// A file's text, and the name to call it by.
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { printable(&path.to_string_lossy()) };
        let mut bytes = Vec::new();
        // One byte more than the limit is enough to refuse a file of any size.
        let mut read = |reader: &mut dyn Read| reader.take(MAX_SCRIPT_BYTES as u64 + 1).read_to_end(&mut bytes);
        let outcome =
            if is_stdin { read(&mut io::stdin()) } else { fs::File::open(path).and_then(|mut file| read(&mut file)) };
        outcome.map_err(|error| Failure::BadInput(format!("error: cannot read {name}: {error}")))?;
        let mut source = Self { name, text: String::new() };
        source.text = script::decode(&bytes).map_err(|diagnostic| source.failure(&diagnostic))?;
        Ok(source)
    }

    /// A scenario file, a share link, or a file that holds a share link. A link gives its whole script.
    pub fn scenario(argument: &Path) -> Result<Self, Failure> {
        let given = argument.to_string_lossy();
        let source = match fragment_of(&given) {
            Some(_) => Self { name: "the link".into(), text: given.into() },
            None => Self::read(argument)?,
        };
        let Some(fragment) = fragment_of(&source.text) else { return Ok(source) };
        let moment = Moment::from_fragment(fragment)
            .map_err(|why| Failure::BadInput(format!("error: cannot read the link: {why}")))?;
        Ok(Self { name: "the link".into(), text: moment.script })
    }

    /// One line that was given on the command line.
    pub fn of_argument(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: script::lines(text).collect::<Vec<_>>().join(" ") }
    }

    /// A `said` that no longer holds is only a warning here.
    pub fn play(&self) -> Result<Timeline, Failure> {
        let mut player = self.player()?.forgiving_wording();
        play_with_progress(&mut player).map_err(|diagnostic| self.failure(&diagnostic))?;
        self.warnings(player.reworded().iter()).iter().for_each(tell);
        player.finish().map_err(|diagnostic| self.failure(&diagnostic))
    }

    /// Reads it as a script, and prints its warnings.
    pub fn player(&self) -> Result<Player, Failure> {
        let player = Player::new(&self.text).map_err(|diagnostic| self.failure(&diagnostic))?;
        self.warnings(player.warnings()).iter().for_each(tell);
        Ok(player)
    }

    pub fn warnings<'a>(&self, mut warnings: impl Iterator<Item = &'a Diagnostic>) -> Vec<String> {
        let mut reports: Vec<_> =
            warnings.by_ref().take(MOST_WARNINGS).map(|it| self.report(Level::WARNING, it)).collect();
        if let more @ 1.. = warnings.count() {
            reports.push(format!("warning: and {more} more like these"));
        }
        reports
    }

    pub fn failure(&self, diagnostic: &Diagnostic) -> Failure {
        let report = self.report(Level::ERROR, diagnostic);
        if diagnostic.fault == Fault::FailedExpect { Failure::Untrue(report) } else { Failure::BadInput(report) }
    }

    fn report(&self, level: Level<'static>, diagnostic: &Diagnostic) -> String {
        let Diagnostic { line, column, cause, fix, .. } = diagnostic;
        // One character for each, so that columns stay as they are.
        let harmless = |character| match character {
            '\t' => ' ',
            _ if is_disruptive(character) => char::REPLACEMENT_CHARACTER,
            _ => character,
        };
        let shown: String = script::lines(&self.text).nth(line - 1).unwrap_or_default().chars().map(harmless).collect();
        let start = shown.char_indices().nth(column - 1).map_or(shown.len(), |(start, _)| start);
        let heading = Group::with_title(level.clone().primary_title(cause))
            .element(Origin::path(format!("{}: line {line}, column {column}", self.name)));
        let quote = Group::with_level(level)
            .element(Snippet::source(&shown).line_start(*line).annotation(AnnotationKind::Primary.span(start..start)))
            .element(Level::HELP.message(fix));
        Renderer::plain().term_width(100).render(&[heading, quote])
    }
}

/// After an error, the player has all the lines before it.
pub fn play_with_progress(player: &mut Player) -> Result<(), Diagnostic> {
    let bar = progress("Playing", 100);
    while !player.is_done() {
        // Working out the share takes as long as the script is.
        (0..256).try_for_each(|_| player.advance())?;
        if !bar.is_hidden() {
            bar.set_position(player.percent().into());
        }
    }
    Ok(())
}
