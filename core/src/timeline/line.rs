//! The lines of a run's script, and what their comments say.

use crate::model::Action;

/// One line of a run's script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// An action, and the comment that followed it, if any.
    Act(Action, Option<String>),
    /// A line that changes nothing, as written: a comment, an `expect`, the `cluster` line.
    Note(String),
}

impl Line {
    /// The words of its comment. `#?` and `#!` begin directives for other tools.
    pub fn comment(&self) -> Option<&str> {
        let (Self::Note(text) | Self::Act(_, Some(text))) = self else { return None };
        text.strip_prefix('#')
            .filter(|text| !text.starts_with(['?', '!']))
            .map(str::trim)
            .filter(|text| !text.is_empty())
    }
}

/// Each paragraph of comments, with the number of its first line.
pub fn paragraphs(lines: &[Line]) -> Vec<(usize, String)> {
    let (mut paragraphs, mut continues) = (Vec::<(usize, String)>::new(), false);
    for (number, line) in lines.iter().enumerate() {
        let is_note = matches!(line, Line::Note(_));
        match (line.comment(), paragraphs.last_mut()) {
            (Some(more), Some((_, paragraph))) if continues && is_note => *paragraph += &format!(" {more}"),
            (Some(comment), _) => paragraphs.push((number, comment.into())),
            (None, _) => {}
        }
        continues = is_note && line.comment().is_some();
    }
    paragraphs
}
