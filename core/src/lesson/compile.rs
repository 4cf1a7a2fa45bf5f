//! Reads a lesson's Markdown into steps. docs/lessons.md describes the format.

use super::markdown::{Block, blocks, mistake, plain};
use super::*;
use crate::Diagnostic;
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::script;

type Compiled<T> = Result<T, Diagnostic>;

const MOST_STEPS: usize = 100;
const TABS: [&str; 9] =
    ["cluster", "sequence", "story", "inspect", "network", "members", "autopilot", "safety", "elections"];

/// Text from the lesson, and the line of the file on which it begins.
#[derive(Clone, Default)]
pub(super) struct Located {
    pub line: usize,
    pub text: String,
}

/// A step, with the parts that only the checker needs.
#[derive(Default)]
pub(super) struct Draft {
    pub step: Step,
    pub line: usize,
    pub setup: Option<Located>,
    pub play: Option<Located>,
    pub outcome: Option<Located>,
    pub goal: Option<Located>,
    /// For each answer, its heading's line and what it claims.
    pub claims: Vec<(usize, Option<Located>)>,
    pub pointers: Vec<Located>,
    pub messages: Vec<(usize, Listing)>,
    section: Section,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Opening,
    Answer,
    Brief,
    Hint,
    Done,
}

/// Compiles and checks a lesson. Returns it with the log messages that it explains.
pub fn compile(id: &str, markdown: &str, glossary: &[Listing]) -> Compiled<(Lesson, Vec<Listing>)> {
    let controls = Control::WORDS.iter().map(|word| word.to_string()).collect();
    let mut lesson = Lesson { version: VERSION, id: id.into(), controls, ..Lesson::default() };
    let mut drafts: Vec<Draft> = Vec::new();
    for (line, block) in blocks(&normalised(markdown)?, glossary)? {
        match (block, drafts.len(), drafts.last_mut()) {
            (Block::Settings(text), 0, _) => read_settings(&mut lesson, &Located { line: line + 1, text })?,
            (Block::Heading(1, title), 0, _) if lesson.title.is_empty() => lesson.title = title,
            (Block::Heading(2, _), MOST_STEPS, _) => {
                return Err(mistake(line, "this is past the limit of 100 steps a lesson", "split the lesson in two"));
            }
            (Block::Heading(2, title), ..) => {
                drafts.push(Draft { line, step: Step { title, ..Step::default() }, ..Draft::default() })
            }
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

/// The `name: value` lines of a block, each with its line.
fn fields(block: &Located, names: &[&'static str]) -> Compiled<Vec<(&'static str, Located)>> {
    let filled = (block.line..).zip(block.text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let field = |(line, text): (usize, &str)| {
        let known = text.split_once(':').and_then(|(name, value)| {
            Some((*names.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))?, value))
        });
        let (name, value) = known.ok_or_else(|| {
            mistake(line, "expected `name: value`", format!("the names here are: {}", names.join(", ")))
        })?;
        Ok((name, Located { line, text: value.trim().into() }))
    };
    filled.map(field).collect()
}

fn words(list: &Located, known: &[&str]) -> Compiled<Vec<String>> {
    let given = list.text.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty());
    let unknown = |word: &str| {
        mistake(
            list.line,
            format!("`{}` is not known here", script::printable(word)),
            format!("use any of: {}", known.join(", ")),
        )
    };
    given.map(|word| if known.contains(&word.as_str()) { Ok(word) } else { Err(unknown(&word)) }).collect()
}

fn read_settings(lesson: &mut Lesson, block: &Located) -> Compiled<()> {
    for (name, value) in fields(block, &["part", "belief", "controls"])? {
        match name {
            "part" => lesson.part = value.text,
            "belief" => lesson.belief = value.text,
            _ => lesson.controls = words(&value, Control::WORDS)?,
        }
    }
    Ok(())
}

impl Draft {
    fn add(&mut self, line: usize, block: Block) -> Compiled<()> {
        match block {
            Block::Heading(3, heading) => self.begin_section(line, &heading),
            Block::Heading(..) | Block::Settings(_) => {
                Err(mistake(line, "this does not belong inside a step", "use `##` for a step, and `###` for its parts"))
            }
            Block::Fence(info, text) => self.add_fence(&info, Located { line: line + 1, text }),
            Block::Paragraph(paragraph) => {
                let Step { prose, answers, task, .. } = &mut self.step;
                match (self.section, answers.last_mut(), task) {
                    (Section::Answer, Some(answer), _) => answer.reply.push(paragraph),
                    (Section::Brief, _, Some(task)) => task.brief.push(paragraph),
                    (Section::Hint, _, Some(Task { hints, .. })) => {
                        hints.last_mut().into_iter().for_each(|hint| hint.push(paragraph.clone()))
                    }
                    (Section::Done, _, Some(task)) => task.done.push(paragraph),
                    _ => prose.push(paragraph),
                }
                Ok(())
            }
        }
    }

    fn begin_section(&mut self, line: usize, heading: &str) -> Compiled<()> {
        let (kind, text) = heading.split_once(':').unwrap_or((heading, ""));
        let kind = kind.trim().to_lowercase();
        self.section = match (kind.as_str(), &mut self.step.task) {
            ("right" | "wrong", None) if !text.trim().is_empty() => {
                self.step.answers.push(Answer { text: text.trim().into(), right: kind == "right", reply: Vec::new() });
                self.claims.push((line, None));
                Section::Answer
            }
            ("task", task @ None) if self.step.answers.is_empty() => {
                *task = Some(Task::default());
                Section::Brief
            }
            ("hint", Some(task)) => {
                task.hints.push(Vec::new());
                Section::Hint
            }
            ("done", Some(_)) => Section::Done,
            _ => {
                return Err(mistake(
                    line,
                    "this heading does not belong here",
                    "a step has either `### Right: …` and `### Wrong: …`, or `### Task`, `### Hint` and `### Done`",
                ));
            }
        };
        Ok(())
    }

    fn add_fence(&mut self, info: &str, block: Located) -> Compiled<()> {
        let (line, is_task) = (block.line - 1, self.step.task.is_some());
        let slot = match (info, self.claims.last_mut()) {
            ("show", _) => return self.add_show(&block),
            ("message", _) => return self.add_message(&block),
            ("raft setup", _) => &mut self.setup,
            ("raft", _) => &mut self.play,
            ("raft claim", Some((_, claim))) => claim,
            ("raft reveal", Some(_)) => &mut self.outcome,
            ("raft goal", _) if is_task => &mut self.goal,
            ("raft solution", _) if is_task => &mut self.outcome,
            _ => {
                let fix = "any step takes `raft setup`, `raft`, `show` and `message`; after an answer, `raft claim` and `raft reveal`; after `### Task`, `raft goal` and `raft solution`";
                return Err(mistake(line, format!("a `{}` block does not belong here", script::printable(info)), fix));
            }
        };
        match slot.replace(block) {
            Some(_) => Err(mistake(
                line,
                format!("this is the second `{info}` block here"),
                "join the two, or begin a new step",
            )),
            None => Ok(()),
        }
    }

    fn add_show(&mut self, block: &Located) -> Compiled<()> {
        for (name, value) in fields(block, &["highlight", "select", "tabs"])? {
            let pointers: Vec<String> = value.text.split(',').map(|pointer| pointer.trim().into()).collect();
            match name {
                "tabs" => self.step.tabs = words(&value, &TABS)?,
                "select" => self.step.select = pointers.first().cloned(),
                _ => self.step.highlight.extend(pointers.clone()),
            }
            if name != "tabs" {
                self.pointers.extend(pointers.into_iter().map(|text| Located { line: value.line, text }));
            }
        }
        Ok(())
    }

    fn add_message(&mut self, block: &Located) -> Compiled<()> {
        let mut message = Listing::default();
        for (name, value) in fields(block, &["text", "from", "cause"])? {
            match name {
                "text" => message.title = value.text,
                "from" => message.group = value.text,
                _ => message.text = value.text,
            }
        }
        if [&message.title, &message.group, &message.text].iter().any(|field| field.is_empty()) {
            return Err(mistake(block.line, "a message needs `text`, `from` and `cause`", "give each a line"));
        }
        self.messages.push((block.line, message));
        Ok(())
    }
}
