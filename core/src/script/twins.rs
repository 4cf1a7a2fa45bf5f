//! The words for what sets a twin apart: `mend`, `mend RULE`, or settings such as `pre-vote=on`.

use super::scanner::{Parsed, Scanner};
use super::settings::{changed, print_cluster_changes};
use crate::model::{Keyword, Settings};
use crate::twin::Change;
use itertools::Itertools;

const USAGE: &str = "mend`, `mend RULE` or `SETTING=VALUE";

/// `original` are the settings of the run that is to have the twin.
pub fn parse_change(text: &str, original: &Settings) -> Parsed<Change> {
    let mut scanner = Scanner::new(1, text);
    let change = if scanner.at_end() {
        return Err(scanner.expected("the twin's change", format!("write `{USAGE}`")));
    } else if scanner.eat_word("mend") {
        Change::Mended(scanner.unless_at_end(|scanner| scanner.keyword("a rule"))?)
    } else {
        Change::Settings(changed(*original, &mut scanner)?)
    };
    scanner.finish(USAGE)?;
    Ok(change)
}

/// `original`, with the settings in `text` changed.
pub fn parse_settings(text: &str, original: &Settings) -> Parsed<Settings> {
    changed(*original, &mut Scanner::new(1, text))
}

/// For a branch, it is the name, which does not parse.
pub fn print_change(change: &Change, original: &Settings) -> String {
    match change {
        Change::Mended(rule) => ["mend"].into_iter().chain(rule.map(Keyword::word)).join(" "),
        Change::Settings(settings) if settings == original => format!("seed={}", settings.seed),
        Change::Settings(settings) => print_cluster_changes(original, settings),
        Change::Branch(name) => name.clone(),
    }
}
