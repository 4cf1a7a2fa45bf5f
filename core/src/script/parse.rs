use super::commands::{command_named, commands};
use super::diagnostic::{Diagnostic, LineColumn};
use super::expect::Expectation;
use super::requests::entry_name;
use super::scanner::{Parsed, Scanner};
use super::statement::Statement;
use super::text;
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::model::{Action, EntryName};
use itertools::Itertools;

/// One command, or a line that has none. A line with semicolons gives one for each of its commands.
#[derive(Clone, Debug)]
pub struct ParsedLine {
    pub statement: Statement,
    pub text: String,
    pub comment: Option<String>,
    /// What the line does that its writer may not have meant.
    pub warning: Option<Box<Diagnostic>>,
    pub(crate) place: LineColumn,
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
    text::lines(script).enumerate().map(|(nth, line)| parse_line(nth + 1, line)).flatten_ok().collect()
}

/// `x=1` or `3@2`, and nothing else.
pub fn parse_entry_name(text: &str) -> Parsed<EntryName> {
    let mut scanner = Scanner::new(1, text);
    let name = entry_name(&mut scanner)?;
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

/// The line with quotes around its first bare text that has a semicolon, or that is refused without them.
pub(crate) fn with_first_text_quoted(line: &str) -> Option<String> {
    let mut scanner = Scanner::new(1, line);
    let _ = commands_in(1, &mut scanner, line);
    let place = scanner.quotable()?;
    Some([&line[..place.start], &text::in_quotes(&line[place.clone()]), &line[place.end..]].concat())
}

fn parse_line(number: usize, line: &str) -> Parsed<Vec<ParsedLine>> {
    let mut scanner = Scanner::new(number, line);
    commands_in(number, &mut scanner, line).map_err(|error| {
        let Some(place) = scanner.quotable() else { return error };
        let (bare, through) = (&line[place.clone()], line[..place.end].chars().count());
        // Only a mistake inside the text, or in the command that it cut short, comes from the semicolon.
        match bare.trim_end_matches(';').contains(';') && error.column <= through {
            true => Diagnostic {
                fix: format!("a semicolon ends a command, so write {} to keep it", text::suggested_in_quotes(bare)),
                ..error
            },
            false => error,
        }
    })
}

fn commands_in(number: usize, scanner: &mut Scanner, line: &str) -> Parsed<Vec<ParsedLine>> {
    let words = commands().map(|command| command.word).collect_vec();
    let mut parsed = Vec::new();
    let mut place = LineColumn { line: number, column: scanner.column() };
    while scanner.next_command() {
        let start = scanner.so_far().len();
        place.column = scanner.column();
        let command = command_named(scanner.keyword_among("a command", &words)?).expect("the word is a command's");
        let statement = (command.read)(scanner)?;
        scanner.require_end(command.forms[0].0)?;
        let text = line[start..scanner.so_far().len()].to_string();
        parsed.push(ParsedLine { statement, text, comment: None, warning: scanner.warning.take(), place });
    }
    let nothing =
        ParsedLine { statement: Statement::Nothing, text: String::new(), comment: None, warning: None, place };
    let mut last = parsed.pop().unwrap_or(nothing);
    last.comment = scanner.finish("")?.map(String::from);
    if let Some(comment) = &last.comment {
        let has_semicolon = !last.text.is_empty() && !scanner.so_far().ends_with(&last.text);
        last.text = [last.text.as_str(), if has_semicolon { " " } else { "" }, comment].concat();
    }
    parsed.push(last);
    parsed.iter_mut().for_each(|it| it.text.truncate(it.text.trim_end_matches(text::is_blank).len()));
    Ok(parsed)
}
