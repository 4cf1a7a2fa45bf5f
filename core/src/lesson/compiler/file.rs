//! A lesson's file as a whole: its front matter, its title and its steps.

use super::check;
use super::draft::{Mention, StepDraft};
use super::folder::Folder;
use super::front_matter;
use super::located::{Checked, Located, mistake, within};
use super::markdown::{Piece, pieces};
use crate::lesson::{Block, Lesson, Listing, Step, VERSION};
use crate::model::{Control, Keyword};
use crate::script::{self, Diagnostic};

const MOST_STEPS: usize = 100;

#[derive(Debug)]
pub struct Compiled {
    pub lesson: Lesson,
    /// Each with its step, from 0.
    pub mentions: Vec<(usize, Mention)>,
    pub warnings: Vec<Diagnostic>,
    /// The claims that fail only because a `said` does not match the wording of today's sentences.
    pub reworded: Vec<Diagnostic>,
    /// The steps whose Done text states its claims, each with the line that does.
    pub(super) done_claims: Vec<(usize, usize)>,
}

impl Compiled {
    pub fn check_is_finished(&self) -> Checked {
        if !self.lesson.steps.iter().any(Step::is_question) {
            let fix = "add a step with `### Right: …`, `### Pick nodes` or `### Task`";
            return Err(mistake(1, "a lesson needs at least one prediction or task", fix));
        }
        Ok(())
    }
}

/// Compiles and checks a lesson.
pub fn compile(id: &str, markdown: &str, folder: &Folder) -> Checked<Compiled> {
    let compiled = compile_unfinished(id, markdown, folder)?;
    compiled.check_is_finished().map(|()| compiled)
}

/// The same for one that has no prediction and no task as yet.
pub fn compile_unfinished(id: &str, markdown: &str, folder: &Folder) -> Checked<Compiled> {
    let controls = Control::ALL.iter().filter(|control| control.is_default()).map(Control::to_string).collect();
    let mut lesson = Lesson { version: VERSION, id: id.into(), controls, ..Lesson::default() };
    let (mut drafts, mut hide, mut warnings) = (Vec::<StepDraft>::new(), Vec::new(), Vec::new());
    for (line, piece) in pieces(markdown, folder)? {
        warnings.extend(warnings_of(line, &piece));
        match (piece, drafts.len(), drafts.last_mut()) {
            (Piece::Settings(text), 0, _) => {
                front_matter::read(&Located { line: line + 1, text }, &mut lesson, &mut hide)?
            }
            (Piece::Heading(1, title), 0, _) if lesson.title.is_empty() => lesson.title = title,
            (Piece::Heading(2, _), MOST_STEPS, _) => {
                return Err(mistake(line, "this is past the limit of 100 steps a lesson", "split the lesson in two"));
            }
            (Piece::Heading(2, title), ..) => drafts.push(StepDraft::new(line, title, hide.clone())),
            (piece, _, Some(draft)) => draft.add(line, piece)?,
            (Piece::Prose(Block::Rule), _, None) => {
                let fix = "begin it on the line after this, and end it with another `---`";
                return Err(mistake(line, "this opens no front matter", fix));
            }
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
    let reworded = check::lesson(&lesson, &mut drafts)?;
    let (mut mentions, mut done_claims) = (Vec::new(), Vec::new());
    for (nth, draft) in drafts.into_iter().enumerate() {
        mentions.extend(draft.messages.into_iter().map(|(_, mention)| (nth, mention)));
        done_claims.extend(draft.done_claim.map(|claim| (nth, claim.line)));
        lesson.steps.push(draft.step);
    }
    Ok(Compiled { lesson, mentions, warnings, reworded, done_claims })
}

/// Each `## term`, with the paragraphs under it as its definition.
pub fn compile_glossary(markdown: &str) -> Checked<Vec<Listing>> {
    let mut terms: Vec<Listing> = Vec::new();
    for (_, piece) in pieces(markdown, &Folder::default())? {
        match (piece, terms.last_mut()) {
            (Piece::Heading(2, title), _) => terms.push(Listing { title, ..Listing::default() }),
            (Piece::Prose(Block::Heading(_)), _) => {}
            (Piece::Prose(block), Some(term)) => term.text = format!("{} {}", term.text, block.plain()).trim().into(),
            _ => {}
        }
    }
    Ok(terms)
}

fn warnings_of(line: usize, piece: &Piece) -> Vec<Diagnostic> {
    let Piece::Fence(_, text) = piece else { return Vec::new() };
    let block = Located { line: line + 1, text: text.clone() };
    let lines = script::parse_lines(text).unwrap_or_default();
    lines.into_iter().filter_map(|line| Some(within(&block, *line.warning?))).collect()
}
