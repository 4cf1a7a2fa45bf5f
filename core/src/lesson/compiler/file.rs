//! A lesson's file as a whole: its front matter, its title and its steps.

use super::check;
use super::draft::{Draft, Mention};
use super::folder::Folder;
use super::markdown::{Checked, Located, Piece, fields, mistake, pieces, words};
use crate::lesson::{Block, Control, Detail, Lesson, Listing, Step, VERSION};
use crate::model::Keyword;

const MOST_STEPS: usize = 100;

#[derive(Debug)]
pub struct Compiled {
    pub lesson: Lesson,
    /// Each with its step, from 0.
    pub mentions: Vec<(usize, Mention)>,
    /// The steps whose Done text states its claims, each with the line that does.
    pub(super) done_claims: Vec<(usize, usize)>,
}

/// Compiles and checks a lesson.
pub fn compile(id: &str, markdown: &str, folder: &Folder) -> Checked<Compiled> {
    let controls = Control::ALL.iter().filter(|control| control.is_default()).map(Control::to_string).collect();
    let mut lesson = Lesson { version: 1, id: id.into(), controls, ..Lesson::default() };
    let (mut drafts, mut hide) = (Vec::<Draft>::new(), Vec::new());
    for (line, piece) in pieces(markdown, folder)? {
        match (piece, drafts.len(), drafts.last_mut()) {
            (Piece::Settings(text), 0, _) => read_settings(&mut lesson, &mut hide, &Located { line: line + 1, text })?,
            (Piece::Heading(1, title), 0, _) if lesson.title.is_empty() => lesson.title = title,
            (Piece::Heading(2, _), MOST_STEPS, _) => {
                return Err(mistake(line, "this is past the limit of 100 steps a lesson", "split the lesson in two"));
            }
            (Piece::Heading(2, title), ..) => drafts.push(Draft::new(line, title, hide.clone())),
            (piece, _, Some(draft)) => draft.add(line, piece, folder)?,
            (_, _, None) => {
                return Err(mistake(
                    line,
                    "this comes before the first step",
                    "begin with `# Title`, then `## A step`",
                ));
            }
        }
    }
    if lesson.title.is_empty() || drafts.is_empty() {
        return Err(mistake(
            1,
            "a lesson needs a title and at least one step",
            "begin with `# Title`, then `## A step`",
        ));
    }
    check::lesson(&lesson, &mut drafts)?;
    let (mut mentions, mut done_claims) = (Vec::new(), Vec::new());
    for (nth, draft) in drafts.into_iter().enumerate() {
        mentions.extend(draft.messages.into_iter().map(|(_, mention)| (nth, mention)));
        done_claims.extend(draft.done_claim.map(|claim| (nth, claim.line)));
        lesson.steps.push(draft.step);
    }
    // Otherwise an older player can show it too.
    if lesson.steps.iter().any(Step::needs_version_2) {
        lesson.version = VERSION;
    }
    Ok(Compiled { lesson, mentions, done_claims })
}

/// Each `## term`, with the paragraphs under it as its definition.
pub fn compile_glossary(markdown: &str) -> Checked<Vec<Listing>> {
    let mut terms: Vec<Listing> = Vec::new();
    for (_, piece) in pieces(markdown, &Folder::default())? {
        match (piece, terms.last_mut()) {
            (Piece::Heading(2, title), _) => terms.push(Listing { title, ..Listing::default() }),
            (Piece::Paragraph(paragraph), Some(term)) => {
                term.text = format!("{} {}", term.text, Block::Paragraph(paragraph).plain()).trim().into()
            }
            _ => {}
        }
    }
    Ok(terms)
}

fn read_settings(lesson: &mut Lesson, hide: &mut Vec<String>, block: &Located) -> Checked {
    for (name, value) in fields(block, &["part", "belief", "controls", "hide"])? {
        match name {
            "part" => lesson.part = value.text,
            "belief" => lesson.belief = value.text,
            "hide" => *hide = words(&value, &Detail::words())?,
            _ => lesson.controls = words(&value, &Control::words())?,
        }
    }
    Ok(())
}
