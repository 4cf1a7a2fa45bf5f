//! Prints a run as a script that plays the same run again.

use super::parse::parse_lines;
use super::requests::print_write;
use super::settings::print_cluster;
use super::statement::Statement;
use crate::model::{EntryName, Settings};
use crate::timeline::{Line, Timeline};
use std::fmt;

pub fn print_line(line: &Line) -> String {
    match line {
        Line::Act(action, None) => action.to_string(),
        Line::Act(action, Some(comment)) => format!("{action}  {comment}"),
        Line::Note(text) => text.clone(),
    }
}

/// The whole run, whatever its cursor.
pub fn print_script(timeline: &Timeline) -> String {
    let is_founding = |line: &Line| match line {
        Line::Note(text) => parse_lines(text)
            .is_ok_and(|lines| lines.iter().any(|line| matches!(line.statement, Statement::Cluster(_)))),
        Line::Act(..) => false,
    };
    let has_cluster_line = timeline.lines().iter().take_while(|line| matches!(line, Line::Note(_))).any(is_founding);
    let implied =
        (!has_cluster_line && *timeline.settings() != Settings::default()).then(|| print_cluster(timeline.settings()));
    implied.into_iter().chain(timeline.lines().iter().map(print_line)).map(|line| line + "\n").collect()
}

/// The comment that speaks of the cursor's moment: the last one at or above the current
/// line. It holds until the next comment, or a command that follows an empty line.
pub fn caption(timeline: &Timeline) -> Option<String> {
    let lines = timeline.lines();
    let reach = match timeline.current_line() {
        _ if timeline.cursor() == timeline.end() => lines.len(),
        Some(line) => line + 1,
        None => lines.iter().position(|line| matches!(line, Line::Act(..))).unwrap_or(lines.len()),
    };
    let (mut paragraph, mut has_passed_a_command) = (Vec::new(), false);
    for line in lines[..reach].iter().rev() {
        match line {
            Line::Note(_) if line.comment().is_some() => paragraph.extend(line.comment()),
            _ if !paragraph.is_empty() => break,
            Line::Note(text) if text.is_empty() && has_passed_a_command => break,
            Line::Act(..) if line.comment().is_some() => return line.comment().map(String::from),
            Line::Act(..) => has_passed_a_command = true,
            Line::Note(_) => {}
        }
    }
    paragraph.reverse();
    (!paragraph.is_empty()).then(|| paragraph.join(" "))
}

impl fmt::Display for EntryName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Write(write) => f.write_str(&print_write(write)),
            Self::At(position) => position.fmt(f),
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&print_cluster(self))
    }
}
