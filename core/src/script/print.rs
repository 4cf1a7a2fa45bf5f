//! Prints a run as a script that plays the same run again.

use super::parse::{ParsedLine, parse_lines};
use super::requests::print_write;
use super::settings::print_cluster;
use super::statement::Statement;
use crate::model::{Beginning, EntryName, Names, Settings};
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
    let is_written = opening_notes(timeline).any(|(_, note)| note.statement.is_beginning());
    let is_usual = *timeline.beginning() == Settings::default().into();
    let implied = (!is_written && !is_usual).then(|| timeline.beginning().to_string());
    implied.into_iter().chain(timeline.lines().iter().map(print_line)).map(|line| line + "\n").collect()
}

/// The lines before the first command, each with its place.
fn opening_notes(timeline: &Timeline) -> impl Iterator<Item = (usize, ParsedLine)> {
    let notes = timeline.lines().iter().map_while(|line| if let Line::Note(text) = line { Some(text) } else { None });
    notes.enumerate().filter_map(|(nth, text)| Some((nth, parse_lines(text).ok()?.pop()?)))
}

/// The same run under other names, with a `cluster` line that says so.
pub fn with_names(mut timeline: Timeline, names: Names) -> Timeline {
    let first = opening_notes(&timeline).find(|(_, note)| note.statement.is_beginning());
    timeline.set_names(names);
    match first {
        Some((nth, ParsedLine { statement: Statement::Cluster(settings), comment, .. })) => {
            let comment = comment.map(|comment| format!("  {comment}")).unwrap_or_default();
            timeline.replace_note(nth, print_cluster(&Settings { names, ..settings }) + &comment);
        }
        Some((nth, _)) => timeline.insert_note(nth, print_cluster(timeline.settings())),
        None => {}
    }
    timeline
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

/// The `cluster` line, and any `log` lines.
impl fmt::Display for Beginning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&print_cluster(&self.settings))?;
        self.logs.iter().enumerate().try_for_each(|(nth, log)| write!(f, "\nlog {} {log}", nth + 1))
    }
}
