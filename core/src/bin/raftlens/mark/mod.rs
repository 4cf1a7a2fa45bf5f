//! `raftlens mark`: holds the links that students have handed in to a lesson's tasks.

mod students;

use raftlens::cli::{Course, Failure, progress};
use raftlens::lesson::{Grade, Lesson, Step, grade};
use raftlens::model::printable;
use raftlens::script::Player;
use raftlens::share::Moment;
use raftlens::timeline::Timeline;
use std::cmp::Reverse;
use std::io::Write;
use std::path::PathBuf;
use students::Student;
use unicode_width::UnicodeWidthStr;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print CSV, and not a table
    #[arg(long)]
    csv: bool,
    /// The lesson's Markdown
    lesson: PathBuf,
    /// A file of links for each student, or a .csv or .tsv file with a row for each: a name, and then links
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

type ResultRow = [String; 6];

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let course = Course::compile(std::slice::from_ref(&arguments.lesson))?;
    let lesson = match &course.lessons[..] {
        [only] if only.steps.iter().any(|step| step.task.is_some()) => only,
        _ => {
            return Err(Failure::BadInput(
                "error: there is no task to mark\n  help: name one lesson that has a `### Task`".into(),
            ));
        }
    };
    let students = arguments.files.iter().map(|file| students::read(file)).collect::<Result<Vec<_>, _>>()?;
    let students: Vec<_> = students.into_iter().flatten().collect();
    let mut rows = vec![["student", "task", "result", "moves", "par", "why"].map(String::from)];
    let bar = progress("Marking", students.len() as u64);
    rows.extend(bar.wrap_iter(students.iter()).flat_map(|student| rows_of(student, lesson)));
    bar.finish_and_clear();
    Ok(if arguments.csv { write_csv(&rows, out) } else { write_table(&rows, out) }?)
}

fn play(link: &str) -> Result<Timeline, String> {
    let script = Moment::from_fragment(link).map_err(|why| why.to_string())?.script;
    let mut player = Player::new(&script).map_err(|error| error.cause)?.forgiving_wording();
    player.play_on().and_then(|()| player.finish()).map_err(|error| error.cause)
}

/// Each task gets the best of the student's links.
fn rows_of(student: &Student, lesson: &Lesson) -> Vec<ResultRow> {
    let runs: Vec<_> = student.links.iter().map(|link| play(link)).collect();
    let merit = |grade: &Grade| match grade {
        Grade::OtherStart => (0, Reverse(0)),
        Grade::Forbidden(_) => (1, Reverse(0)),
        Grade::GoalNotMet => (2, Reverse(0)),
        Grade::Solved(moves) => (3, Reverse(*moves)),
    };
    let row = |(nth, step): (usize, &Step)| {
        let par = step.task.as_ref()?.par.map(|par| par.to_string()).unwrap_or_default();
        let best = runs.iter().flatten().filter_map(|run| grade(lesson, nth, run)).max_by_key(merit);
        let (result, moves, why) = match (best, runs.iter().find_map(|run| run.as_ref().err())) {
            (Some(Grade::Solved(moves)), _) => ("pass", moves.to_string(), String::new()),
            (Some(Grade::GoalNotMet), _) => ("fail", String::new(), "the run never meets the goal".into()),
            (Some(Grade::Forbidden(action)), _) => {
                ("fail", String::new(), format!("the task does not allow `{action}`"))
            }
            (_, Some(why)) => ("missing", String::new(), format!("a link cannot be opened: {why}")),
            (Some(Grade::OtherStart), None) => {
                ("missing", String::new(), "no link begins with this task's set-up".into())
            }
            (None, None) => ("missing", String::new(), "there is no link".into()),
        };
        Some([student.name.clone(), step.title.clone(), result.into(), moves, par, why])
    };
    lesson.steps.iter().enumerate().filter_map(row).collect()
}

fn write_table(rows: &[ResultRow], out: &mut impl Write) -> std::io::Result<()> {
    let rows: Vec<ResultRow> = rows.iter().map(|row| row.each_ref().map(|cell| printable(cell))).collect();
    let widths: Vec<usize> =
        (0..6).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();
    for row in &rows {
        let line: String =
            row.iter().zip(&widths).map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width())).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn write_csv(rows: &[ResultRow], out: &mut impl Write) -> std::io::Result<()> {
    // A spreadsheet would run such a cell as a formula. Some split cells at semicolons, unless they are quoted.
    let as_text =
        |cell: &String| format!("{}{}", if cell.starts_with(['=', '+', '-', '@']) { "'" } else { "" }, printable(cell));
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
    rows.iter().try_for_each(|row| writer.write_record(row.iter().map(as_text)))?;
    writer.flush()
}
