//! The scenario language: reading it, printing it and playing it.

mod chapters;
mod commands;
mod complete;
mod diagnostic;
mod expect;
mod parse;
mod play;
mod print;
mod requests;
mod scanner;
mod settings;
mod stated_logs;
mod statement;
mod suggest;
mod text;
mod twins;

pub use chapters::{ScriptChapter, chapter_start, chapters};
pub use commands::{Command, command_named, commands};
pub use complete::completions;
pub use diagnostic::{Diagnostic, Fault};
pub use expect::{ClaimContext, Expectation, Means};
pub(crate) use parse::with_first_text_quoted;
pub use parse::{ParsedLine, check_is_writable, parse_claim, parse_entry_name, parse_lines};
pub(crate) use play::beginning_of;
pub use play::{Player, play, play_more};
pub use print::{caption, print_line, print_script, with_names};
pub use settings::{ClusterSetting, print_cluster};
pub use stated_logs::parse_logs;
pub use statement::Statement;
#[cfg(feature = "cli")]
pub use text::decode;
pub use text::{check_file, lines, quoted};
pub use twins::{parse_change, parse_settings, print_change};
