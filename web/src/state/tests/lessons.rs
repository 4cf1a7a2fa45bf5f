use super::{opened, play_out, script, typed};
use crate::state::{
    Attempt, CourseProgress, LessonAction, LessonPlayer, LessonReport, PlaybackAction, Session, StepResult, Trouble,
};
use raftlens::explain::{DeadEnd, Quantity};
use raftlens::lesson::{Answer, Drill, Lesson, Step, Task};
use raftlens::model::NodeId;
use std::rc::Rc;

/// A prediction, a task to unseat n1 with no new term past 3, and a step that goes on from its solution.
fn in_lesson(nth: usize) -> Session {
    let answers = [true, false].map(|right| Answer { right, ..Answer::default() }).into();
    let task = Task {
        goal: "expect n1 is follower and n3 term <= 3".into(),
        claim: Some("expect n1 is up".into()),
        hints: vec![Vec::new()],
        ..Task::default()
    };
    let steps = vec![
        Step { setup: "campaign 1\nsettle\n".into(), answers, outcome: "run 3\n".into(), ..Step::default() },
        Step {
            play: "tick\npropose 1 x=1\n".into(),
            task: Some(task),
            outcome: "campaign 2\nsettle\n".into(),
            ..Step::default()
        },
        Step::default(),
    ];
    let lesson = Lesson { steps, controls: vec!["timers".into(), "crash".into()], ..Lesson::default() };
    let mut session = opened();
    session.dispatch(LessonAction::Begin(Rc::new(lesson), nth, Default::default()).into());
    session
}

fn player(session: &Session) -> &LessonPlayer {
    session.lesson.as_ref().unwrap()
}

fn attempt(session: &Session) -> &Attempt {
    player(session).attempt.as_ref().unwrap()
}

fn teach(session: &mut Session, action: LessonAction) {
    session.dispatch(action.into());
    play_out(session);
}

#[test]
fn a_prediction_is_shown_on_the_lessons_own_run_however_the_reader_wandered() {
    let mut session = in_lesson(0);
    typed(&mut session, "crash 1");
    assert!(player(&session).has_wandered && session.is_asking());
    teach(&mut session, LessonAction::Answer(1));
    assert_eq!(script(&session), "campaign 1; settle; run 3");
    assert!(player(&session).results.is_passed(0) && !session.is_asking());
    assert!(matches!(player(&session).reports[..], [LessonReport::Answer { step: 0, is_right: false, .. }]));
}

#[test]
fn acting_while_a_step_animates_finishes_its_setup_first() {
    let mut session = in_lesson(1);
    assert!(session.playback.is_playing);
    typed(&mut session, "crash 3");
    assert_eq!(script(&session), "campaign 1; settle; run 3; tick; propose 1 x=1; crash 3");
    session.dispatch(PlaybackAction::Seek(0).into());
    typed(&mut session, "crash 2");
    assert_eq!(script(&session), "campaign 1; settle; run 3; tick; propose 1 x=1; crash 2");
}

#[test]
fn an_animation_that_was_left_goes_on() {
    let mut session = in_lesson(1);
    session.dispatch(PlaybackAction::Pause.into());
    teach(&mut session, LessonAction::Resume);
    assert!(!session.run.is_in_the_past() && !player(&session).has_wandered);
}

#[test]
fn a_task_is_solved_any_valid_way_but_not_by_stepping_back() {
    let mut session = in_lesson(1);
    typed(&mut session, "tick");
    session.dispatch(PlaybackAction::Seek(0).into());
    assert!(attempt(&session).success.is_none());
    typed(&mut session, "crash 1");
    let success = attempt(&session).success.unwrap();
    assert_eq!((success.result, success.is_described), (StepResult::Solved, false));
    teach(&mut session, LessonAction::Go(2));
    assert!(player(&session).has_changed_course);
}

