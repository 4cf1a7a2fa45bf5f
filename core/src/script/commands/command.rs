use crate::model::{Action, Control, View};
use crate::script::scanner::{Parsed, Scanner};
use crate::script::statement::Statement;

/// All that the language, the console and the help know of one command.
pub struct Command {
    /// The word that begins the line.
    pub word: &'static str,
    /// Each way to write the command, with what it does. The help and the error messages show them.
    pub forms: &'static [(&'static str, &'static str)],
    /// Reads the line after the word.
    pub(in crate::script) read: fn(&mut Scanner) -> Parsed<Statement>,
    /// The opposite of `read`: the line after the word. None for the actions of other commands.
    pub(super) print: fn(&Action) -> Option<String>,
    /// What may be typed next, given the finished words after the command's own.
    pub(in crate::script) complete: fn(&[&str], &View) -> Vec<String>,
    /// The control that a lesson or a widget must show before its reader can give this action.
    pub(super) control: fn(&Action) -> Option<Control>,
}

/// `prints!(PATTERN => "format", ...)` is a [`Command::print`] for the actions that match the pattern.
/// `;` comes between several patterns.
macro_rules! prints {
    ($($pattern:pat => $($format:expr),+);+ $(;)?) => {
        |action| match action {
            $($pattern => Some(format!($($format),+)),)+
            _ => None,
        }
    };
}
pub(super) use prints;
