//! Other ways through a task, and the moment at which there is none left.

use crate::support::{LESSON, Outcome, compiled, course, in_package, raftlens};
use raftlens::cli::Course;
use raftlens::lesson::Challenge;
use raftlens::lesson::compiler::Explorer;
use raftlens::script::{ClaimContext, Means, parse_claim, play, play_more, print_script};
use std::path::Path;

#[test]
fn every_done_text_of_the_course_states_claims_that_hold_of_other_ways() {
    let folder = in_package("../lessons");
    let Outcome { status, out, err } =
        raftlens(&["check", "--explore", "--budget", "100000", folder.to_str().unwrap()], "");
    assert_eq!((status, err.as_str()), (0, ""));
    assert!(out.ends_with(" lessons hold\n") && !out.contains("nothing"), "{out}");
}

#[test]
fn exploring_finds_a_way_that_belies_a_done_text_which_plain_check_accepts() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("explored.md");
    let check = |claim: &str, flags: &[&str]| {
        let text = LESSON
            .replace("y=2", "x=2")
            .replace("It is committed.", &format!("So.\n\n```raft claim\nexpect {claim}\n```"));
        std::fs::write(&path, text).unwrap();
        raftlens(&[&["check", path.to_str().unwrap()], flags].concat(), "")
    };
    assert_eq!(check("x=2 holders = 1,2,3", &[]).status, 0);
    let Outcome { status, err, .. } = check("x=2 holders = 1,2,3", &["--explore"]);
    assert!(
        status == 1
            && err.starts_with("error: another way meets the goal, and this does not hold of it: x=2 holders is"),
        "{err}"
    );
    assert!(err.contains("The way: ") && err.contains("line 62,"), "{err}");

    let Outcome { status, out, .. } = check("x=1 is committed", &["--explore", "--budget", "50000"]);
    assert!(status == 0 && out.contains("ways to its goals)"), "{out}");
    let err = check("n2 is leader", &[]).err;
    assert!(err.starts_with("error: the solution contradicts the Done text"), "{err}");
}

#[test]
fn exploring_finds_that_the_released_removal_task_accepts_a_demotion() {
    let course = Course::compile(&[in_package("tests/released/09a2bb6/lessons/13-vanished-conf-change.md")]).unwrap();
    let mut explorer = Explorer::new(&course.lessons[0], 4, 1_000_000).unwrap();
    let demoted = parse_claim("n2 learners = 3").unwrap();
    assert!(std::iter::from_fn(|| explorer.next_route()).any(|(_, run)| demoted.holds(&ClaimContext::of(&run))));
}

#[test]
fn a_dead_end_is_named_only_where_it_is_proved() {
    let why = |commands: &str, claim: &str, can_undo_raft: bool| {
        let run = play(&format!("campaign 1; settle; {commands}").replace("; ", "\n")).unwrap();
        parse_claim(claim).unwrap().dead_end(&ClaimContext::of(&run), Means { can_write: false, can_undo_raft })
    };
    let (written, cut_off) = ("propose 1 x=1; settle", "isolate 1; propose 1 x=1; settle; campaign 2; settle");
    for (commands, claim, reason) in [
        (written, "x=1 is overwritten", "x=1 is committed, and a commit is final."),
        (written, "x=1 holders = 1", "x=1 is committed, so it stays on n2 and n3."),
        (written, "not n2 holds x=1", "x=1 is committed, so it stays on n2."),
        (written, "n1 commit = 2", "n1 has already committed index 3, and a commit is final."),
        (written, "operation 1 is failed", "Request 1 has already been answered."),
        ("propose 1 x=1; deliver", "x=1 is overwritten", "x=1 can no longer be overwritten."),
        (cut_off, "x=1 is committed", "x=1 can no longer be committed."),
        (cut_off, "n2 is leader and n2 term < 3", "n2 is already in term 3, and a term never goes down."),
        (&format!("{cut_off}; heal; run 9"), "n3 holds x=1", "x=1 is in no log, and nothing can bring it back."),
        (
            &format!("{written}; propose 1 x=2; settle"),
            "reads include 1",
            "No store has the value 1, and nothing can write it now.",
        ),
    ] {
        assert_eq!(
            why(commands, claim, false).map(|why| raftlens::explain::dead_end(&why).to_string()).as_deref(),
            Some(reason),
            "{claim}"
        );
    }
    for (commands, claim, can_undo_raft) in [
        (written, "x=1 is overwritten or n2 is leader", false),
        (written, "x=1 holders = 1", true),
        (written, "n1 commit = 4", false),
        (written, "x=2 is committed", false),
        (cut_off, "x=1 is overwritten", false),
        ("propose 1 x=1; deliver", "x=1 is overwritten", true),
    ] {
        assert_eq!(why(commands, claim, can_undo_raft), None, "{claim}");
    }
}

#[test]
fn no_way_to_a_goal_of_the_course_passes_through_a_dead_end() {
    let course = course();
    let mut moments = 0;
    for lesson in &course.lessons {
        for mut explorer in (0..lesson.steps.len()).filter_map(|nth| Explorer::new(lesson, nth, 40_000)) {
            assert_eq!(explorer.challenge.solution_works_from(&explorer.start), Some(true), "{}", lesson.id);
            while let Some((_, mut run)) = explorer.next_route() {
                for cursor in explorer.start.end()..run.end() {
                    run.seek(cursor);
                    assert_eq!(explorer.challenge.dead_end(&run), None, "at {cursor} of\n{}", print_script(&run));
                    moments += 1;
                }
            }
        }
    }
    assert!(moments > 4_000, "{moments}");
}

#[test]
fn the_last_chance_is_the_latest_moment_from_which_the_solution_works() {
    let text = LESSON.replace("y=2 is committed", "y=2 is committed and n1 term = 2");
    let lesson = compiled(&text).unwrap();
    let (challenge, start) = (Challenge::of(&lesson, 1).unwrap(), play(&lesson.script_before(1)).unwrap());
    let run = play_more(&start, "tick 2\ncampaign 2\nrun 50").unwrap();
    assert!(challenge.dead_end(&run).is_some());
    assert_eq!(print_script(&challenge.last_chance(&run, start.end())), print_script(&start) + "tick 2\n");
}
