use super::commands::{command_named, commands};
use super::diagnostic::{Diagnostic, LineColumn};
use super::expect::Expectation;
use super::scanner::{Parsed, Scanner};
use super::statement::Statement;
use super::text;
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::model::{Action, EntryName};

#[derive(Clone, Debug)]
pub struct ParsedLine {
    pub statement: Statement,
    pub text: String,
    pub comment: Option<String>,
    /// What the line does that its writer may not have meant.
    pub warning: Option<Box<Diagnostic>>,
    pub(super) place: LineColumn,
}

impl ParsedLine {
    /// Counts from 1.
    pub fn number(&self) -> usize {
        self.place.line
    }
}

pub fn parse_lines(script: &str) -> Parsed<Vec<ParsedLine>> {
    if script.len() > MAX_SCRIPT_BYTES {
        return Err(text::too_long());
    }
    text::lines(script).enumerate().map(|(nth, line)| parse_line(nth + 1, line)).collect()
}

/// `x=1` or `3@2`, and nothing else.
pub fn parse_entry_name(text: &str) -> Parsed<EntryName> {
    let mut scanner = Scanner::new(1, text);
    let name = scanner.entry_name()?;
    scanner.finish("x=1` or `3@2")?;
    Ok(name)
}

/// What follows `expect`, or that whole line.
pub fn parse_claim(text: &str) -> Parsed<Expectation> {
    let mut scanner = Scanner::new(1, text);
    scanner.eat_word("expect");
    let claim = Expectation::parse(&mut scanner)?;
    scanner.finish("CLAIM and CLAIM")?;
    Ok(claim)
}

/// Holds an action that was built in code to the language's limits, so that the run's script can be read again.
pub fn check_is_writable(action: &Action) -> Parsed<()> {
    parse_line(1, &action.to_string()).map(drop)
}

fn parse_line(number: usize, line: &str) -> Parsed<ParsedLine> {
    let mut scanner = Scanner::new(number, line);
    let place = LineColumn { line: number, column: scanner.column() };
    let (statement, usage) = if scanner.at_end() {
        (Statement::Nothing, "")
    } else {
        let word = scanner.keyword_among("a command", &commands().map(|command| command.word).collect::<Vec<_>>())?;
        let command = command_named(word).expect("the word is a command's");
        ((command.read)(&mut scanner)?, command.forms[0].0)
    };
    let warning = scanner.warning.take();
    let comment = scanner.finish(usage)?.map(String::from);
    Ok(ParsedLine { statement, text: line.trim_matches(text::is_blank).into(), comment, warning, place })
}
