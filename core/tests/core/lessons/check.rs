use crate::support::{LESSON, Outcome, compiled, in_package, raftlens};
use raftlens::lesson::{Block, Lesson};
use raftlens::model::Control;
use std::path::Path;

/// With `right` replaced by `wrong`, the check must blame the line that reads `blamed`.
#[track_caller]
fn assert_fails(name: &str, (right, wrong): (&str, &str), blamed: &str, cause: &str) {
    let (text, path) = (LESSON.replacen(right, wrong, 1), Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    std::fs::write(&path, &text).unwrap();
    let line = 1 + text.lines().position(|line| line == blamed).unwrap();
    let Outcome { status, err, .. } = raftlens(&["check", path.to_str().unwrap()], "");
    assert_eq!((status, err.lines().next()), (1, Some(format!("error: {cause}").as_str())));
    assert!(err.contains(&format!("{name}: line {line},")), "{err}");
}

#[test]
fn a_true_lesson_passes() {
    let Outcome { status, out, .. } =
        raftlens(&["check", in_package("tests/core/lessons/lesson.md").to_str().unwrap()], "");
    assert_eq!((status, out.as_str()), (0, "ok  lesson (2 steps)\n1 lesson holds\n"));
}

#[test]
fn a_false_claim_fails() {
    assert_fails("claim.md", ("leaders = 1", "leaders = 2"), "expect leaders = 2", "this does not hold: leaders is 1");
}

#[test]
fn a_goal_already_met_fails() {
    let cause = "this goal is already met when the task begins";
    assert_fails("goal.md", ("y=2 is committed", "n1 is leader"), "expect n1 is leader", cause);
}

#[test]
fn a_wrong_solution_fails() {
    let cause = "the solution does not meet this goal: y=2 is uncommitted";
    assert_fails("solution.md", ("run 3", "drop"), "expect y=2 is committed", cause);
}

#[test]
fn a_right_answer_that_the_run_contradicts_fails() {
    let cause = "the run contradicts the right answer: x=1 is uncommitted";
    assert_fails("answer.md", ("reveal\nsettle", "reveal\ndrop"), "expect x=1 is committed", cause);
}

#[test]
fn a_missing_highlight_fails() {
    let cause = "there is no `n9` to show at this step";
    assert_fails("highlight.md", ("n2, x=1", "n9, x=1"), "highlight: n9, x=1, append", cause);
}

#[test]
fn a_compiled_lesson_reads_back_unless_it_is_newer() {
    let lesson = compiled(LESSON).unwrap();
    let json = serde_json::to_string(&lesson).unwrap();
    assert_eq!(Lesson::from_json(&json), Ok(lesson));
    assert!(Lesson::from_json(&json.replace("\"version\":3", "\"version\":9")).unwrap_err().contains("version 9"));
}

#[test]
fn a_control_character_is_named_where_it_stands() {
    let error = compiled(&LESSON.replace("# A small", "# \u{1b}[1mA small")).unwrap_err();
    assert_eq!((error.line, error.column), (5, 3));
    assert_eq!(error.cause, "a lesson cannot hold the control character `\\u{1b}`");
}

#[test]
fn a_twin_is_played_and_held_to_its_claims() {
    let with = |block: &str| format!("```twin\n{block}\n```\n\n```show");
    let text = LESSON.replacen("```show", &with("pre-vote=on\nexpect count campaigns = 2"), 1);
    let lesson = compiled(&text).unwrap();
    assert_eq!(lesson.steps[0].twin.as_deref(), Some("pre-vote=on"));
    let false_claim = with("pre-vote=on\nexpect count campaigns = 1");
    assert_fails(
        "twin.md",
        ("```show", &false_claim),
        "expect count campaigns = 1",
        "this does not hold: count campaigns is 2",
    );
    for (block, cause) in [("mend all", "`all`"), ("mend\ncrash 1", "own commands")] {
        let error = compiled(&LESSON.replacen("```show", &with(block), 1)).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn code_is_read_from_its_file_to_the_end_of_the_item() {
    let with = |fields: &str| compiled(&LESSON.replacen("```show", &format!("```code\n{fields}\n```\n\n```show"), 1));
    let host = "file: ../../../host/src/log.rs";
    let excerpt = |fields: &str| match with(&format!("{host}\n{fields}")).unwrap().steps[0].prose.pop() {
        Some(Block::Code(code)) => code,
        other => panic!("{other:?}"),
    };
    let whole = excerpt("from: fn last_index(");
    assert_eq!(
        whole.code,
        "pub fn last_index(&self) -> u64 {\n    self.entries.last().map_or(self.snapshot_index(), |last| last.index)\n}"
    );
    assert!(whole.source.starts_with("host/src/log.rs:"), "{}", whole.source);
    assert_eq!(excerpt("from: Here an uncommitted\nto: extend_from_slice").code.lines().count(), 3);
    for (fields, cause) in [
        (format!("{host}\nfrom: fn renamed("), "has no `fn renamed(`"),
        (format!("{host}\nfrom: use crate\nto: fn position_of"), "limit of 40 lines"),
        (host.into(), "needs `file` and `from`"),
        ("file: gone.rs\nfrom: a".into(), "cannot read gone.rs"),
        ("file: ../../../Cargo.toml\nfrom: a".into(), "only Rust source"),
    ] {
        let error = with(&fields).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_step_has_its_own_controls_and_hides_what_the_lesson_does_unless_it_says() {
    let text = LESSON.replacen("---\n\n#", "hide: terms, menus\n---\n\n#", 1);
    let lesson = compiled(&text.replacen("```show", "```show\nhide:\ncontrols: crash", 1)).unwrap();
    assert_eq!([&lesson.steps[0].hide[..], &lesson.steps[1].hide], [&[][..], &["terms", "menus"]]);
    let allowed = |control| lesson.steps.iter().map(|step| step.allows(&lesson, control)).collect::<Vec<_>>();
    assert_eq!([allowed(Control::Crash), allowed(Control::Write)], [[true, false], [false, true]]);
    let error = compiled(&LESSON.replacen("### Task", "```show\ncontrols: crash\n```\n\n### Task", 1)).unwrap_err();
    assert_eq!(error.cause, "the reader has no control for this command");
}

#[test]
fn a_link_to_a_lesson_must_lead_to_one() {
    let linking = |to: &str| compiled(&LESSON.replacen("n1 leads.", &format!("[Next]({to})"), 1));
    let Block::Paragraph(first) = &linking("lesson.md").unwrap().steps[0].prose[0] else { panic!() };
    assert_eq!((&*first[0].style, &*first[0].target), ("lesson", "lesson"));
    assert_eq!(linking("other.md").unwrap_err().cause, "this link leads nowhere that a reader can go");
}
