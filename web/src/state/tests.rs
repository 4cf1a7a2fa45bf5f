use super::{EXAMPLES, Example, Intent, OPENING, Progress, Session, TourIntent, without_expects};
use raftlens::explain::Mark;
use raftlens::lesson::{Answer, Lesson, Step, Task};
use raftlens::model::{Action, Fate, NodeId};
use raftlens::script::{self, play, print_script};
use raftlens::search::Verdict;
use raftlens::share::Moment;
use std::rc::Rc;

fn opened() -> Session {
    Session::new(play("campaign 1\nsettle").unwrap())
}

fn finish_background_work(session: &mut Session) {
    while session.has_background_work() {
        session.dispatch(Intent::Continue);
    }
}

fn typed(session: &mut Session, lines: &str) {
    session.dispatch(Intent::Type(lines.replace("; ", "\n")));
    finish_background_work(session);
}

fn play_out(session: &mut Session) {
    while session.playback.playing {
        session.dispatch(Intent::Beat);
    }
    finish_background_work(session);
}

fn script(session: &Session) -> String {
    print_script(&session.timeline).trim_end().replace('\n', "; ")
}

fn fate_of_the_write(session: &Session) -> Fate {
    let past = session.timeline.past();
    past.fate(&past.entries().iter().find(|record| record.entry.write().is_some()).unwrap().entry)
}

