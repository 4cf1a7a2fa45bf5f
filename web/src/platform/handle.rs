use crate::state::{Intent, PlaybackAction, Session};
use gloo_timers::callback::{Interval, Timeout};
use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};
use yew::{Callback, MouseEvent};

/// A session, the timers that drive it and those who watch it. No timer runs while it is idle.
#[derive(Clone)]
pub struct SessionHandle(Rc<Shared>);

struct Shared {
    session: RefCell<Session>,
    /// How many intents it has had.
    version: Cell<u64>,
    watchers: RefCell<Vec<Weak<Callback<()>>>>,
    /// With its period.
    playback_timer: RefCell<Option<(u32, Interval)>>,
    work_timer: RefCell<Option<Timeout>>,
}

impl PartialEq for SessionHandle {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl SessionHandle {
    pub fn new(session: Session) -> Self {
        Self(Rc::new(Shared {
            session: RefCell::new(session),
            version: Cell::default(),
            watchers: RefCell::default(),
            playback_timer: RefCell::default(),
            work_timer: RefCell::default(),
        }))
    }

    pub fn session(&self) -> Ref<'_, Session> {
        self.0.session.borrow()
    }

    pub fn version(&self) -> u64 {
        self.0.version.get()
    }

    /// A callback that dispatches `intent`, whatever its event.
    pub fn send(&self, intent: impl Into<Intent>) -> Callback<MouseEvent> {
        self.sending(intent.into())
    }

    fn sending(&self, intent: Intent) -> Callback<MouseEvent> {
        self.translate(move |_| Some(intent.clone()))
    }

    /// A callback that may turn its event into an intent.
    pub fn translate<E: 'static>(&self, translate: impl Fn(E) -> Option<Intent> + 'static) -> Callback<E> {
        let handle = self.clone();
        Callback::from(move |event| translate(event).into_iter().for_each(|intent| handle.dispatch(intent)))
    }

    /// Calls `callback` after every intent, for as long as the result is kept.
    #[must_use]
    pub fn watch(&self, callback: Callback<()>) -> Rc<Callback<()>> {
        let callback = Rc::new(callback);
        let mut watchers = self.0.watchers.borrow_mut();
        watchers.retain(|watcher| watcher.strong_count() > 0);
        watchers.push(Rc::downgrade(&callback));
        callback
    }

    pub fn dispatch(&self, intent: Intent) {
        self.0.session.borrow_mut().dispatch(intent);
        self.0.version.set(self.version() + 1);
        self.set_timers();
        let watchers: Vec<_> = self.0.watchers.borrow().iter().filter_map(Weak::upgrade).collect();
        watchers.iter().for_each(|watcher| watcher.emit(()));
    }

    fn set_timers(&self) {
        let session = self.session();
        let period = session.playback.timer_millis(&session.run);
        let mut playback_timer = self.0.playback_timer.borrow_mut();
        if playback_timer.as_ref().map(|(period, _)| *period) != period {
            *playback_timer =
                period.map(|period| (period, Interval::new(period, self.sender(PlaybackAction::Beat.into()))));
        }
        *self.0.work_timer.borrow_mut() =
            session.has_background_work().then(|| Timeout::new(0, self.sender(Intent::Continue)));
    }

    /// Holds the store weakly, so that a removed widget's timers die with it.
    fn sender(&self, intent: Intent) -> impl Fn() + 'static {
        let shared = Rc::downgrade(&self.0);
        move || {
            if let Some(shared) = shared.upgrade() {
                Self(shared).dispatch(intent.clone());
            }
        }
    }
}
