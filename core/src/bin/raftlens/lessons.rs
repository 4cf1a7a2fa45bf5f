//! `raftlens check` and `raftlens compile`.

use crate::output;
use raftlens::cli::{Course, Failure, progress, tell};
use raftlens::explain::words::counted;
use raftlens::lesson::{Lesson, handout};
use raftlens::model::printable;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
struct Lessons {
    /// Lesson files, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct CheckArguments {
    #[command(flatten)]
    lessons: Lessons,
    /// Also look for other ways to meet each goal, and hold the Done text's claims to them
    #[arg(long)]
    explore: bool,
    /// The units of work to spend on exploring each task
    #[arg(long, value_name = "WORK", default_value_t = 1_000_000, requires = "explore")]
    budget: u64,
}

#[derive(clap::Args)]
pub struct CompileArguments {
    #[command(flatten)]
    lessons: Lessons,
    /// The folder to write NAME.json into, or - to print each lesson on a line
    #[arg(short, long, value_name = "FOLDER", default_value = ".")]
    output: PathBuf,
    /// Write only the questions, with no answers, hints or solutions, as NAME.handout.json
    #[arg(long)]
    handout: bool,
}

pub fn check(arguments: &CheckArguments, out: &mut impl Write) -> Result<(), Failure> {
    let course = Course::check(&arguments.lessons.paths)?;
    let bar = arguments.explore.then(|| progress("Exploring", course.lessons.len() as u64));
    for (nth, lesson) in course.lessons.iter().enumerate() {
        let tasks = lesson.steps.iter().filter_map(|step| step.task.as_ref());
        let mut facts = vec![format!("{} steps", lesson.steps.len())];
        if let Some(bar) = &bar {
            bar.set_position(nth as u64);
            facts.push(counted(course.explore(nth, arguments.budget)? as u32, "way to a goal", "ways to its goals"));
            let unclaimed = tasks.filter(|task| task.claim.is_none()).count() as u32;
            facts.extend(
                (unclaimed > 0).then(|| counted(unclaimed, "Done text claims nothing", "Done texts claim nothing")),
            );
        }
        writeln!(out, "ok  {} ({})", printable(&lesson.id), facts.join(", "))?;
    }
    Ok(writeln!(out, "{}", counted(course.lessons.len() as u32, "lesson holds", "lessons hold"))?)
}

pub fn compile(arguments: &CompileArguments, out: &mut impl Write) -> Result<(), Failure> {
    let (course, folder) = (Course::compile(&arguments.lessons.paths)?, &arguments.output);
    if folder.extension().is_some_and(|extension| extension == "json") && !folder.exists() {
        tell("warning: --output names a folder, and each lesson's file in it is named after the lesson");
    }
    for lesson in &course.lessons {
        let (lesson, ending) =
            if arguments.handout { (&questions_of(lesson), "handout.json") } else { (lesson, "json") };
        let json = serde_json::to_string(lesson).map_err(std::io::Error::from)?;
        if output::is_dash(folder) {
            writeln!(out, "{json}")?;
        } else {
            let path = folder.join(format!("{}.{ending}", lesson.id));
            std::fs::create_dir_all(folder).map_err(|error| output::unwritable(folder, &error))?;
            output::write(&path, &json, &course.files)?;
            writeln!(out, "{}", printable(&path.to_string_lossy()))?;
        }
    }
    Ok(())
}

fn questions_of(lesson: &Lesson) -> Lesson {
    let (questions, left_out) = handout(lesson);
    for nth in left_out {
        tell(format!(
            "warning: step {} of {} is left out, because it would show the answer to an earlier step\n  help: begin it with a `raft setup` block that has a `cluster` line",
            nth + 1,
            printable(&lesson.id)
        ));
    }
    questions
}
