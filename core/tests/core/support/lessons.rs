use super::files::in_package;
use raftlens::Diagnostic;
use raftlens::cli::Course;
use raftlens::lesson::Lesson;
use raftlens::lesson::compiler::{Folder, compile};

pub const LESSON: &str = include_str!("../lessons/lesson.md");

/// As if it stood beside lesson.md.
pub fn compiled(text: &str) -> Result<Lesson, Diagnostic> {
    let folder = Folder { path: in_package("tests/core/lessons"), glossary: Vec::new() };
    compile("small", text, &folder).map(|it| it.lesson)
}

pub fn course() -> Course {
    Course::check(&[in_package("../lessons")]).unwrap()
}
