//! Text that knows its line in a file, and the errors that point there.

use crate::model::printable;
use crate::script::{Diagnostic, Fault};

pub type Checked<T = ()> = Result<T, Diagnostic>;

/// Text from the lesson, and the line of the file on which it begins.
#[derive(Clone, Default)]
pub struct Located {
    pub line: usize,
    pub text: String,
}

pub fn mistake(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
    Diagnostic::bad_input(line, 1, cause, fix)
}

pub fn untrue(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
    Diagnostic { fault: Fault::FailedExpect, ..mistake(line, cause, fix) }
}

/// Places an error in a block's script at its line of the file.
pub fn within(block: &Located, error: Diagnostic) -> Diagnostic {
    Diagnostic { line: block.line + error.line - 1, ..error }
}

/// A `name: value` line, if its name is one of these.
pub fn field<'a>(line: &'a str, names: &[&'static str]) -> Option<(&'static str, &'a str)> {
    let (name, value) = line.split_once(':')?;
    Some((*names.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))?, value.trim()))
}

/// The `name: value` lines of a block, each with its line.
pub fn fields(block: &Located, names: &[&'static str]) -> Checked<Vec<(&'static str, Located)>> {
    let filled = (block.line..).zip(block.text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let read = |(line, text)| {
        let (name, value) = field(text, names).ok_or_else(|| not_a_field(line, names))?;
        Ok((name, Located { line, text: value.into() }))
    };
    filled.map(read).collect()
}

pub fn not_a_field(line: usize, names: &[&str]) -> Diagnostic {
    mistake(line, "expected `name: value`", format!("the names here are: {}", names.join(", ")))
}

pub fn words(list: &Located, known: &[&str]) -> Checked<Vec<String>> {
    let given = list.text.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty());
    let unknown = |word: &str| {
        mistake(
            list.line,
            format!("`{}` is not known here", printable(word)),
            format!("use any of: {}", known.join(", ")),
        )
    };
    given.map(|word| if known.contains(&word.as_str()) { Ok(word) } else { Err(unknown(&word)) }).collect()
}
