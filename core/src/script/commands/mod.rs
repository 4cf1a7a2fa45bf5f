//! Every command of the language, declared once, with a file for each subject.

mod clients;
mod command;
mod disasters;
mod host;
mod membership;
mod messages;
mod network;
mod nodes;
mod operators;
mod pieces;
mod rules;
mod time;
mod whole_run;

pub use command::Command;

use crate::model::{Action, Control};
use std::fmt;

/// In the order in which the page's help lists them.
pub fn commands() -> impl Iterator<Item = &'static Command> + Clone {
    [
        whole_run::COMMANDS,
        time::COMMANDS,
        messages::COMMANDS,
        network::COMMANDS,
        clients::COMMANDS,
        nodes::COMMANDS,
        host::COMMANDS,
        membership::COMMANDS,
        operators::COMMANDS,
        disasters::COMMANDS,
        rules::COMMANDS,
    ]
    .into_iter()
    .flatten()
}

pub fn command_named(word: &str) -> Option<&'static Command> {
    commands().find(|command| command.word.eq_ignore_ascii_case(word))
}

/// The command that gives `action`, and what follows its word.
fn command_for(action: &Action) -> (&'static Command, String) {
    commands()
        .find_map(|command| Some((command, (command.print)(action)?)))
        .unwrap_or_else(|| panic!("no command in script/commands prints {action:?}"))
}

/// As a line of script.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match command_for(self) {
            (command, rest) if rest.is_empty() => f.write_str(command.word),
            (command, rest) => write!(f, "{} {}", command.word, rest.trim_start()),
        }
    }
}

impl Control {
    /// The control that a reader needs for `action`. None if every reader may give it.
    pub fn of(action: &Action) -> Option<Self> {
        (command_for(action).0.control)(action)
    }
}
