//! Reads the files that commands are given, and reports what is wrong with them.

use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::script::{self, printable};
use crate::timeline::Timeline;
use crate::{Diagnostic, Fault};
use std::io::{self, Read};
use std::path::Path;
use std::{fmt, fs};

pub enum Failure {
    /// A report, ready to print, of input that cannot be used.
    BadInput(String),
    /// A report of a claim that does not hold.
    Untrue(String),
    Output(io::Error),
}

impl Failure {
    pub fn status(&self) -> u8 {
        if matches!(self, Self::Untrue(_)) { 1 } else { 2 }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadInput(report) | Self::Untrue(report) => f.write_str(report),
            Self::Output(error) => write!(f, "error: cannot write the output: {error}"),
        }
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

    pub fn play(&self) -> Result<Timeline, Failure> {
        script::play(&self.text).map_err(|diagnostic| self.failure(&diagnostic))
    }

    pub fn failure(&self, diagnostic: &Diagnostic) -> Failure {
        let Diagnostic { line, column, cause, fix, .. } = diagnostic;
        let report = format!(
            "error: {cause}\n  --> {}: line {line}, column {column}\n{}  help: {fix}",
            self.name,
            self.quote(*line, *column)
        );
        if diagnostic.fault == Fault::FailedExpect { Failure::Untrue(report) } else { Failure::BadInput(report) }
    }

    /// The part of the line around the column, with a caret under it.
    fn quote(&self, line: usize, column: usize) -> String {
        const BEFORE: usize = 60;
        const AFTER: usize = 40;
        let Some(text) = script::lines(&self.text).nth(line - 1) else { return String::new() };
        let part = |skip, take| printable(&text.chars().skip(skip).take(take).collect::<String>().replace('\t', " "));
        let start = (column - 1).saturating_sub(BEFORE);
        let (before, after) = (part(start, column - 1 - start), part(column - 1, AFTER));
        format!("   | {before}{after}\n   | {}^\n", " ".repeat(before.chars().count()))
    }
}
