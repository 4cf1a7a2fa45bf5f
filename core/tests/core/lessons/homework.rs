//! Setting a lesson, and marking what students hand in.

use crate::support::{Outcome, compiled, in_package, raftlens};
use raftlens::lesson::Lesson;
use raftlens::share::Moment;
use std::path::Path;

const HOMEWORK: &str = include_str!("homework.md");
const START: &str = "cluster 3 boot=empty; campaign 1; settle";

fn file() -> String {
    in_package("tests/core/lessons/homework.md").to_str().unwrap().into()
}

fn link(script: &str) -> String {
    format!("https://example.org/raftlens/{}", Moment::new(script.replace("; ", "\n"), 0).to_fragment())
}

fn mark(name: &str, text: &str, flags: &[&str]) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    let Outcome { status, out, err } = raftlens(&[&["mark", &file(), path.to_str().unwrap()], flags].concat(), "");
    assert_eq!(status, 0, "{err}");
    out + &err
}

#[test]
fn a_key_is_computed_and_several_answers_can_be_right() {
    let lesson = compiled(HOMEWORK).unwrap();
    let key = |nth: usize| lesson.steps[nth].answers.iter().map(|answer| answer.right).collect::<Vec<_>>();
    assert_eq!([key(0), key(2)], [[true, true, false]; 2]);
    assert!(lesson.steps[0].takes_several && lesson.steps[2].takes_several);
    let entries =
        compiled(&HOMEWORK.replace("Pick nodes", "Pick entries").replace("electable include ?", "n2 holds ?")).unwrap();
    let right: Vec<_> =
        entries.steps[0].answers.iter().filter(|answer| answer.right).map(|answer| &answer.text).collect();
    assert_eq!(right, ["Index 1, term 1", "Index 2, term 2"]);
    for (right, wrong, cause) in [
        ("par 2", "par 1", "the solution takes 2 moves, which is over the par"),
        ("include ?", "include 1", "this question has no key with a `?` in it"),
        ("electable include ?", "? is leader", "this key holds of no choice"),
    ] {
        assert_eq!(compiled(&HOMEWORK.replace(right, wrong)).unwrap_err().cause, cause);
    }
}

#[test]
fn a_handout_has_no_answer_and_no_step_that_would_show_one() {
    let Outcome { out, err, .. } = raftlens(&["compile", "--handout", &file(), "-o", "-"], "");
    assert!(["SECRET", "crash 3", r#""right":true"#].iter().all(|secret| !out.contains(secret)), "{out}");
    assert!(err.starts_with("warning: step 3 of homework is left out"), "{err}");
    assert_eq!(Lesson::from_json(&out).unwrap().steps.len(), 2);
}

#[test]
fn only_a_run_from_the_set_up_with_the_tasks_controls_passes() {
    let way = "crash 3; propose 1 x=1; settle";
    for (script, verdict) in [
        (format!("{START}; run 2; {way}"), r#""pass",2,2,"""#),
        (
            format!("{START}; run 1; run 5; crash 2; restart 2; {way}; restart 3; run 9")
                .replace("empty", "empty names=paper"),
            r#""pass",4,2,"""#,
        ),
        (format!("{START}; run 2; propose 1 x=1; settle"), "the run never meets the goal"),
        (format!("{START}; run 2; isolate 3; propose 1 x=1; settle"), "the task does not allow `isolate 3`"),
        (
            format!("{START}; run 2; break 1 commit-own-term; {way}"),
            "the task does not allow `break 1 commit-own-term`",
        ),
        (
            format!("{START}; run 2; {way}").replace("cluster 3", "cluster 3 seed=2"),
            "no link begins with this task's set-up",
        ),
        (format!("{START}; {way}; run 2"), "no link begins with this task's set-up"),
        ("crsh 1".into(), "a link cannot be opened"),
    ] {
        let out = mark("ada.txt", &format!("Here it is: <{}>.", link(&script)), &["--csv"]);
        assert!(
            out.lines().nth(1).is_some_and(|row| row.starts_with(r#""ada","Commit with"#) && row.contains(verdict)),
            "{script}\n{out}"
        );
    }
}

#[test]
fn a_class_list_is_read_as_people_save_it_and_names_stay_text() {
    let good = link(&format!("{START}; run 2; crash 3; propose 1 x=1; settle"));
    let list = format!(
        "\u{feff}Name,Link\r\n\"One, A\",\"{}\n{good}\"\r\n=1+1;{good}\r\n{good},\u{1b}[31mThree\r\nFour,\r\n,\r\n",
        &good[..50]
    );
    let csv = mark("class.csv", &list, &["--csv"]);
    let rows: Vec<_> = csv.lines().skip(1).map(|row| row.replace(r#""Commit with a node down","#, "")).collect();
    assert_eq!(
        rows[..3],
        [r#""One, A""#, r#""'=1+1""#, r#""\u{1b}[31mThree""#].map(|name| format!(r#"{name},"pass",2,2,"""#))
    );
    assert!(
        matches!(&rows[3..], [warning] if warning.starts_with("warning: row 5 of") && warning.ends_with("no link: Four"))
    );
    let table = mark("class.csv", &list, &[]);
    assert!(table.starts_with("student ") && table.contains("\n=1+1 ") && !table.contains('\u{1b}'), "{table}");
}
