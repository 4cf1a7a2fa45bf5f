//! What outlives every change of address: the two runs, and what is kept of the reader's work.

use super::route::Route;
use crate::platform::second_file::read_lesson;
use crate::platform::{SessionHandle, WebStorage, browser};
use crate::state::{
    Autosave, Backup, CourseProgress, Intent, Item, LessonAction, LessonPlayer, Load, OPENING, Origin, PanelAction,
    Purpose, Session, Storage,
};
use raftlens::explain::words::counted;
use raftlens::lesson::Lesson;
use raftlens::script;
use raftlens::share::Moment;
use std::cell::RefCell;
use std::rc::Rc;
use yew::Callback;

const PROGRESS: &str = "raftlens.progress";
const PLACE: &str = "raftlens.place";
const LESSON_FILE: &str = "raftlens.lesson-file";
/// The name of a lesson that the reader has opened from a file. Its progress is not kept.
pub const FROM_A_FILE: &str = "file";
const WELCOMED: &str = "raftlens.welcomed";

/// The state of "I saw this message". It is never stored.
#[derive(Default)]
pub struct Pasted {
    pub text: String,
    pub lists_all: bool,
    /// The slug of the message whose run the reader has gone to see.
    pub left_at: Option<String>,
}

#[derive(Clone)]
pub struct Site {
    pub playground: SessionHandle,
    pub lesson: SessionHandle,
    pub autosave: Rc<RefCell<Autosave>>,
    pub is_first_visit: bool,
    /// The lesson that the reader was in, if they then came back to a stored run.
    pub left_off: Option<Route>,
    pub pasted: Rc<RefCell<Pasted>>,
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
            move |()| {
                autosave.borrow_mut().keep(&playground.session(), browser::now(), false);
                if autosave.borrow().open_key().is_some() {
                    browser::ask_to_keep_storage();
                }
            }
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
        let Route::Shared(fragment) = route else {
            // Only its page knows if a lesson exists, and so has a file.
            if !matches!(route, Route::Lesson(..)) {
                browser::rename_address(&browser::fragment());
            }
            return route;
        };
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

    /// Opens the script, the link or the compiled lesson, or imports the backup, that was picked or dropped in `event`.
    pub fn open_file(&self, event: &web_sys::Event, on_read: Callback<()>) {
        let site = self.clone();
        browser::read_file(event, Backup::MOST_BYTES, move |name, text, size| {
            if let Some(fragment) = raftlens::share::fragment_of(&text) {
                on_read.emit(());
                return browser::visit(fragment);
            }
            if let Ok(lesson) = read_lesson(&text) {
                on_read.emit(());
                return site.open_lesson_file(lesson, &text);
            }
            let opened = match Backup::is_meant_by(&text) {
                true => Backup::parse(&text).map(|backup| site.import(&backup)),
                false => script::check_file(&text, size, true)
                    .map(|()| Load::new(text, Purpose::Open(Origin::Named(name))).into())
                    .map_err(|error| format!("line {}: {} ({})", error.line, error.cause, error.fix)),
            };
            on_read.emit(());
            site.open_in_playground(
                opened.unwrap_or_else(|why| Intent::Notify(format!("That file cannot be opened: {why}."))),
            );
        });
    }

    fn open_lesson_file(&self, lesson: Lesson, json: &str) {
        WebStorage::shared().set(LESSON_FILE, json);
        let lesson = Rc::new(Lesson { id: FROM_A_FILE.into(), ..lesson });
        self.lesson.dispatch(LessonAction::Begin(lesson, 0, Default::default()).into());
        browser::visit(&Route::Lesson(FROM_A_FILE.into(), 0).address());
    }

    /// The one that was opened last.
    pub fn lesson_file(&self) -> Option<Lesson> {
        let lesson = read_lesson(&WebStorage::shared().get(LESSON_FILE)?).ok()?;
        Some(Lesson { id: FROM_A_FILE.into(), ..lesson })
    }

    pub fn export_everything(&self) {
        let backup = Backup { shelf: self.autosave.borrow().shelf.export(), progress: self.progress().print() };
        browser::download("raftlens-backup.json", "application/json", &backup.print());
    }

    /// Returns what to tell the reader.
    fn import(&self, backup: &Backup) -> Intent {
        let added = self.autosave.borrow_mut().shelf.import(&backup.shelf);
        self.progress.borrow_mut().merge(&CourseProgress::parse(&backup.progress));
        let is_saved = self.progress().is_empty() || self.save_progress();
        let progress = if is_saved { "is merged" } else { "is merged, but this browser could not save it" };
        let added = counted(added as u32, "item is", "items are");
        Intent::Warn(format!("Imported. {added} new under Runs. Your progress in the course {progress}."))
    }

    /// With what other tabs have added.
    pub fn progress(&self) -> CourseProgress {
        let mut progress = self.progress.borrow_mut();
        progress.merge(&CourseProgress::parse(&WebStorage::shared().get(PROGRESS).unwrap_or_default()));
        progress.clone()
    }

    pub fn record_progress(&self, player: &LessonPlayer) {
        if player.lesson.id != FROM_A_FILE && self.progress.borrow_mut().record(&player.lesson.id, &player.results) {
            self.save_progress();
        }
    }

    fn save_progress(&self) -> bool {
        browser::ask_to_keep_storage();
        WebStorage::shared().set(PROGRESS, &self.progress().print())
    }

    pub fn note_welcomed(&self) {
        WebStorage::shared().set(WELCOMED, "1");
    }
}
