//! A step as it is read from Markdown, with the parts that only the checker needs.

use super::format::{Answer, Listing, Step, Task};
use super::markdown::{Block, mistake};
use crate::model::printable;
use crate::script::Diagnostic;

pub type Compiled<T> = Result<T, Diagnostic>;

const TABS: [&str; 13] = [
    "lanes",
    "cluster",
    "sequence",
    "story",
    "inspect",
    "network",
    "members",
    "clients",
    "autopilot",
    "safety",
    "rules",
    "twin",
    "elections",
];

/// Text from the lesson, and the line of the file on which it begins.
#[derive(Clone, Default)]
pub struct Located {
    pub line: usize,
    pub text: String,
}

#[derive(Default)]
pub struct Draft {
    pub step: Step,
    pub line: usize,
    pub setup: Option<Located>,
    pub play: Option<Located>,
    pub outcome: Option<Located>,
    pub goal: Option<Located>,
    pub twin: Option<Located>,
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

/// The `name: value` lines of a block, each with its line.
pub fn fields(block: &Located, names: &[&'static str]) -> Compiled<Vec<(&'static str, Located)>> {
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

pub fn words(list: &Located, known: &[&str]) -> Compiled<Vec<String>> {
    let given = list.text.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty());
    let unknown = |word: &str| {
        mistake(
            list.line,
            format!("`{}` is not known here", printable(word)),
            format!("use any of: {}", known.join(", ")),
        )
    };
    given.map(|word| if known.contains(&word.as_str()) { Ok(word) } else { Err(unknown(&word)) }).collect()
}

impl Draft {
    pub fn new(line: usize, title: String) -> Self {
        Self { line, step: Step { title, ..Step::default() }, ..Self::default() }
    }

    pub fn add(&mut self, line: usize, block: Block) -> Compiled<()> {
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
            ("twin", _) => &mut self.twin,
            ("raft", _) => &mut self.play,
            ("raft claim", Some((_, claim))) => claim,
            ("raft reveal", Some(_)) => &mut self.outcome,
            ("raft goal", _) if is_task => &mut self.goal,
            ("raft solution", _) if is_task => &mut self.outcome,
            _ => {
                let fix = "any step takes `raft setup`, `raft`, `twin`, `show` and `message`; after an answer, `raft claim` and `raft reveal`; after `### Task`, `raft goal` and `raft solution`";
                return Err(mistake(line, format!("a `{}` block does not belong here", printable(info)), fix));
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
