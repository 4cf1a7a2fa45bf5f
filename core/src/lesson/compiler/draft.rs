//! A step as it is read from Markdown, with the parts that only the checker needs.

use super::located::{Checked, Located, fields, mistake, words};
use super::markdown::Piece;
use crate::lesson::{Answer, Detail, Step, Task};
use crate::model::{Control, Keyword, printable};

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

/// A log message that a step explains.
#[derive(Clone, Debug, Default)]
pub struct Mention {
    pub text: String,
    pub from: String,
    pub cause: String,
}

#[derive(Default)]
pub struct StepDraft {
    pub step: Step,
    pub line: usize,
    pub setup: Option<Located>,
    pub play: Option<Located>,
    pub outcome: Option<Located>,
    pub goal: Option<Located>,
    pub done_claim: Option<Located>,
    pub twin: Option<Located>,
    pub pick: Option<Picked>,
    pub key: Option<Located>,
    /// For each answer, its heading's line and what it claims.
    pub claims: Vec<(usize, Option<Located>)>,
    pub pointers: Vec<Located>,
    pub messages: Vec<(usize, Mention)>,
    section: Section,
}

/// What the reader picks on the stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Picked {
    Nodes,
    Entries,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Opening,
    Answer,
    Brief,
    Hint,
    Done,
    Pick,
    ForBuilders,
}

impl StepDraft {
    pub fn new(line: usize, title: String, hide: Vec<String>) -> Self {
        Self { line, step: Step { title, hide, ..Step::default() }, ..Self::default() }
    }

    pub fn add(&mut self, line: usize, piece: Piece) -> Checked {
        let block = match piece {
            Piece::Heading(3, heading) => return self.begin_section(line, &heading),
            Piece::Heading(..) | Piece::Settings(_) => {
                let fix = "use `##` for a step, and `###` for its parts";
                return Err(mistake(line, "this does not belong inside a step", fix));
            }
            Piece::Fence(info, text) => return self.add_fence(&info, Located { line: line + 1, text }),
            Piece::Prose(block) => block,
        };
        let Step { prose, answers, task, reply, for_builders, .. } = &mut self.step;
        let section = match (self.section, task) {
            (Section::Answer, _) => answers.last_mut().map(|answer| &mut answer.reply),
            (Section::Pick, _) => Some(reply),
            (Section::ForBuilders, _) => Some(for_builders),
            (Section::Brief, Some(task)) => Some(&mut task.brief),
            (Section::Hint, Some(task)) => task.hints.last_mut(),
            (Section::Done, Some(task)) => Some(&mut task.done),
            _ => None,
        };
        section.unwrap_or(prose).push(block);
        Ok(())
    }

    fn begin_section(&mut self, line: usize, heading: &str) -> Checked {
        let (kind, text) = heading.split_once(':').unwrap_or((heading, ""));
        let kind = kind.trim().to_lowercase();
        let asks_nothing = !self.step.is_question() && self.pick.is_none();
        self.section = match (kind.as_str(), &mut self.step.task) {
            ("for builders", _) => Section::ForBuilders,
            ("pick nodes" | "pick entries", _) if asks_nothing => {
                self.pick = Some(if kind == "pick nodes" { Picked::Nodes } else { Picked::Entries });
                Section::Pick
            }
            ("right" | "wrong", None) if !text.trim().is_empty() && self.pick.is_none() => {
                self.step.answers.push(Answer {
                    text: text.trim().into(),
                    right: kind == "right",
                    ..Answer::default()
                });
                self.claims.push((line, None));
                Section::Answer
            }
            ("task", task @ None) if asks_nothing => {
                *task = Some(Task { par: par_in(text, line)?, ..Task::default() });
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
                    "a step has either `### Right: …` and `### Wrong: …`, or `### Pick nodes` or `### Pick entries`, or `### Task`, `### Hint` and `### Done`. Any step can have `### For builders`",
                ));
            }
        };
        Ok(())
    }

    fn add_fence(&mut self, info: &str, block: Located) -> Checked {
        let (line, is_task) = (block.line - 1, self.step.task.is_some());
        let slot = match (info, self.claims.last_mut()) {
            ("show", _) => return self.add_show(&block),
            ("message", _) => return self.add_message(&block),
            ("raft setup", _) => &mut self.setup,
            ("twin", _) => &mut self.twin,
            ("raft", _) => &mut self.play,
            ("raft claim", Some((_, claim))) => claim,
            ("raft claim", _) if self.section == Section::Done => &mut self.done_claim,
            ("raft reveal", Some(_)) => &mut self.outcome,
            ("raft reveal", _) if self.pick.is_some() => &mut self.outcome,
            ("raft key", _) if self.pick.is_some() => &mut self.key,
            ("raft goal", _) if is_task => &mut self.goal,
            ("raft solution", _) if is_task => &mut self.outcome,
            _ => {
                let fix = "any step takes `raft setup`, `raft`, `twin`, `show`, `code` and `message`; after an answer, `raft claim` and `raft reveal`; after `### Pick …`, `raft key` and `raft reveal`; after `### Task`, `raft goal` and `raft solution`; after `### Done`, `raft claim`. To show code, call it `text`";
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

    fn add_show(&mut self, block: &Located) -> Checked {
        for (name, value) in fields(block, &["highlight", "select", "tabs", "controls", "hide"])? {
            let pointers: Vec<String> = value.text.split(',').map(|pointer| pointer.trim().into()).collect();
            match name {
                "tabs" => self.step.tabs = words(&value, &TABS)?,
                "controls" => self.step.controls = Some(words(&value, &Control::words())?),
                "hide" => self.step.hide = words(&value, &Detail::words())?,
                "select" => self.step.select = pointers.first().cloned(),
                _ => self.step.highlight.extend(pointers.clone()),
            }
            if matches!(name, "select" | "highlight") {
                self.pointers.extend(pointers.into_iter().map(|text| Located { line: value.line, text }));
            }
        }
        Ok(())
    }

    fn add_message(&mut self, block: &Located) -> Checked {
        let mut message = Mention::default();
        for (name, value) in fields(block, &["text", "from", "cause"])? {
            match name {
                "text" => message.text = value.text,
                "from" => message.from = value.text,
                _ => message.cause = value.text,
            }
        }
        if [&message.text, &message.from, &message.cause].iter().any(|field| field.is_empty()) {
            return Err(mistake(block.line, "a message needs `text`, `from` and `cause`", "give each a line"));
        }
        self.messages.push((block.line, message));
        Ok(())
    }
}

/// Reads the rest of a heading such as `### Task: par 3`. Other words there are ignored.
fn par_in(text: &str, line: usize) -> Checked<Option<u32>> {
    let given = text.trim().to_lowercase().strip_prefix("par ").map(|number| number.trim().parse());
    given.transpose().map_err(|_| mistake(line, "a par is a whole number of moves", "write `### Task: par 3`"))
}
