use super::{finish_background_work, opened, play_out, script, typed};
use crate::state::{
    FindAction, Finding, Intent, Load, Origin, PlaybackAction, Purpose, Session, UndoAction, usual_claim,
};
use raftlens::script::{play, print_script};
use raftlens::share::{Moment, StoredTwin};

fn compare(session: &mut Session, twin: StoredTwin) {
    session.dispatch(Intent::Compare(Some(twin)));
    finish_background_work(session);
}

fn cursors(session: &Session) -> (usize, usize) {
    (session.run.timeline().cursor(), session.run.twin().unwrap().twin.timeline().cursor())
}

fn twin_script(session: &Session) -> String {
    print_script(session.run.twin().unwrap().twin.timeline()).trim_end().replace('\n', "; ")
}

#[test]
fn stepping_goes_through_the_steps_that_only_the_twin_has() {
    let mut session = opened();
    compare(&mut session, StoredTwin::changed("pre-vote=on"));
    assert_eq!(cursors(&session), (7, 9));
    let mut visited = Vec::new();
    for action in
        [PlaybackAction::Back, PlaybackAction::Back, PlaybackAction::Back, PlaybackAction::Step, PlaybackAction::Step]
    {
        session.dispatch(action.into());
        visited.push(cursors(&session));
    }
    assert_eq!(visited, [(7, 8), (7, 7), (6, 6), (7, 7), (7, 8)]);
    session.dispatch(PlaybackAction::Play.into());
    play_out(&mut session);
    assert_eq!((cursors(&session), script(&session)), ((7, 9), "campaign 1; settle".into()));
}

#[test]
fn the_twin_follows_what_the_reader_does_and_undoes() {
    let mut session = opened();
    compare(&mut session, StoredTwin::changed("mend"));
    typed(&mut session, "break 1 vote-once; crash 2");
    assert_eq!(twin_script(&session), "campaign 1; settle; crash 2");
    session.dispatch(PlaybackAction::Back.into());
    typed(&mut session, "crash 3");
    assert_eq!(twin_script(&session), "campaign 1; settle; crash 3");
    session.dispatch(UndoAction::Undo.into());
    finish_background_work(&mut session);
    assert_eq!(twin_script(&session), "campaign 1; settle; crash 2");
    typed(&mut session, "cluster 5");
    assert!(session.run.twin().is_none());
}

#[test]
fn a_long_twin_is_played_in_slices() {
    let mut session = opened();
    typed(&mut session, "run 20000");
    session.dispatch(Intent::Compare(Some(StoredTwin::changed("seed=2"))));
    assert!(session.run.twin().unwrap().is_behind(session.run.timeline()));
    finish_background_work(&mut session);
    assert_eq!(cursors(&session), (20_007, 20_007));
}

#[test]
fn a_branch_comes_back_from_a_link_and_a_bad_change_loses_nothing() {
    let mut session = opened();
    compare(&mut session, StoredTwin::branch("Other\nway", "campaign 2\nsettle\n".into()));
    let moment = Moment::from_fragment(&session.moment().to_fragment()).unwrap();
    let mut other = opened();
    other.dispatch(Load::at(moment, Purpose::Reopen(Origin::Unnamed)).into());
    finish_background_work(&mut other);
    assert_eq!((twin_script(&other), cursors(&other)), ("campaign 2; settle".into(), (7, 7)));

    compare(&mut other, StoredTwin::changed("pre-vote=maybe"));
    assert!(other.notice.as_ref().unwrap().starts_with("There is no such twin"));
    assert_eq!(twin_script(&other), "campaign 2; settle");
}

#[test]
fn a_found_run_plays_from_where_the_search_began() {
    let mut session = opened();
    typed(&mut session, "break 1,2,3 vote-by-log");
    let (start, claim) = (session.run.timeline().fork(), usual_claim(session.run.timeline()));
    let mut finding = Finding::Idle.reduce(FindAction::Start(Box::new(start), claim));
    while let Finding::Searching(..) = finding {
        finding = finding.reduce(FindAction::Continue);
    }
    let Finding::Over(outcome) = finding else { panic!("the claim was refused") };
    session.dispatch(outcome.watch(outcome.report.found.as_ref().unwrap(), Some(StoredTwin::changed("mend"))).into());
    assert_eq!(cursors(&session), (8, 7));
    play_out(&mut session);
    assert!(!session.run.past().violations().is_empty() && session.run.twin().unwrap().past().violations().is_empty());
}

#[test]
fn a_search_can_be_stopped_and_a_bad_claim_says_why() {
    let start = |claim: &str| Finding::Idle.reduce(FindAction::Start(Box::new(play("").unwrap()), claim.into()));
    let stopped = start("violations != none").reduce(FindAction::Continue).reduce(FindAction::Stop);
    assert!(matches!(stopped, Finding::Over(outcome) if outcome.was_stopped && outcome.report.states > 10));
    assert!(matches!(start("n3 is king"), Finding::Refused(why) if why.contains("king")));
}
