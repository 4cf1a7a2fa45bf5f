//! Tells the fences that a lesson plays from those that it only shows.

use super::located::{Checked, mistake};
use crate::script::{self, Statement};
use crate::trials::Outage;

const OWN_NAMES: [&str; 10] =
    ["raft", "show", "twin", "code", "message", "setup", "claim", "reveal", "goal", "solution"];

/// A slip in one of our names counts as ours, so that it is refused and not shown as code.
pub fn is_ours(info: &str) -> bool {
    let language = info.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty());
    language.is_some_and(|language| OWN_NAMES.iter().any(|own| strsim::osa_distance(own, language) <= 1))
}

/// Commands and claims must not go unchecked by accident. Only `text` and `markdown` may show them.
pub fn check_is_only_code(info: &str, text: &str, line: usize) -> Checked {
    let has_line = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
    let is_a_script =
        || script::parse_lines(text).is_ok_and(|lines| lines.iter().any(|line| line.statement != Statement::Nothing));
    if ["text", "markdown", "md"].contains(&info) {
        Ok(())
    } else if has_line("```") {
        Err(mistake(line, "this block runs on into another", "close it with ```, or call it `text` if that is meant"))
    } else if is_a_script() && (info.is_empty() || has_line("expect ")) {
        Err(mistake(
            line,
            "these commands would be shown and not played",
            "call the block `raft`, or `text` to show it",
        ))
    } else {
        Ok(())
    }
}

/// The lines of a `timeouts` block, which opens on `line`.
pub fn curves(text: &str, line: usize) -> Checked<Vec<String>> {
    let curve = |(line, text)| {
        let outage =
            Outage::parse(text).map_err(|cause| mistake(line, cause, "write `timeouts=150..300 delay=5..9`"))?;
        match outage.playable() {
            nearest if nearest == outage => Ok(outage.to_string()),
            nearest => Err(mistake(line, "these settings cannot be played", format!("the nearest are `{nearest}`"))),
        }
    };
    let curves: Vec<_> =
        (line + 1..).zip(text.lines()).filter(|(_, text)| !text.is_empty()).map(curve).collect::<Checked<_>>()?;
    match curves.len() {
        1..=4 => Ok(curves),
        _ => Err(mistake(line, "a chart has one to four curves", "write the settings of each curve on a line")),
    }
}