#[test]
fn the_opening_has_a_leader_and_every_example_plays() {
    assert_eq!(play(OPENING).unwrap().view().leader().map(|leader| leader.id), Some(NodeId(1)));
    for Example { title, path, .. } in EXAMPLES {
        let scenario =
            std::fs::read_to_string(format!("{}/../core/scenarios/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(play(&without_expects(&scenario)).unwrap().end() > 0 && !title.is_empty(), "{path}");
    }
}

#[test]
fn playing_lengthens_one_line() {
    let mut session = opened();
    session.dispatch(Intent::Play);
    (0..4).for_each(|_| session.dispatch(Intent::Beat));
    assert_eq!(script(&session), "campaign 1; settle; run 5");
}

#[test]
fn a_replay_stops_at_the_end_of_the_run() {
    let mut session = opened();
    session.dispatch(Intent::Seek(0));
    session.dispatch(Intent::Play);
    play_out(&mut session);
    assert_eq!((session.is_in_the_past(), script(&session).as_str()), (false, "campaign 1; settle"));
}

#[test]
fn acting_in_the_past_forks_and_the_old_run_can_come_back() {
    let mut session = opened();
    typed(&mut session, "run 10");
    session.dispatch(Intent::Seek(session.timeline.end() - 4));
    session.dispatch(Intent::Act(Action::Crash(NodeId(2).into())));
    assert_eq!(script(&session), "campaign 1; settle; run 6; crash 2");
    session.dispatch(Intent::Open(session.left_behind.clone().unwrap()));
    assert_eq!((script(&session).as_str(), session.view.tick), ("campaign 1; settle; run 10", 6));
}

#[test]
fn bad_input_changes_nothing_and_keeps_the_text() {
    let mut session = opened();
    typed(&mut session, "run 3; campain 2");
    assert_eq!(
        session.notice.as_deref(),
        Some("Line 2, column 1: expected a command, found `campain` (did you mean `campaign`?).")
    );
    session.dispatch(Intent::Rerun("cluster 5\ncrash 9".into()));
    assert_eq!(session.ui.draft.as_deref(), Some("cluster 5\ncrash 9"));
    assert_eq!(script(&session), "campaign 1; settle");
}

#[test]
fn a_form_is_refused_without_a_line_number_and_loading_ends_chaos() {
    let mut session = opened();
    session.dispatch(Intent::Fill("autopilot on every=0".into()));
    assert!(session.notice.as_ref().unwrap().starts_with("Not done: 0 is outside the limits for every"));
    session.dispatch(Intent::Chaos(Some(1)));
    session.dispatch(Intent::Watch("tick".into()));
    assert_eq!(session.chaos, None);
}

#[test]
fn a_long_script_loads_in_slices_and_can_be_cancelled() {
    let mut session = opened();
    session.dispatch(Intent::Rerun("cluster 7\nrun 20000".into()));
    let early = session.loading.as_ref().unwrap().percent();
    session.dispatch(Intent::Continue);
    assert!(session.loading.as_ref().unwrap().percent() > early);
    session.dispatch(Intent::Cancel);
    assert_eq!((session.has_background_work(), session.view.nodes.len()), (false, 3));
}

#[test]
fn a_caption_ends_when_the_reader_takes_over() {
    for intent in [Intent::Step, Intent::Type("run 1".into())] {
        let mut session = Session::new(play(OPENING).unwrap());
        assert!(script::caption(&session.timeline).is_some());
        session.dispatch(intent);
        assert_eq!(script::caption(&session.timeline), None);
    }
}

#[test]
fn a_jump_runs_on_to_its_event_or_says_that_there_is_none() {
    let mut session = opened();
    session.dispatch(Intent::Jump(Mark::Overwrite));
    assert_eq!((session.notice.is_some(), session.view.tick), (true, 0));
    typed(&mut session, "propose 1 x=1");
    session.dispatch(Intent::Jump(Mark::Commit));
    assert_eq!((fate_of_the_write(&session), session.view.tick), (Fate::Committed, 2));
}

#[test]
fn each_future_plays_on_a_fork_that_is_never_the_real_run() {
    let mut session = opened();
    typed(&mut session, "reject 2,3; propose 1 x=1; run 5");
    let real = script(&session);
    for ending in [Fate::Committed, Fate::Overwritten] {
        assert_eq!(session.foresight.outlook.as_ref().unwrap().verdict, Verdict::Open);
        session.dispatch(Intent::Foresee(ending));
        play_out(&mut session);
        assert_eq!((fate_of_the_write(&session), session.real_timeline().view().tick), (ending, 5));
        session.dispatch(Intent::ComeHome);
        finish_background_work(&mut session);
        assert_eq!(script(&session), real);
    }
}

#[test]
fn chaos_is_the_same_for_one_seed() {
    let run = |seed| {
        let mut session = opened();
        session.dispatch(Intent::Chaos(Some(seed)));
        (0..300).for_each(|_| session.dispatch(Intent::Step));
        script(&session)
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    assert!(["crash", "restart", "isolate", "heal", "propose"].iter().all(|command| run(1).contains(command)));
}

fn in_lesson(nth: usize) -> Session {
    let answers = [true, false].map(|right| Answer { right, ..Answer::default() }).into();
    let task = Task { goal: "expect n1 is follower".into(), ..Task::default() };
    let steps = vec![
        Step { setup: "campaign 1\nsettle\n".into(), answers, outcome: "run 3\n".into(), ..Step::default() },
        Step { task: Some(task), outcome: "campaign 2\nsettle\n".into(), ..Step::default() },
    ];
    let mut session = opened();
    session.dispatch(Intent::Tour(TourIntent::Begin(Rc::new(Lesson { steps, ..Lesson::default() }), nth, Vec::new())));
    session
}

#[test]
fn a_prediction_is_shown_on_the_lessons_own_run_however_the_reader_wandered() {
    let mut session = in_lesson(0);
    typed(&mut session, "crash 1");
    assert!(session.tour.as_ref().unwrap().wandered);
    session.dispatch(Intent::Tour(TourIntent::Answer(1)));
    play_out(&mut session);
    assert_eq!(script(&session), "campaign 1; settle; run 3");
    assert_eq!(session.tour.unwrap().passed, [0]);
}

#[test]
fn a_task_is_solved_any_valid_way_but_not_by_stepping_back() {
    let mut session = in_lesson(1);
    session.dispatch(Intent::Step);
    session.dispatch(Intent::Seek(0));
    assert!(!session.tour.as_ref().unwrap().solved);
    session.dispatch(Intent::Seek(usize::MAX));
    typed(&mut session, "crash 1");
    assert!(session.tour.as_ref().unwrap().solved);
}

#[test]
fn progress_survives_damage_and_merges() {
    let mut progress = Progress::parse("raftlens-progress 1\nwho-leads: 1,x,3,0\n\u{0}garbage\nstale-reads: 2\n");
    assert_eq!((progress.passed("who-leads"), progress.passed("stale-reads")), (&[0, 2][..], &[1][..]));
    progress.merge(&Progress::parse("who-leads: 2,3"));
    assert_eq!(Progress::parse(&progress.print()).passed("who-leads"), [0, 2, 1]);
}

#[test]
fn a_stored_run_opens_though_a_said_no_longer_holds() {
    let open = |claim: &str| {
        let mut session = opened();
        session.dispatch(Intent::Open(Moment {
            script: format!("campaign 2\nsettle\nexpect {claim}\nrun 3"),
            cursor: usize::MAX,
        }));
        finish_background_work(&mut session);
        (session.view.tick, session.notice.unwrap())
    };
    let notice = "The `said` on line 3 does not match today's wording. The run itself is as it was stored.";
    assert_eq!(open("said \"old words\" and leaders = 2"), (3, notice.into()));
    assert_eq!(open("said \"old words\" and leaders = 1").0, 0);
}
