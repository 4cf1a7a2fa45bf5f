//! What outlives every change of address: the two runs, and what is kept of the reader's work.

use super::route::Route;
use crate::platform::{SessionHandle, WebStorage, browser};
use crate::state::{
    Autosave, CourseProgress, Intent, Item, LessonPlayer, Load, OPENING, Origin, PanelAction, Purpose, Session, Storage,
};
use raftlens::model::limits::MAX_SCRIPT_BYTES;
use raftlens::script;
use raftlens::share::Moment;
use std::cell::RefCell;
use std::rc::Rc;
use yew::Callback;

const PROGRESS: &str = "raftlens.progress";
const PLACE: &str = "raftlens.place";
const WELCOMED: &str = "raftlens.welcomed";

#[derive(Clone)]
pub struct Site {
    pub playground: SessionHandle,
    pub lesson: SessionHandle,
    pub autosave: Rc<RefCell<Autosave>>,
    pub is_first_visit: bool,
    /// The lesson that the reader was in, if they then came back to a stored run.
    pub left_off: Option<Route>,
    /// What is in the box of "I saw this message". It is never stored.
    pub pasted: Rc<RefCell<String>>,
    /// It lasts here even if the storage is blocked.
    progress: Rc<RefCell<CourseProgress>>,
    _keeping: Rc<Callback<()>>,
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        self.playground == other.playground
    }
}

/// Takes a returning visitor from the bare address to where they were. A stored run comes first,
/// and then the lesson that it was preferred to is returned.
fn resume(has_stored_run: bool) -> Option<Route> {
    let stored = |key| WebStorage::shared().get(key);
    let place = stored(PLACE).map(|address| Route::parse(&address));
    let has_progress = stored(PROGRESS).is_some_and(|text| !CourseProgress::parse(&text).is_empty());
    let route =
        if has_stored_run { Route::Playground } else { place.clone().or(has_progress.then_some(Route::Course))? };
    browser::rename_address(&route.address());
    place.filter(|place| *place != route)
}

impl Site {
    /// Opens what this tab, or else the latest one, was working on.
    pub fn restore() -> Self {
        let opening =
            || SessionHandle::new(Session::new(script::play(OPENING).expect("a test plays the opening script")));
        let autosave = Autosave::new(
            Box::new(WebStorage::shared()),
            Box::new(WebStorage::of_this_tab()),
            browser::random_number(),
        );
        let (playground, autosave) = (opening(), Rc::new(RefCell::new(autosave)));
        let restoring = autosave.borrow_mut().restore();
        let is_known = [WELCOMED, PROGRESS].iter().any(|key| WebStorage::shared().get(key).is_some());
        let is_first_visit = !is_known && restoring.is_empty();
        let left_off = if browser::fragment().is_empty() { resume(!restoring.is_empty()) } else { None };
        restoring.into_iter().for_each(|intent| playground.dispatch(intent));
        let keep = {
            let (playground, autosave) = (playground.clone(), autosave.clone());
            move |()| autosave.borrow_mut().keep(&playground.session(), browser::now(), false)
        };
        let _keeping = playground.watch(Callback::from(keep));
        let (pasted, progress) = Default::default();
        let site =
            Self { playground, lesson: opening(), autosave, is_first_visit, left_off, pasted, progress, _keeping };
        site.catch_up();
        site
    }

    /// Keeps the cursor too, and what playing at speed has added.
    pub fn catch_up(&self) {
        self.autosave.borrow_mut().keep(&self.playground.session(), browser::now(), true);
    }

    /// The route of the address. A shared link is opened, and gives way to the playground's address:
    /// left there, it would be opened again at the next reload.
    pub fn follow_address(&self) -> Route {
        let route = Route::parse(&browser::fragment());
        if matches!(route, Route::Playground | Route::Lesson(..)) {
            WebStorage::shared().set(PLACE, &route.address());
        }
        let Route::Shared(fragment) = route else { return route };
        browser::rename_address(&Route::Playground.address());
        self.playground.dispatch(match Moment::from_fragment(&fragment) {
            Ok(moment) => {
                let load = Load::at(moment, Purpose::Reopen(Origin::Named("Shared link".into())));
                Load { then: Some(PanelAction::of_link(&fragment)), ..load }.into()
            }
            Err(why) => Intent::Notify(format!("That link cannot be opened: {why}. Your own run is as it was.")),
        });
        Route::Playground
    }

    pub fn open_in_playground(&self, intent: Intent) {
        self.playground.dispatch(intent);
        browser::visit(&Route::Playground.address());
    }

    pub fn open_from_shelf(&self, item: Item) {
        let intents = self.autosave.borrow_mut().open(item);
        intents.into_iter().for_each(|intent| self.open_in_playground(intent));
    }

    /// Opens the file that was picked or dropped in `event`.
    pub fn open_file(&self, event: &web_sys::Event) {
        let site = self.clone();
        browser::read_file(event, MAX_SCRIPT_BYTES + 1, move |name, text, size| {
            site.open_in_playground(match script::check_file(&text, size, true) {
                Ok(()) => Load::new(text, Purpose::Open(Origin::Named(name))).into(),
                Err(error) => Intent::Notify(format!(
                    "That file cannot be opened. Line {}: {} ({}).",
                    error.line, error.cause, error.fix
                )),
            });
        });
    }

    /// With what other tabs have added.
    pub fn progress(&self) -> CourseProgress {
        let mut progress = self.progress.borrow_mut();
        progress.merge(&CourseProgress::parse(&WebStorage::shared().get(PROGRESS).unwrap_or_default()));
        progress.clone()
    }

    pub fn record_progress(&self, player: &LessonPlayer) {
        if self.progress.borrow_mut().record(&player.lesson.id, &player.results) {
            WebStorage::shared().set(PROGRESS, &self.progress().print());
        }
    }

    pub fn note_welcomed(&self) {
        WebStorage::shared().set(WELCOMED, "1");
    }
}
