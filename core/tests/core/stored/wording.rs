//! A `said` that a later release has made false stops a check, and nothing else.

use crate::support::{LESSON, Outcome, failure, raftlens};
use raftlens::lesson::{Challenge, Lesson};
use raftlens::script::play;
use std::path::Path;

const OLD: &str = r#"said "n1 is victorious in term 2""#;

fn on_lesson(command: &[&str], name: &str, text: &str) -> Outcome {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("reworded-{name}.md"));
    std::fs::write(&path, text).unwrap();
    raftlens(&[command, &[path.to_str().unwrap()]].concat(), "")
}

#[test]
fn run_fails_the_line_and_shows_the_nearest_sentence() {
    let script = "campaign 1\nsettle\nexpect said \"n1 is easily elected in term 2\"\n";
    let Outcome { status, err, .. } = raftlens(&["run", "-"], script);
    assert!(status == 1 && err.contains("line 3,") && err.contains("the nearest is “n1 is elected in term 2"), "{err}");
    let cause = failure("campaign 1; settle; expect not said \"is elected\"").cause;
    assert!(cause.contains("the run says “n1 is elected in term 2"), "{cause}");
}

#[test]
fn the_other_commands_warn_and_go_on_unless_more_than_the_wording_is_false() {
    for command in ["link", "render"] {
        let Outcome { status, out, err } = raftlens(&[command, "-"], &format!("campaign 1\nsettle\nexpect {OLD}"));
        assert!(status == 0 && !out.is_empty() && err.starts_with("warning: "), "{err}");
        assert_eq!(raftlens(&[command, "-"], &format!("campaign 1\nsettle\nexpect {OLD} and n2 is leader")).status, 1);
    }
}

#[test]
fn a_lesson_compiles_with_a_warning_whichever_claim_has_the_old_wording() {
    let claims: Vec<usize> = LESSON.match_indices("\nexpect ").map(|(at, found)| at + found.len()).collect();
    let mut failed_checks = 0;
    for (at, added) in claims.iter().flat_map(|&at| [(at, format!("{OLD} and ")), (at, format!("not {OLD} or "))]) {
        let text = [&LESSON[..at], &added, &LESSON[at..]].concat();
        let (compiled, checked) =
            (on_lesson(&["compile", "-o", "-"], "any", &text), on_lesson(&["check"], "any", &text));
        assert_eq!((compiled.status, compiled.err.starts_with("warning: ")), (0, checked.status == 1), "{text}");
        failed_checks += checked.status;
    }
    assert!(failed_checks as usize >= claims.len(), "{failed_checks}");
}

#[test]
fn a_task_whose_goal_has_the_old_wording_is_met_by_its_solution_and_not_before() {
    let text = LESSON.replace("goal\nexpect ", &format!("goal\nexpect {OLD} and "));
    let lesson = Lesson::from_json(&on_lesson(&["compile", "-o", "-"], "goal", &text).out).unwrap();
    let (challenge, start) = (Challenge::of(&lesson, 1).unwrap(), lesson.script_before(1) + &lesson.steps[1].play);
    assert!(challenge.is_reworded && !challenge.is_met(&play(&start).unwrap()));
    assert!(challenge.is_met(&play(&(start + &lesson.steps[1].outcome)).unwrap()));
}

#[test]
fn our_own_goals_do_not_depend_on_wording() {
    for lesson in crate::support::course().lessons {
        for task in lesson.steps.iter().filter_map(|step| step.task.as_ref()) {
            assert!(!raftlens::script::parse_claim(&task.goal).unwrap().quotes_wording(), "{}", task.goal);
        }
    }
}
