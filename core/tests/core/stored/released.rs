//! Holds today's build to what each release stored. `tests/released` has a folder for each, named after its commit.
//! Nothing there is ever recorded again.

use crate::support::{course, in_package, listing, raftlens};
use raftlens::cli::Course;
use raftlens::lesson::{Challenge, Lesson, VERSION};
use raftlens::script;
use raftlens::share::Moment;
use raftlens::timeline::Timeline;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// The files of one kind, from every release.
fn released(folder: &str, extension: &str) -> Vec<PathBuf> {
    let of_release = |release: PathBuf| {
        let mut files = listing(&release.join(folder));
        files.retain(|path| path.extension().is_some_and(|it| it == extension) && !path.ends_with("glossary.md"));
        assert!(!files.is_empty(), "{} has no {folder}", release.display());
        files
    };
    listing(&in_package("tests/released")).into_iter().flat_map(of_release).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// The rest of the script's line that begins `#= NAME`.
fn recorded<'a>(script: &'a str, name: &str) -> &'a str {
    script.lines().find_map(|line| line.strip_prefix(&format!("#= {name} "))).unwrap()
}

/// `now` without the fields that `then` lacks. A store's keys are data, so a new one there counts.
fn released_fields(now: &Value, then: &Value) -> Value {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            let kept = now.iter().filter_map(|(name, value)| {
                let old = then.get(name)?;
                Some((name.clone(), if name == "values" { value.clone() } else { released_fields(value, old) }))
            });
            Value::Object(kept.collect())
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).map(|(now, then)| released_fields(now, then)).collect()
        }
        _ => now.clone(),
    }
}

#[track_caller]
fn assert_state(run: &Timeline, then: &str, path: &Path) {
    let then: Value = serde_json::from_str(then).unwrap();
    let now: Value = serde_json::from_str(&raftlens::state::to_json(run)).unwrap();
    assert_eq!(released_fields(&now, &then), then, "{}", path.display());
}

#[test]
fn scripts_reach_the_same_state_in_the_same_steps() {
    for path in released("runs", "raft") {
        let text = read(&path);
        let run = script::play(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_state(&run, recorded(&text, "state"), &path);
        assert_eq!(run.end().to_string(), recorded(&text, "steps"), "{}", path.display());
    }
}

#[test]
fn links_open_to_the_same_state() {
    for path in released("links", "txt") {
        let moment = Moment::from_fragment(read(&path).trim()).unwrap();
        let mut run = script::play(&moment.script).unwrap();
        run.seek(moment.cursor);
        assert_state(&run, &read(&path.with_extension("json")), &path);
        assert_eq!(moment.twin.map(|twin| twin.change), path.ends_with("twin.txt").then(|| "mend".into()));
    }
}

#[test]
fn lesson_files_compile() {
    for path in released("lessons", "md") {
        let outcome = raftlens(&["compile", path.to_str().unwrap(), "--output", "-"], "");
        assert_eq!(outcome.status, 0, "{}", outcome.err);
        assert_eq!(Lesson::from_json(&outcome.out).unwrap().version, VERSION);
    }
}

#[test]
fn compiled_lessons_open_as_their_files_compile_today() {
    let files = released("lessons", "md");
    let today: Vec<Lesson> = files.chunks(1).flat_map(|file| Course::compile(file).unwrap().lessons).collect();
    let stored = released("compiled", "json").into_iter().map(|path| Lesson::from_json(&read(&path)).unwrap());
    let pairs: Vec<_> = stored.filter_map(|old| Some((today.iter().find(|new| new.id == old.id)?, old))).collect();
    assert_eq!(pairs.len(), 3);
    for (new, old) in pairs {
        let words = |lesson: &Lesson| -> Vec<String> {
            lesson.steps.iter().flat_map(|step| step.all_prose()).map(|block| block.plain()).collect()
        };
        assert_eq!(words(new), words(&old), "{}", old.id);
        // Version 1 kept less of the styles.
        // No release kept a term's anchor.
        let without_anchors = serde_json::to_string(new).unwrap().replace(r#""anchor":"#, r#""unknown":"#);
        assert!(Lesson::from_json(&without_anchors).unwrap() == old || old.id == "two-lost-disks", "{}", old.id);
    }
}

#[test]
fn every_task_of_a_compiled_lesson_can_still_be_solved() {
    for path in released("compiled", "json") {
        let lesson = Lesson::from_json(&read(&path)).unwrap();
        for (nth, step) in lesson.steps.iter().enumerate() {
            let run = script::play(&(lesson.script_before(nth) + &step.play + &step.outcome)).unwrap();
            let is_met = Challenge::of(&lesson, nth).map(|challenge| challenge.is_met(&run));
            assert_eq!(is_met, step.task.as_ref().map(|_| true), "step {nth} of {}", path.display());
        }
    }
}

/// Addresses and progress name a lesson.
#[test]
fn every_lesson_keeps_its_name() {
    let course = course();
    for name in read(&in_package("tests/released/54390b1/lesson-names.txt")).lines() {
        assert!(course.lessons.iter().any(|lesson| lesson.id == name), "{name}");
    }
}
