//! Reads a lesson's Markdown into steps. docs/lessons.md describes the format.

use super::check;
use super::control::Control;
use super::draft::{Compiled, Draft, Located, fields, words};
use super::format::{Lesson, Listing, VERSION};
use super::markdown::{Block, blocks, mistake, plain};
use crate::model::Keyword;
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::script;
use crate::script::Diagnostic;

const MOST_STEPS: usize = 100;

/// Compiles and checks a lesson. Returns it with the log messages that it explains.
pub fn compile(id: &str, markdown: &str, glossary: &[Listing]) -> Compiled<(Lesson, Vec<Listing>)> {
    let controls = Control::ALL.iter().filter(|control| control.is_default()).map(Control::to_string).collect();
    let mut lesson = Lesson { version: 1, id: id.into(), controls, ..Lesson::default() };
    let mut drafts: Vec<Draft> = Vec::new();
    for (line, block) in blocks(&normalised(markdown)?, glossary)? {
        match (block, drafts.len(), drafts.last_mut()) {
            (Block::Settings(text), 0, _) => read_settings(&mut lesson, &Located { line: line + 1, text })?,
            (Block::Heading(1, title), 0, _) if lesson.title.is_empty() => lesson.title = title,
            (Block::Heading(2, _), MOST_STEPS, _) => {
                return Err(mistake(line, "this is past the limit of 100 steps a lesson", "split the lesson in two"));
            }
            (Block::Heading(2, title), ..) => drafts.push(Draft::new(line, title)),
            (block, _, Some(draft)) => draft.add(line, block)?,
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
    let mut messages = Vec::new();
    for (nth, draft) in drafts.into_iter().enumerate() {
        messages.extend(draft.messages.into_iter().map(|(_, message)| Listing {
            lesson: id.into(),
            step: nth + 1,
            ..message
        }));
        lesson.steps.push(draft.step);
    }
    // Without a twin, an older player can show it too.
    if lesson.steps.iter().any(|step| step.twin.is_some()) {
        lesson.version = VERSION;
    }
    Ok((lesson, messages))
}

/// Each `## term`, with the paragraphs under it as its definition.
pub fn compile_glossary(markdown: &str) -> Compiled<Vec<Listing>> {
    let mut terms: Vec<Listing> = Vec::new();
    for (_, block) in blocks(&normalised(markdown)?, &[])? {
        match (block, terms.last_mut()) {
            (Block::Heading(2, title), _) => terms.push(Listing { title, ..Listing::default() }),
            (Block::Paragraph(paragraph), Some(term)) => {
                term.text = format!("{} {}", term.text, plain(&paragraph.spans)).trim().into()
            }
            _ => {}
        }
    }
    Ok(terms)
}

/// Markdown gives no meaning to a byte-order mark, or to a no-break space after `#` or `-`.
fn normalised(markdown: &str) -> Compiled<String> {
    if markdown.len() > MAX_SCRIPT_BYTES {
        return Err(mistake(1, "this is past the limit of 1 MiB a lesson", "split the lesson in two"));
    }
    let markdown = markdown.trim_start_matches('\u{feff}');
    for (nth, line) in script::lines(markdown).enumerate() {
        if let Some((column, found)) = (1..).zip(line.chars()).find(|(_, found)| found.is_control() && *found != '\t') {
            let cause = format!("a lesson cannot hold the control character `{}`", found.escape_unicode());
            return Err(Diagnostic::bad_input(
                nth + 1,
                column,
                cause,
                "delete it; colour codes copied from a terminal begin with one",
            ));
        }
    }
    let lines = script::lines(markdown);
    Ok(lines.map(|line| line.replace('\u{a0}', " ").trim_end().to_owned() + "\n").collect())
}

fn read_settings(lesson: &mut Lesson, block: &Located) -> Compiled<()> {
    for (name, value) in fields(block, &["part", "belief", "controls"])? {
        match name {
            "part" => lesson.part = value.text,
            "belief" => lesson.belief = value.text,
            _ => lesson.controls = words(&value, &Control::words())?,
        }
    }
    Ok(())
}
