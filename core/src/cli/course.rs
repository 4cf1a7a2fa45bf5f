//! Lessons as files: finding them, compiling them together and writing them out.

use super::source::{Failure, Source};
use crate::lesson::{Catalogue, Lesson, Listing, compile, compile_glossary};
use std::path::{Path, PathBuf};
use std::{fs, io};

const GLOSSARY: &str = "glossary.md";

#[derive(Default)]
pub struct Course {
    pub lessons: Vec<Lesson>,
    pub catalogue: Catalogue,
}

impl Course {
    /// Compiles and checks lesson files, and folders of them in name order.
    pub fn load(paths: &[PathBuf]) -> Result<Self, Failure> {
        let mut course = Self::default();
        for path in paths {
            for file in if path.is_dir() { lessons_in(path)? } else { vec![path.clone()] } {
                course.add(&file)?;
            }
        }
        Ok(course)
    }

    fn add(&mut self, file: &Path) -> Result<(), Failure> {
        let glossary = file.with_file_name(GLOSSARY);
        self.catalogue.glossary.clear();
        if glossary.is_file() {
            let source = Source::read(&glossary)?;
            self.catalogue.glossary = compile_glossary(&source.text).map_err(|error| source.failure(&error))?;
        }
        let source = Source::read(file)?;
        let (lesson, messages) =
            compile(&id_of(file), &source.text, &self.catalogue.glossary).map_err(|error| source.failure(&error))?;
        if self.lessons.iter().any(|other| other.id == lesson.id) {
            return Err(Failure::BadInput(format!(
                "error: {} is the second lesson with its name\n  help: rename one of the two",
                source.name
            )));
        }
        let Lesson { id, title, part, belief, steps, .. } = lesson.clone();
        self.catalogue.lessons.push(Listing { title, group: part, text: belief, lesson: id, step: steps.len() });
        self.catalogue.messages.extend(messages);
        self.lessons.push(lesson);
        Ok(())
    }

    /// Writes `ID.json` for each lesson, and returns the paths.
    pub fn write_lessons(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::create_dir_all(folder)?;
        let write = |lesson: &Lesson| {
            let path = folder.join(format!("{}.json", lesson.id));
            fs::write(&path, serde_json::to_string(lesson)?).map(|()| path)
        };
        self.lessons.iter().map(write).collect()
    }
}

/// The file's name without its extension, or the number that orders it: `04-veto.md` is `veto`.
fn id_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok()).map_or(&*stem, |(_, name)| name).into()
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