#[test]
fn solved_helped_and_shown_are_told_apart_and_a_reset_forgets_no_help() {
    let standing_after = |actions: &[LessonAction], lines: &str| {
        let mut session = in_lesson(1);
        actions.iter().for_each(|action| teach(&mut session, action.clone()));
        typed(&mut session, lines);
        teach(&mut session, LessonAction::Go(2));
        assert!(!player(&session).has_changed_course);
        (player(&session).results.of(1).unwrap(), player(&session).reports.len())
    };
    let (solution, reset) = ("campaign 2; run 1", LessonAction::Go(1));
    assert_eq!(standing_after(&[], solution), (StepResult::Solved, 1));
    assert_eq!(standing_after(&[LessonAction::Hint, reset.clone()], solution), (StepResult::Helped, 1));
    assert_eq!(standing_after(&[LessonAction::ShowMe], "tick"), (StepResult::Shown, 1));
    assert_eq!(standing_after(&[LessonAction::ShowMe, reset], solution), (StepResult::Helped, 2));
}

#[test]
fn an_impossible_task_says_why_and_leads_back() {
    let mut session = in_lesson(1);
    typed(&mut session, "tick; campaign 3");
    assert_eq!(attempt(&session).trouble, None);
    typed(&mut session, "campaign 3");
    assert_eq!(attempt(&session).trouble, Some(Trouble::DeadEnd(DeadEnd::TooHigh(Quantity::Term(NodeId(3)), 4))));
    teach(&mut session, LessonAction::Retreat);
    assert!(script(&session).ends_with("x=1; tick; campaign 3"), "{}", script(&session));
    assert_eq!(attempt(&session).trouble, None);
}

#[test]
fn the_reader_is_told_at_once_if_the_solution_no_longer_works_and_going_back_never_loops() {
    let mut session = in_lesson(1);
    for way_back in ["x=1; tick", "x=1"] {
        typed(&mut session, "tick; partition 1 | 2 | 3");
        assert_eq!(attempt(&session).trouble, Some(Trouble::Astray { is_due_to_time: false }));
        teach(&mut session, LessonAction::Retreat);
        assert!(script(&session).ends_with(way_back), "{}", script(&session));
    }
}

#[test]
fn a_done_text_is_shown_only_while_it_is_true() {
    let mut session = in_lesson(1);
    typed(&mut session, "campaign 2; settle");
    assert!(attempt(&session).success.unwrap().still_holds);
    typed(&mut session, "crash 1");
    assert!(!attempt(&session).success.unwrap().still_holds);
}

#[test]
fn a_hint_outlasts_a_reload() {
    let (mut session, mut progress) = (in_lesson(1), CourseProgress::default());
    teach(&mut session, LessonAction::Hint);
    progress.record("id", &player(&session).results);
    let (lesson, mut later) = (player(&session).lesson.clone(), opened());
    teach(&mut later, LessonAction::Begin(lesson, 1, CourseProgress::parse(&progress.print()).of("id")));
    assert_eq!(attempt(&later).hints_shown, 1);
    typed(&mut later, "campaign 2; settle");
    assert_eq!(player(&later).results.of(1), Some(StepResult::Helped));
}

#[test]
fn a_drill_counts_only_the_first_answer_and_needs_every_right_pick() {
    let result_after = |tries: &[bool]| {
        let (mut session, lesson) = (opened(), Rc::new(Drill::Elections.question(7)));
        let right: Vec<_> = (0..5).filter(|&nth| lesson.steps[0].answers[nth].right).collect();
        teach(&mut session, LessonAction::Begin(lesson.clone(), 0, Default::default()));
        for &is_right in tries {
            teach(&mut session, LessonAction::Go(0));
            let picks = (0..5).filter(|nth| !is_right || right.contains(nth));
            picks.for_each(|nth| teach(&mut session, LessonAction::Answer(nth)));
            teach(&mut session, LessonAction::Check);
        }
        player(&session).results.of(6)
    };
    assert_eq!(
        [result_after(&[true]), result_after(&[false, true])],
        [Some(StepResult::Solved), Some(StepResult::Passed)]
    );
}

#[test]
fn progress_of_version_1_is_read_past_damage_and_merges() {
    let mut progress = CourseProgress::parse("raftlens-progress 1\nwho-leads: 1,x,3,0\n\u{0}garbage\nstale-reads: 2\n");
    progress.merge(&CourseProgress::parse("who-leads: 2 shown,3 shown,4 helped,5 odd\nstale-reads: 2 solved"));
    let text = "raftlens-progress 3\nstale-reads: 2 solved\nwho-leads: 1,2 shown,3,4 helped\n";
    assert_eq!((progress.print().as_str(), &CourseProgress::parse(text)), (text, &progress));
    assert!(!progress.of("who-leads").is_passed(1));
}
