//! Logs as lists of terms: in a `log` line, and in rows as people write them.

use super::scanner::{Parsed, Scanner};
use super::text;
use crate::model::limits::{MAX_NODE, MAX_STATED};
use crate::model::{NodeId, StatedLog};
use itertools::Itertools;
use std::fmt;

const DASHES: [&str; 4] = ["-", "–", "—", "∅"];

/// Terms with commas or spaces between them, `none` or `any`.
pub fn stated_log(scanner: &mut Scanner) -> Parsed<StatedLog> {
    if scanner.eat_word("any") || scanner.eat("?") {
        return Ok(StatedLog::Any);
    }
    if scanner.eat_word("none") || scanner.eat_word("empty") || DASHES.iter().any(|dash| scanner.eat(dash)) {
        return Ok(StatedLog::EMPTY);
    }
    if !scanner.at_number() {
        return Err(scanner.expected("a log", "write the term of each entry, as in `1,1,2`, or `none` or `any`"));
    }
    let mut terms = Vec::new();
    while scanner.at_number() {
        if terms.len() == MAX_STATED as usize {
            return Err(scanner.error(format!("a stated log has at most {MAX_STATED} entries"), "use a shorter log"));
        }
        terms.push(scanner.number("a term", 1..=MAX_STATED)?);
        scanner.eat(",");
    }
    Ok(StatedLog::Terms(terms))
}

/// One log on each line, or between semicolons. A name such as `S1:` or `(a)` may come first, and brackets may
/// stand around the terms. The rows are for the nodes in order, unless each name is that of a different node.
pub fn parse_logs(rows: &str) -> Parsed<Vec<StatedLog>> {
    let (mut names, mut logs) = (Vec::new(), Vec::new());
    for (nth, line) in text::lines(rows).enumerate() {
        let mut scanner = Scanner::new(nth + 1, line);
        while scanner.next_command() {
            if logs.len() == usize::from(MAX_NODE) {
                return Err(scanner.error(format!("there can be at most {MAX_NODE} logs"), "use fewer rows"));
            }
            let name = scanner.label();
            let is_bracketed = scanner.eat("[");
            let is_empty = scanner.at_end() || scanner.clone().eat("]");
            logs.push(if is_empty { StatedLog::EMPTY } else { stated_log(&mut scanner)? });
            if is_bracketed && !scanner.eat("]") {
                return Err(scanner.expected("`]`", "write a log as `[1, 1, 2]`"));
            }
            scanner.require_end("S1: 1 1 2")?;
            names.push(name.and_then(|name| Scanner::new(1, name).node().ok()));
        }
    }
    if names.iter().sorted().copied().eq((1..=logs.len()).map(|id| Some(NodeId(id as u8)))) {
        logs = names.into_iter().zip(logs).sorted_by_key(|(name, _)| *name).map(|(_, log)| log).collect();
    }
    Ok(logs)
}

/// As a `log` line has it.
impl fmt::Display for StatedLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Any => f.write_str("any"),
            Self::Terms(terms) if terms.is_empty() => f.write_str("none"),
            Self::Terms(terms) => f.write_str(&terms.iter().join(",")),
        }
    }
}
