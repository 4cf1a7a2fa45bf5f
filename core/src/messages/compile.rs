//! Reads a file of messages, and plays each one's run to find its moment. docs/messages.md has the format.

use super::index::{LogMessage, Sighting, Voice};
use super::pattern::{Pattern, folded};
use crate::explain;
use crate::lesson::compiler::Folder;
use crate::lesson::compiler::located::{Checked, Located, fields, mistake, untrue, within};
use crate::lesson::compiler::markdown::{Piece, pieces};
use crate::lesson::{Block, Lesson, Span};
use crate::model::{EventKind, printable};
use crate::script;

#[derive(Default)]
struct MessageDraft {
    line: usize,
    message: LogMessage,
    script: Option<Located>,
    /// The wording to look for instead, among the crate's lines or among our sentences.
    like: Option<String>,
    said: Option<String>,
}

/// Adds the file's messages to those of earlier files.
pub fn compile(markdown: &str, lessons: &[Lesson], messages: &mut Vec<LogMessage>) -> Checked {
    let (mut program, mut drafts) = (String::new(), Vec::<MessageDraft>::new());
    for (line, piece) in pieces(markdown, &Folder::default())? {
        match (piece, drafts.last_mut()) {
            (Piece::Heading(1, name), _) => program = name,
            (Piece::Heading(2, wording), _) => {
                let message = LogMessage { wordings: vec![wording], program: program.clone(), ..LogMessage::default() };
                drafts.push(MessageDraft { line, message, ..MessageDraft::default() });
            }
            (Piece::Prose(_), None) => {}
            (Piece::Prose(Block::Paragraph(spans)), Some(MessageDraft { message, .. })) => {
                let text: String = spans.iter().map(with_backticks).collect();
                message.cause = format!("{} {text}", message.cause).trim().into();
            }
            (Piece::Fence(info, text), Some(draft)) if info == "message" => {
                draft.read_fields(&Located { line: line + 1, text }, lessons)?
            }
            (Piece::Fence(info, text), Some(draft)) if info == "raft" => {
                draft.script = Some(Located { line: line + 1, text })
            }
            _ => {
                let fix =
                    "use `# Program`, and for each message `## wording`, its cause, and `message` and `raft` blocks";
                return Err(mistake(line, "this does not belong in a file of messages", fix));
            }
        }
    }
    for draft in drafts {
        let line = draft.line;
        let message = draft.finish()?;
        if messages.iter().any(|other| other.clashes_with(&message)) {
            return Err(mistake(
                line,
                "an earlier message has this wording",
                "join the two, and name both programs in `from:`",
            ));
        }
        messages.push(message);
    }
    Ok(())
}

fn with_backticks(span: &Span) -> String {
    if span.style == "code" { format!("`{}`", span.text) } else { span.text.clone() }
}

impl MessageDraft {
    fn read_fields(&mut self, block: &Located, lessons: &[Lesson]) -> Checked {
        for (name, Located { line, text }) in
            fields(block, &["also", "from", "lesson", "like", "said", "out-of-reach"])?
        {
            match name {
                "also" => self.message.wordings.push(text),
                "from" => self.message.program = text,
                "like" => self.like = Some(text),
                "said" => self.said = Some(text),
                "out-of-reach" => self.message.out_of_reach = Some(text),
                _ if lessons.iter().any(|lesson| lesson.id == text) => self.message.lesson = Some((text, 0)),
                _ => return Err(mistake(line, format!("there is no lesson `{}`", printable(&text)), "give its id")),
            }
        }
        Ok(())
    }

    fn finish(self) -> Checked<LogMessage> {
        let message = &self.message;
        if message.program.is_empty()
            || message.cause.is_empty()
            || self.script.is_some() == message.out_of_reach.is_some()
        {
            let cause = "a message needs a program, a cause, and either a run or a reason that there is none";
            return Err(mistake(self.line, cause, "add a `raft` block, or `out-of-reach:`"));
        }
        Ok(LogMessage { sighting: self.script.as_ref().map(|script| self.sight(script)).transpose()?, ..self.message })
    }

    /// The last moment of the run at which the line is given.
    fn sight(&self, block: &Located) -> Checked<Sighting> {
        let run = script::play(&block.text).map_err(|error| within(block, error))?;
        let (past, instead) = (run.past(), self.said.as_ref().or(self.like.as_ref()));
        let wordings = instead.map_or(&self.message.wordings[..], std::slice::from_ref);
        let patterns: Vec<_> = wordings.iter().map(|wording| Pattern::new(wording)).collect();
        let words_of = |id| {
            let kind = past.event(id).kind;
            if self.said.is_some() {
                return Some((Voice::Raftlens, explain::of_event(past, id)?.wording().to_string()));
            }
            let (node, line) = kind.crates_words()?;
            let voice = match kind {
                EventKind::CrateLog { .. } => Voice::Log,
                EventKind::Halted(..) => Voice::Panic,
                _ => Voice::Error,
            };
            Some((voice(node.0), line))
        };
        let fits = |line: &str| patterns.iter().any(|pattern| pattern.weight_in(&folded(line)).is_some());
        let last =
            (0..past.event_count()).rev().find_map(|id| Some((id, words_of(id).filter(|(_, line)| fits(line))?)));
        let (event, (voice, line)) = last.ok_or_else(|| {
            let cause = format!("this run never gives `{}`", printable(&wordings[0]));
            untrue(block.line, cause, "mend the run, or the wording")
        })?;
        let is_equivalent = instead.is_some() || !self.message.program.contains("raft-rs");
        Ok(Sighting { script: script::print_script(&run), cursor: run.cursor_after(event), voice, line, is_equivalent })
    }
}
