//! What the page keeps in the browser's storage. docs/formats.md lists the keys.

use crate::platform::{Store, browser};
use crate::state::{Intent, OPENING, Progress, Session, Tour};
use raftlens::script;
use raftlens::share::Moment;

const RUN: &str = "raftlens.run";
const PREVIOUS_RUN: &str = "raftlens.run.previous";
const UNREADABLE_RUN: &str = "raftlens.run.unreadable";
const PROGRESS: &str = "raftlens.progress";
const WELCOMED: &str = "raftlens.welcomed";

/// A session on the cluster that a first visit sees.
pub fn opening_session() -> Store {
    let mut session = Session::new(script::play(OPENING).expect("a test plays the opening script"));
    session.left_behind = browser::recall(PREVIOUS_RUN).and_then(|saved| Moment::from_saved(&saved).ok());
    Store::new(session)
}

/// Opens the saved run, if there is one. One that cannot be read is set aside, not lost.
pub fn restore_run(store: &Store) {
    let Some(saved) = browser::recall(RUN) else { return };
    match Moment::from_saved(&saved) {
        Ok(moment) => store.dispatch(Intent::Open(moment)),
        Err(why) => store.dispatch(Intent::Notify(Some(format!(
            "Your saved run cannot be opened: {why}. It is kept in this browser's storage as {UNREADABLE_RUN}."
        )))),
    }
    if store.session().notice.is_some() {
        browser::remember(UNREADABLE_RUN, &saved);
    }
}

pub fn save_run(session: &Session) {
    if let Some(previous) = &session.left_behind {
        browser::remember(PREVIOUS_RUN, &previous.to_saved());
    }
    browser::remember(RUN, &Moment::of(session.real_timeline()).to_saved());
}

pub fn stored_progress() -> Progress {
    Progress::parse(&browser::recall(PROGRESS).unwrap_or_default())
}

pub fn save_progress(progress: &mut Progress, tour: &Tour) {
    if progress.record(&tour.lesson.id, &tour.passed) {
        // Another tab may have got further with another lesson.
        progress.merge(&stored_progress());
        browser::remember(PROGRESS, &progress.print());
    }
}

pub fn is_first_visit() -> bool {
    [WELCOMED, RUN, PROGRESS].iter().all(|key| browser::recall(key).is_none())
}

pub fn note_welcomed() {
    browser::remember(WELCOMED, "1");
}
