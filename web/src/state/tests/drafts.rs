//! What an open editor takes in from the run, and what it leaves.

use super::{draft, opened, typed};
use crate::state::{EditorAction, Load, Origin, PlaybackAction, Purpose, Session, UndoAction};

fn editing(text: &str) -> Session {
    let mut session = opened();
    session.dispatch(EditorAction::Open.into());
    session.dispatch(EditorAction::Write(text.into()).into());
    session
}

#[test]
fn an_undone_click_leaves_the_draft_and_a_redone_one_returns() {
    let mut session = editing("# mine\ncampaign 1\nsettle\n");
    typed(&mut session, "crash 2");
    session.dispatch(EditorAction::Write(format!("{}heal\n", session.editor.draft.as_ref().unwrap().text)).into());
    (0..3).for_each(|_| session.dispatch(PlaybackAction::Step.into()));
    for (action, end) in [
        (UndoAction::Undo, "crash 2; heal; run 2"),
        (UndoAction::Undo, "crash 2; heal; run 1"),
        (UndoAction::Undo, "crash 2; heal"),
        (UndoAction::Undo, "heal"),
        (UndoAction::Redo, "heal; crash 2"),
    ] {
        session.dispatch(action.into());
        assert_eq!(draft(&session), format!("# mine; campaign 1; settle; {end}"));
    }
}

#[test]
fn a_click_in_the_past_replaces_the_clicks_that_it_leaves_behind() {
    let mut session = editing("# mine\n");
    typed(&mut session, "crash 2");
    session.dispatch(PlaybackAction::Seek(session.run.timeline().end() - 1).into());
    typed(&mut session, "crash 3");
    assert_eq!(draft(&session), "# mine; crash 3");
}

#[test]
fn a_draft_from_the_shelf_takes_no_clicks() {
    let mut session = opened();
    session.dispatch(EditorAction::OpenOn("cluster 7".into(), Origin::Shelf("key".into())).into());
    typed(&mut session, "crash 2");
    assert_eq!(draft(&session), "cluster 7");
}

#[test]
fn typing_stops_playing() {
    let mut session = editing("tick");
    session.dispatch(PlaybackAction::Play.into());
    session.dispatch(EditorAction::Write("tick 2".into()).into());
    assert!(!session.playback.is_playing);
}

#[test]
fn the_reset_of_a_widget_clears_the_editor() {
    let mut session = editing("explode");
    session.dispatch(Load::new("tick".into(), Purpose::Embed).into());
    assert!(session.editor.draft.is_none());
}
