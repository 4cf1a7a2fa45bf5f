mod autosave;
#[cfg(not(target_arch = "wasm32"))]
mod course;
mod drafts;
mod lessons;
mod log_sheet;
mod trials;
mod twins;

use super::{
    EXAMPLES, EditorAction, Example, FutureAction, Intent, Load, OPENING, Origin, PanelAction, PlaybackAction, Purpose,
    Session, Tab, UndoAction, ViewKind, recoveries, without_expects,
};
use raftlens::explain::{Mark, Subject};
use raftlens::model::{Action, AutopilotSettings, Fate, NodeId, OperatorCommand};
use raftlens::offers;
use raftlens::script::{self, play, print_script};
use raftlens::search::Verdict;
use raftlens::share::Moment;

fn opened() -> Session {
    Session::new(play("campaign 1\nsettle").unwrap())
}

fn finish_background_work(session: &mut Session) {
    while session.has_background_work() {
        session.dispatch(Intent::Continue);
    }
}

fn typed(session: &mut Session, lines: &str) {
    session.dispatch(Load::typed(lines.replace("; ", "\n")).into());
    finish_background_work(session);
}

fn play_out(session: &mut Session) {
    while session.playback.is_playing {
        session.dispatch(PlaybackAction::Beat.into());
    }
    finish_background_work(session);
}

fn script(session: &Session) -> String {
    print_script(session.run.timeline()).trim_end().replace('\n', "; ")
}

fn draft(session: &Session) -> String {
    session.editor.draft.as_ref().unwrap().text.trim_end().replace('\n', "; ")
}

fn fate_of_the_write(session: &Session) -> Fate {
    let past = session.run.timeline().past();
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
    session.dispatch(PlaybackAction::Play.into());
    (0..4).for_each(|_| session.dispatch(PlaybackAction::Beat.into()));
    assert_eq!(script(&session), "campaign 1; settle; run 5");
}

#[test]
fn a_replay_stops_at_the_end_of_the_run() {
    let mut session = opened();
    session.dispatch(PlaybackAction::Seek(0).into());
    session.dispatch(PlaybackAction::Play.into());
    play_out(&mut session);
    assert_eq!((session.run.is_in_the_past(), script(&session).as_str()), (false, "campaign 1; settle"));
}

#[test]
fn acting_in_the_past_forks_and_the_old_run_can_come_back() {
    let mut session = opened();
    typed(&mut session, "run 10");
    session.dispatch(PlaybackAction::Seek(session.run.timeline().end() - 4).into());
    session.dispatch(Intent::Act(Action::Crash(NodeId(2).into())));
    assert_eq!(script(&session), "campaign 1; settle; run 6; crash 2");
    session.dispatch(UndoAction::Undo.into());
    assert_eq!((script(&session).as_str(), session.run.view().tick), ("campaign 1; settle; run 10", 6));
}

#[test]
fn bad_input_changes_nothing_and_keeps_the_text() {
    let mut session = opened();
    typed(&mut session, "run 3; campain 2");
    assert_eq!(
        session.notice.as_deref(),
        Some("Line 2, column 1: expected a command, found `campain` (did you mean `campaign`?).")
    );
    session.dispatch(Load::new("cluster 5\ncrash 9".into(), Purpose::Open(Origin::Unnamed)).into());
    assert_eq!(draft(&session), "cluster 5; crash 9");
    assert_eq!(script(&session), "campaign 1; settle");
}

#[test]
fn a_form_is_refused_without_a_line_number_and_loading_ends_chaos() {
    let mut session = opened();
    let settings = AutopilotSettings { every: 0, ..AutopilotSettings::default() };
    session.dispatch(Action::Operate(OperatorCommand::Autopilot { on: true, settings }).into());
    assert!(session.notice.as_ref().unwrap().starts_with("Not done: 0 is outside the limits for every"));
    session.dispatch(PlaybackAction::Chaos(Some(1)).into());
    session.dispatch(Load::new("tick".into(), Purpose::Watch(Origin::Unnamed)).into());
    assert_eq!(session.playback.chaos, None);
}

#[test]
fn a_long_script_loads_in_slices_and_can_be_cancelled() {
    let mut session = opened();
    session.dispatch(Load::new("cluster 7\nrun 20000".into(), Purpose::Open(Origin::Unnamed)).into());
    let early = session.loader.percent();
    session.dispatch(Intent::Continue);
    assert!(session.loader.percent() > early);
    session.dispatch(Intent::Cancel);
    assert_eq!((session.has_background_work(), session.run.view().nodes.len()), (false, 3));
}

#[test]
fn a_caption_ends_when_the_reader_takes_over() {
    for intent in [PlaybackAction::Step.into(), Load::typed("run 1".into()).into()] {
        let mut session = Session::new(play(OPENING).unwrap());
        assert!(script::caption(session.run.timeline()).is_some());
        session.dispatch(intent);
        assert_eq!(script::caption(session.run.timeline()), None);
    }
}

#[test]
fn a_jump_runs_on_to_its_event_or_says_that_there_is_none() {
    let mut session = opened();
    session.dispatch(PlaybackAction::Jump(Mark::Overwrite).into());
    assert_eq!((session.notice.is_some(), session.run.view().tick), (true, 0));
    typed(&mut session, "propose 1 x=1");
    session.dispatch(PlaybackAction::Jump(Mark::Commit).into());
    assert_eq!((fate_of_the_write(&session), session.run.view().tick), (Fate::Committed, 2));
}

