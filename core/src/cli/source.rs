//! Reads the files that commands are given, and reports what is wrong with them.

use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::model::{is_disruptive, printable};
use crate::script::{self};
use crate::script::{Diagnostic, Fault};
use crate::timeline::Timeline;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fs;
use std::io::{self, Read};
use std::path::Path;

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

    /// One line that was given on the command line.
    pub fn of_argument(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: script::lines(text).collect::<Vec<_>>().join(" ") }
    }

    pub fn play(&self) -> Result<Timeline, Failure> {
        script::play(&self.text).map_err(|diagnostic| self.failure(&diagnostic))
    }

    pub fn failure(&self, diagnostic: &Diagnostic) -> Failure {
        let Diagnostic { line, column, cause, fix, .. } = diagnostic;
        // One character for each, so that columns stay as they are.
        let harmless = |character| match character {
            '\t' => ' ',
            _ if is_disruptive(character) => char::REPLACEMENT_CHARACTER,
            _ => character,
        };
        let shown: String = script::lines(&self.text).nth(line - 1).unwrap_or_default().chars().map(harmless).collect();
        let start = shown.char_indices().nth(column - 1).map_or(shown.len(), |(start, _)| start);
        let heading = Group::with_title(Level::ERROR.primary_title(cause))
            .element(Origin::path(format!("{}: line {line}, column {column}", self.name)));
        let quote = Group::with_level(Level::ERROR)
            .element(Snippet::source(&shown).line_start(*line).annotation(AnnotationKind::Primary.span(start..start)))
            .element(Level::HELP.message(fix));
        let report = Renderer::plain().term_width(100).render(&[heading, quote]);
        if diagnostic.fault == Fault::FailedExpect { Failure::Untrue(report) } else { Failure::BadInput(report) }
    }
}
