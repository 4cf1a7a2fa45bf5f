//! The compiled form of a lesson. docs/formats.md describes it.

use crate::migrations;
use crate::model::{Control, Keyword};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;
use std::ops::Not;
use strum::IntoStaticStr;

/// Of the compiled form. A change to these types needs a new version, and a step in `crate::migrations`.
pub const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub version: u32,
    pub id: String,
    pub title: String,
    pub part: String,
    /// The mistaken belief that the lesson corrects.
    pub belief: String,
    /// The words of the [`Control`]s to show.
    pub controls: Vec<String>,
    pub steps: Vec<Step>,
    /// Whether its answers, hints and solutions have been taken out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_handout: bool,
    /// The seed, if it is a question of a drill.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<u32>,
}

/// Scripts here hold commands only: their `expect` lines were checked when it was compiled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub title: String,
    pub prose: Prose,
    /// Whether it begins a new run, rather than going on from the step before.
    pub fresh: bool,
    /// Played at once, before the reader sees the step.
    pub setup: String,
    /// Animated.
    pub play: String,
    /// [`Pointer`]s to what the step speaks of, and to what the inspector should open on.
    pub highlight: Vec<String>,
    pub select: Option<String>,
    /// The names of tabs to bring forward.
    pub tabs: Vec<String>,
    /// A prediction's choices; empty if the step asks for none.
    pub answers: Vec<Answer>,
    pub task: Option<Task>,
    /// Shows a prediction's truth, or solves a task.
    pub outcome: String,
    /// What sets apart the twin that is shown beside this step, if one is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twin: Option<String>,
    /// In place of the lesson's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controls: Option<Vec<String>>,
    /// The words of the [`Detail`]s to leave out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hide: Vec<String>,
    /// Whether the reader may choose several answers.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub takes_several: bool,
    /// Shown after any answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reply: Prose,
    /// Folded away, for those who build on raft-rs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub for_builders: Prose,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    pub right: bool,
    pub reply: Prose,
    /// A [`Pointer`] to the node or the entry that stands for this answer on the stage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
    /// A whole script, which shows why the answer is right or wrong.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub brief: Prose,
    /// An `expect` line.
    pub goal: String,
    pub hints: Vec<Prose>,
    pub done: Prose,
    /// An `expect` line that says what `done` takes for granted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<String>,
    /// The moves in which it can be done. A task with a par is a puzzle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub par: Option<u32>,
}

pub type Prose = Vec<Block>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Block {
    Paragraph(Vec<Span>),
    Code(Code),
    /// Numbered if it has a start.
    List {
        start: Option<u64>,
        items: Vec<Prose>,
    },
    Quote(Prose),
    Table(Table),
    Heading(Vec<Span>),
    /// A chart of the time without a leader, with the settings of each curve.
    Timeouts(Vec<String>),
    Rule,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub head: Vec<Vec<Span>>,
    pub align: Vec<Align>,
    pub rows: Vec<Vec<Vec<Span>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Code {
    pub code: String,
    /// The file and the line that it was taken from; empty if the lesson itself has it.
    pub source: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// `text`, `code`, `strong`, `em`, `link`, `term`, `lesson` or `break`.
    pub style: String,
    pub text: String,
    /// A link's address, a glossary term's definition, or a lesson's id.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub target: String,
    /// A glossary term's [`Listing::anchor`].
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub anchor: String,
    /// Any of `code`, `strong` and `em` that apply besides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
}

/// A row of one of the course's lists: a lesson or a glossary term.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub title: String,
    /// A lesson's part of the course.
    pub group: String,
    /// A lesson's belief, or a term's definition.
    pub text: String,
    pub lesson: String,
    pub steps: usize,
    /// Only a puzzle has one.
    pub par: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub lessons: Vec<Listing>,
    pub glossary: Vec<Listing>,
}

impl Listing {
    /// Its title as a part of an address: lower case, with hyphens for spaces.
    pub fn anchor(&self) -> String {
        self.title.trim().to_lowercase().replace(' ', "-")
    }
}

impl Span {
    pub fn plain(spans: &[Self]) -> String {
        spans.iter().map(|span| span.text.as_str()).collect()
    }
}

impl Block {
    pub fn paragraph(text: String) -> Self {
        Self::Paragraph(vec![Span { style: "text".into(), text, ..Span::default() }])
    }

    /// Its words, without their styles.
    pub fn plain(&self) -> String {
        let parts: Vec<String> = match self {
            Self::Paragraph(spans) | Self::Heading(spans) => vec![Span::plain(spans)],
            Self::List { items, .. } => items.iter().flatten().map(Self::plain).collect(),
            Self::Quote(quote) => quote.iter().map(Self::plain).collect(),
            Self::Table(table) => {
                table.head.iter().chain(table.rows.iter().flatten()).map(|cell| Span::plain(cell)).collect()
            }
            Self::Code(_) | Self::Timeouts(_) | Self::Rule => Vec::new(),
        };
        parts.join(" ")
    }
}

impl Step {
    pub fn allows(&self, lesson: &Lesson, control: Control) -> bool {
        self.controls.as_ref().unwrap_or(&lesson.controls).iter().any(|shown| shown == control.word())
    }

    pub fn is_question(&self) -> bool {
        !self.answers.is_empty() || self.task.is_some()
    }

    /// Whether these are the places of all the right answers, and of no others.
    pub fn is_answered_by(&self, chosen: &BTreeSet<usize>) -> bool {
        self.answers.iter().enumerate().all(|(nth, answer)| answer.right == chosen.contains(&nth))
    }

    pub fn all_prose(&self) -> impl Iterator<Item = &Block> {
        let replies = self.answers.iter().map(|answer| &answer.reply);
        let of_task = self.task.iter().flat_map(|task| [&task.brief, &task.done].into_iter().chain(&task.hints));
        self.prose.iter().chain(replies.chain(of_task).chain([&self.reply, &self.for_builders]).flatten())
    }
}

impl Lesson {
    pub fn from_json(json: &str) -> Result<Self, String> {
        const NO_LESSON: &str = "it is not a lesson made by `raftlens compile`";
        let mut json: Value = serde_json::from_str(json).map_err(|_| NO_LESSON)?;
        let version = json["version"].as_u64().ok_or(NO_LESSON)?;
        if version > VERSION.into() {
            return Err(format!(
                "it has format version {version}, and this raftlens reads only up to version {VERSION}"
            ));
        }
        migrations::lesson(&mut json, version);
        let lesson = serde_json::from_value::<Self>(json).ok().filter(|lesson| !lesson.steps.is_empty());
        Ok(Self { version: VERSION, ..lesson.ok_or(NO_LESSON)? })
    }

    /// Whether it has code, a table or a chart, which need more room than words do.
    pub fn is_wide(&self) -> bool {
        self.steps
            .iter()
            .flat_map(Step::all_prose)
            .any(|block| matches!(block, Block::Code(_) | Block::Table(_) | Block::Timeouts(_)))
    }

    /// A puzzle is a lesson that has only one step, and a par.
    pub fn par(&self) -> Option<u32> {
        let [only] = &self.steps[..] else { return None };
        only.task.as_ref()?.par
    }

    /// The script that leads to the moment at which step `nth` opens.
    pub fn script_before(&self, nth: usize) -> String {
        let start = self.steps[..=nth].iter().rposition(|step| step.fresh).unwrap_or(0);
        let earlier = self.steps[start..nth].iter().flat_map(|step| [&*step.setup, &step.play, &step.outcome]);
        earlier.chain([&*self.steps[nth].setup]).collect()
    }
}
