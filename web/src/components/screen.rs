use super::Layout;
use super::dom::{El, button, el};
use crate::platform::Store;
use crate::state::{Intent, Session};
use raftlens::explain::Subject;
use raftlens::history::Past;
use raftlens::lesson::Control;
use raftlens::model::{Action, EventId, Keyword, NodeId, View};
use raftlens::picture::Emphasis;
use std::rc::Rc;
use yew::{Callback, MouseEvent};

/// What a panel draws from, and its way of asking for changes.
pub struct Screen<'a> {
    pub session: &'a Session,
    pub view: &'a View,
    pub past: Past<'a>,
    pub layout: &'a Layout,
    pub store: &'a Store,
    pub highlighted: Vec<Subject>,
}

impl Screen<'_> {
    pub fn emphasis(&self) -> Emphasis<'_> {
        Emphasis { selected: self.session.selection, highlighted: &self.highlighted }
    }

    pub fn send(&self, intent: Intent) -> Callback<MouseEvent> {
        let store = self.store.clone();
        Callback::from(move |_| store.dispatch(intent.clone()))
    }

    /// A callback that may turn its event into an intent.
    pub fn on<E: 'static>(&self, translate: Rc<dyn Fn(E) -> Option<Intent>>) -> Callback<E> {
        let store = self.store.clone();
        Callback::from(move |event| translate(event).into_iter().for_each(|intent| store.dispatch(intent)))
    }

    pub fn button(&self, class: &'static str, label: &str, intent: Intent) -> El {
        button(class, label, self.send(intent))
    }

    pub fn select(&self, label: &str, subject: Subject) -> El {
        self.button("plain", label, Intent::Select(Some(subject)))
    }

    /// Goes to the moment just after `event`.
    pub fn seek_to(&self, event: EventId) -> Intent {
        Intent::Seek(self.session.timeline.cursor_after(event))
    }

    pub fn allows(&self, control: Control) -> bool {
        self.session.tour.as_ref().is_none_or(|tour| tour.lesson.controls.iter().any(|shown| shown == control.word()))
    }

    /// A button for one command, unless the lesson hides it. One that cannot be done stays
    /// focusable, and says why when pointed at or pressed.
    pub fn command(&self, label: &str, action: Action) -> Option<El> {
        if Control::of(&action).is_some_and(|control| !self.allows(control)) {
            return None;
        }
        Some(match self.session.timeline.world().check(&action) {
            Ok(()) => self.button("", label, Intent::Act(action.clone())).attr("title", &action.to_string()),
            Err(refusal) => {
                self.button("", label, Intent::Act(action)).attr("title", &refusal.cause).state("aria-disabled", true)
            }
        })
    }

    pub fn unavailable(&self, label: &str, why: &str) -> El {
        self.button("", label, Intent::Notify(Some(why.into()))).attr("title", why).state("aria-disabled", true)
    }

    /// A command that goes through the current leader.
    pub fn through_leader(&self, label: &str, control: Control, action: &dyn Fn(NodeId) -> Action) -> Option<El> {
        match self.view.leader() {
            Some(leader) => self.command(label, action(leader.id)),
            None => self.needs_a_leader(label, control),
        }
    }

    pub fn needs_a_leader(&self, label: &str, control: Control) -> Option<El> {
        self.allows(control).then(|| self.unavailable(label, "There is no leader to ask. Play until one is elected."))
    }

    /// One of a row of tabs.
    pub fn tab(&self, label: &str, is_current: bool, intent: Intent) -> El {
        self.button("tab", label, intent).state("aria-pressed", is_current)
    }
}

/// A row of buttons, some of which may be absent.
pub fn actions<const N: usize>(buttons: [Option<El>; N]) -> El {
    buttons.into_iter().fold(el("div", "actions"), El::maybe)
}
