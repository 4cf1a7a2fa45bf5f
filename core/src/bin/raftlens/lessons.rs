//! `raftlens check` and `raftlens compile`.

use raftlens::cli::Course;
use raftlens::cli::Failure;
use raftlens::model::printable;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct CheckArguments {
    /// Lesson files, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct CompileArguments {
    #[command(flatten)]
    lessons: CheckArguments,
    /// The folder to write NAME.json into
    #[arg(short, long, value_name = "FOLDER", default_value = ".")]
    output: PathBuf,
}

pub fn check(arguments: &CheckArguments, out: &mut impl Write) -> Result<(), Failure> {
    let course = Course::load(&arguments.paths)?;
    for lesson in &course.lessons {
        writeln!(out, "ok  {} ({} steps)", printable(&lesson.id), lesson.steps.len())?;
    }
    let count = course.lessons.len() as u32;
    Ok(writeln!(out, "{}", raftlens::explain::words::counted(count, "lesson holds", "lessons hold"))?)
}

pub fn compile(arguments: &CompileArguments, out: &mut impl Write) -> Result<(), Failure> {
    for path in Course::load(&arguments.lessons.paths)?.write_lessons(&arguments.output)? {
        writeln!(out, "{}", printable(&path.to_string_lossy()))?;
    }
    Ok(())
}
