//! Lessons as files: finding them, and compiling them together.

use super::source::{Failure, Source};
use super::terminal::{progress, tell};
use crate::lesson::compiler::{Compiled, Folder, compile_glossary, compile_unfinished, explore, id_of};
use crate::lesson::{Block, Catalogue, Lesson, Listing};
use crate::messages::{self, LogMessage, MessageIndex, Passage};
use std::fs;
use std::path::{Path, PathBuf};

pub const GLOSSARY: &str = "glossary.md";
/// The folder, inside a folder of lessons, that has the files of log messages.
const MESSAGES: &str = "messages";

#[derive(Default)]
pub struct Course {
    pub lessons: Vec<Lesson>,
    pub catalogue: Catalogue,
    pub index: MessageIndex,
    /// Those of `lessons`, in the same order.
    pub files: Vec<PathBuf>,
    sources: Vec<(Source, Compiled)>,
}

impl Course {
    /// Compiles lesson files, and folders of them in name order. A `said` that no longer holds is a warning.
    pub fn compile(paths: &[PathBuf]) -> Result<Self, Failure> {
        let course = Self::read(paths)?;
        course.sources.iter().flat_map(|(source, compiled)| source.warnings(compiled.reworded.iter())).for_each(tell);
        Ok(course)
    }

    /// As [`Self::compile`], but every claim must hold. It also compiles each folder's log messages.
    pub fn check(paths: &[PathBuf]) -> Result<Self, Failure> {
        let mut course = Self::read(paths)?;
        if let Some(failure) = course.sources.iter().find_map(|(source, it)| Some(source.failure(it.reworded.first()?)))
        {
            return Err(failure);
        }
        for folder in paths.iter().map(|path| path.join(MESSAGES)).filter(|folder| folder.is_dir()) {
            for file in lessons_in(&folder).unwrap_or_default().iter().filter(|file| is_of_messages(file)) {
                let source = Source::read(file)?;
                messages::compile(&source.text, &course.lessons, &mut course.index.messages)
                    .map_err(|error| source.failure(&error))?;
            }
        }
        course.index_mentions();
        Ok(course)
    }

    fn read(paths: &[PathBuf]) -> Result<Self, Failure> {
        let mut course = Self::default();
        for path in paths {
            course.files.extend(if path.is_dir() { lessons_in(path)? } else { vec![path.clone()] });
        }
        let bar = progress("Checking", course.files.len() as u64);
        bar.wrap_iter(course.files.clone().iter()).try_for_each(|file| course.add(file))?;
        drop(bar);
        course.sources.iter().flat_map(|(source, compiled)| source.warnings(compiled.warnings.iter())).for_each(tell);
        Ok(course)
    }

    fn add(&mut self, file: &Path) -> Result<(), Failure> {
        let (source, compiled, folder) = read_lesson(file)?;
        compiled.check_is_finished().map_err(|error| source.failure(&error))?;
        if self.lessons.iter().any(|other| other.id == compiled.lesson.id) {
            return Err(Failure::BadInput(format!(
                "error: {} is the second lesson with its name\n  help: rename one of the two",
                source.name
            )));
        }
        self.list(&compiled.lesson);
        self.catalogue.glossary = folder.glossary;
        self.lessons.push(compiled.lesson.clone());
        self.sources.push((source, compiled));
        Ok(())
    }

    fn list(&mut self, lesson: &Lesson) {
        let Lesson { id, title, part, belief, steps, .. } = lesson.clone();
        self.catalogue.lessons.push(Listing {
            title,
            group: part,
            text: belief,
            lesson: id.clone(),
            steps: steps.len(),
            par: lesson.par(),
        });
        self.index.passages.extend(steps.iter().enumerate().map(|(nth, step)| Passage {
            lesson: id.clone(),
            step: nth,
            title: step.title.clone(),
            text: step.all_prose().map(Block::plain).collect::<Vec<_>>().join(" "),
        }));
    }

    /// A lesson's own `message` blocks, unless a file of messages explains the same words.
    fn index_mentions(&mut self) {
        for (_, Compiled { lesson, mentions, .. }) in &self.sources {
            for (nth, mention) in mentions.iter().cloned() {
                let message = LogMessage {
                    wordings: vec![mention.text],
                    program: mention.from,
                    cause: mention.cause,
                    lesson: Some((lesson.id.clone(), nth)),
                    ..LogMessage::default()
                };
                if !self.index.messages.iter().any(|other| other.clashes_with(&message)) {
                    self.index.messages.push(message);
                }
            }
        }
    }

    /// Holds the Done texts of the `nth` lesson to other ways of meeting their goals, and returns how many it found.
    pub fn explore(&self, nth: usize, budget: u64) -> Result<usize, Failure> {
        let (source, compiled) = &self.sources[nth];
        explore(compiled, budget).map_err(|error| source.failure(&error))
    }
}

/// Compiles one lesson, finished or not, with the glossary beside it.
pub fn read_lesson(file: &Path) -> Result<(Source, Compiled, Folder), Failure> {
    let mut folder = Folder { path: file.with_file_name(""), glossary: Vec::new() };
    let glossary = folder.path.join(GLOSSARY);
    if glossary.is_file() {
        let source = Source::read(&glossary)?;
        folder.glossary = compile_glossary(&source.text).map_err(|error| source.failure(&error))?;
    }
    let source = Source::read(file)?;
    let compiled = compile_unfinished(&id_of(file), &source.text, &folder).map_err(|error| source.failure(&error))?;
    Ok((source, compiled, folder))
}

/// Someone's own folder of that name may hold anything.
fn is_of_messages(file: &Path) -> bool {
    file.to_string_lossy().ends_with(".log.md")
}

fn lessons_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let unusable = |why: &dyn std::fmt::Display| {
        Failure::BadInput(format!("error: cannot find lessons in {}: {why}", folder.display()))
    };
    let is_lesson = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.ends_with(".md") && !name.starts_with('.') && name != GLOSSARY && name != "readme.md"
    };
    let listed = fs::read_dir(folder).map_err(|error| unusable(&error))?;
    let mut files: Vec<PathBuf> = listed.flatten().map(|entry| entry.path()).filter(is_lesson).collect();
    files.sort();
    if files.is_empty() { Err(unusable(&"it has no .md files")) } else { Ok(files) }
}
