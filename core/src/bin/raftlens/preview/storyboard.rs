//! The lesson as it was last compiled, with a picture of each step.

use raftlens::cli::{Failure, GLOSSARY, read_lesson};
use raftlens::lesson::Lesson;
use raftlens::picture::{self, Figure, Theme};
use raftlens::{explain, script};
use serde::Serialize;
use std::fs;
use std::path::PathBuf;

/// page.js describes the same shape.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Storyboard {
    #[serde(skip)]
    file: PathBuf,
    /// The bytes of the lesson and its glossary when they were last compiled.
    #[serde(skip)]
    seen: [Option<Vec<u8>>; 2],
    revision: u64,
    has_embed: bool,
    /// While there is one, the rest is from the last save that had none.
    error: Option<String>,
    notes: Vec<String>,
    lesson: Option<Lesson>,
    /// For each step, the end of its own commands, and the end of its outcome if it has one.
    pictures: Vec<Vec<Picture>>,
}

#[derive(Serialize)]
struct Picture {
    svg: String,
    sentence: String,
}

impl Storyboard {
    pub fn new(file: PathBuf, has_embed: bool) -> Self {
        Self { file, has_embed, ..Self::default() }
    }

    /// All of it as JSON, or `null` if the page has this revision. A page that has none gets a fresh compile.
    pub fn news_since(&mut self, known: Option<u64>) -> String {
        let now = [self.file.clone(), self.file.with_file_name(GLOSSARY)].map(|file| fs::read(file).ok());
        if now != self.seen || known.is_none() {
            (self.seen, self.revision) = (now, self.revision + 1);
            self.error = self.compile().err().map(|failure| failure.to_string());
        }
        serde_json::json!((known != Some(self.revision)).then_some(self)).to_string()
    }

    pub fn lesson(&self) -> String {
        serde_json::json!(self.lesson).to_string()
    }

    fn compile(&mut self) -> Result<(), Failure> {
        let (source, compiled, _) = read_lesson(&self.file)?;
        self.notes = source.warnings(compiled.warnings.iter().chain(&compiled.reworded));
        self.notes
            .extend(compiled.check_is_finished().err().map(|lack| format!("Before it is published, {}.", lack.cause)));
        self.pictures = (0..compiled.lesson.steps.len()).map(|nth| pictures_of(&compiled.lesson, nth)).collect();
        self.lesson = Some(compiled.lesson);
        Ok(())
    }
}

fn pictures_of(lesson: &Lesson, nth: usize) -> Vec<Picture> {
    let step = &lesson.steps[nth];
    let opening = lesson.script_before(nth) + &step.play;
    let outcome = (!step.outcome.is_empty()).then(|| format!("{opening}{}", step.outcome));
    let picture = |script: String| {
        let run = script::play(&script).ok()?;
        let sentence = explain::headline(&run)
            .map(|told| told.explanation.wording().named(run.settings().names).to_string())
            .unwrap_or_default();
        Some(Picture { svg: picture::standalone(&run, Figure::Lanes, Theme::Light), sentence })
    };
    [opening].into_iter().chain(outcome).filter_map(picture).collect()
}