#[test]
fn each_future_plays_on_a_fork_that_is_never_the_real_run() {
    let mut session = opened();
    session.dispatch(PanelAction::ShowTab(Some(Tab::Inspect)).into());
    typed(&mut session, "reject 2,3; propose 1 x=1; run 5");
    let real = script(&session);
    for ending in [Fate::Committed, Fate::Overwritten] {
        assert_eq!(session.futures.outlook.as_ref().unwrap().verdict, Verdict::Open);
        session.dispatch(FutureAction::Watch(ending).into());
        play_out(&mut session);
        assert_eq!((fate_of_the_write(&session), session.real_timeline().view().tick), (ending, 5));
        session.dispatch(FutureAction::Return.into());
        finish_background_work(&mut session);
        assert_eq!(script(&session), real);
    }
}

#[test]
fn chaos_is_the_same_for_one_seed() {
    let run = |seed| {
        let mut session = opened();
        session.dispatch(PlaybackAction::Chaos(Some(seed)).into());
        (0..300).for_each(|_| session.dispatch(PlaybackAction::Step.into()));
        script(&session)
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
    assert!(["crash", "restart", "isolate", "heal", "propose"].iter().all(|command| run(1).contains(command)));
}

#[test]
fn a_stored_run_opens_though_a_said_no_longer_holds() {
    let open = |claim: &str| {
        let mut session = opened();
        session.dispatch(
            Load::at(
                Moment::new(format!("campaign 2\nsettle\nexpect {claim}\nrun 3"), usize::MAX),
                Purpose::Reopen(Origin::Unnamed),
            )
            .into(),
        );
        finish_background_work(&mut session);
        (session.run.view().tick, session.warning.or(session.notice).unwrap())
    };
    let notice = "The `said` on line 3 does not match today's wording. The run itself is as it was stored.";
    assert_eq!(open("said \"old words\" and leaders = 2"), (3, notice.into()));
    assert_eq!(open("said \"old words\" and leaders = 1").0, 0);
}

#[test]
fn undo_takes_back_an_action_or_a_stretch_of_playing_and_redo_returns_it() {
    let mut session = opened();
    typed(&mut session, "crash 2");
    session.dispatch(PlaybackAction::Play.into());
    (0..4).for_each(|_| session.dispatch(PlaybackAction::Beat.into()));
    let mut after = |action: UndoAction| {
        session.dispatch(action.into());
        script(&session).replace("campaign 1; settle", "")
    };
    let (undo, redo) = (UndoAction::Undo, UndoAction::Redo);
    let wanted = ["; crash 2", "", "", "; crash 2", "; crash 2; run 5", "; crash 2"];
    assert_eq!([undo, undo, undo, redo, redo, undo].map(&mut after), wanted);
}

#[test]
fn a_run_stops_growing_where_it_could_no_longer_be_opened() {
    let mut session = opened();
    let room = raftlens::model::limits::MAX_SCRIPT_BYTES - print_script(session.run.timeline()).len();
    typed(&mut session, &format!("#{}; ; crash 2", "a".repeat(room - 20)));
    assert_eq!(session.notice, None);
    typed(&mut session, "restart 2; crash 2");
    assert!(session.notice.as_ref().unwrap().contains("limit of 1 MiB"));
    session.dispatch(Action::Restart(NodeId(2).into()).into());
    assert!(session.notice.as_ref().unwrap().contains("limit of 1 MiB"));
    assert!(Moment::from_saved(&Moment::of(session.run.timeline()).to_saved()).is_ok());
}

#[test]
fn clicks_reach_an_open_editor_and_leave_what_was_typed() {
    let mut session = opened();
    session.dispatch(EditorAction::Open.into());
    session.dispatch(Action::Crash(NodeId(2).into()).into());
    assert_eq!(draft(&session), "campaign 1; settle; crash 2");
    session.dispatch(EditorAction::Write("cluster 5\n".into()).into());
    (0..3).for_each(|_| session.dispatch(PlaybackAction::Step.into()));
    assert_eq!(draft(&session), "cluster 5; run 3");
}

#[test]
fn the_write_button_never_offers_a_value_that_is_taken() {
    for (lines, label) in
        [("write x=2", "Write x=3"), ("propose 2 x=1", "Write x=2"), ("write y=1; write x=3; write x=4", "Write x=5")]
    {
        let mut session = opened();
        typed(&mut session, lines);
        assert_eq!(offers::write_button(session.run.view(), session.next_write(), true).0, label);
    }
}

#[test]
fn a_link_keeps_the_view_and_the_selection() {
    let mut session = opened();
    let look = PanelAction::Look(ViewKind::Ring, Some(Subject::Node(NodeId(2))));
    session.dispatch(look.clone().into());
    let moment = Moment::of(session.run.timeline());
    let link = moment.to_fragment() + &session.panels.link_suffix();
    assert_eq!((PanelAction::of_link(&link), Moment::from_fragment(&link)), (look, Ok(moment)));
}

#[test]
fn a_recovery_goes_through_its_steps() {
    let mut session = opened();
    typed(&mut session, "run 5; wipe 3; recover 3");
    let mut seen = vec![];
    for _ in 0..60 {
        seen.push(recoveries(session.run.past())[0].done);
        session.dispatch(PlaybackAction::Step.into());
    }
    seen.dedup();
    assert_eq!(seen, [0, 1, 2, 3]);
}
