//! Holds today's build to what version 0.1.0 did. Nothing in `tests/released` is ever rewritten.

use crate::program::{Outcome, raftlens};
use crate::support::{in_package, listing};
use raftlens::script;
use serde_json::Value;
use similar::TextDiff;
use std::fs;
use std::path::PathBuf;

fn scripts_in(folder: &str) -> Vec<PathBuf> {
    let files = listing(&in_package("tests/released").join(folder));
    files.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "raft")).collect()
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

#[test]
fn released_scripts_reach_the_same_state_in_the_same_steps_for_no_more_work() {
    let paths = [scripts_in("scenarios"), scripts_in("random")].concat();
    assert_eq!(paths.len(), 28 + 300);
    for path in paths {
        let (name, text) = (path.display(), fs::read_to_string(&path).unwrap());
        let run = script::play(&text).unwrap_or_else(|error| panic!("{name}: {error}"));
        let then: Value = serde_json::from_str(recorded(&text, "state")).unwrap();
        let now: Value = serde_json::from_str(&raftlens::state::to_json(&run)).unwrap();
        assert_eq!(released_fields(&now, &then), then, "{name}");
        assert_eq!(run.end().to_string(), recorded(&text, "steps"), "{name}");
        assert!(run.world().work() <= recorded(&text, "work").parse().unwrap(), "{name}");
    }
}

#[test]
fn released_scenarios_tell_the_same_story_but_for_the_reviewed_changes() {
    let paths = scripts_in("scenarios");
    assert_eq!(paths.len(), 28);
    let mut changes = String::new();
    for path in paths {
        let then = fs::read_to_string(path.with_extension("story.txt")).unwrap();
        let now = raftlens(&["run", path.to_str().unwrap()], "").out;
        let name = path.file_stem().unwrap().to_string_lossy();
        changes += &TextDiff::from_lines(&then, &now).unified_diff().context_radius(0).header(&name, &name).to_string();
    }
    insta::assert_snapshot!(changes);
}

#[test]
fn released_lessons_still_hold() {
    let folder = in_package("tests/released/lessons");
    let Outcome { status, out, err } = raftlens(&["check", folder.to_str().unwrap()], "");
    assert_eq!((status, err.as_str(), out.lines().last()), (0, "", Some("18 lessons hold")));
}
