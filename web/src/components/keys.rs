use super::dom::target;
use crate::platform::Store;
use crate::state::{Intent, Session};
use raftlens::explain::Subject;
use raftlens::lesson::Control;
use raftlens::model::{Action, Keyword, MessageFilter, NodeId};
use raftlens::picture::subject_from;
use web_sys::Element;
use yew::KeyboardEvent;

pub const SHORTCUTS: [(&str, &str); 8] = [
    ("Space", "Play or pause"),
    ("← →", "One step back or forward"),
    ("T", "Tick every node"),
    ("1 to 9", "Select that node"),
    ("N", "Select the next message in flight"),
    ("M", "Deliver the selected message, or the oldest"),
    ("D", "Drop the selected message, or the oldest"),
    ("Esc", "Select nothing"),
];

/// The subject of the figure's part in which an event began.
pub fn subject_at(event: &web_sys::Event) -> Option<Subject> {
    subject_from(&target::<Element>(event)?.closest("[data-subject]").ok()??.get_attribute("data-subject")?)
}

pub fn on_key(store: &Store, event: &KeyboardEvent) {
    let is_within = |selector| target::<Element>(event).and_then(|element| element.closest(selector).ok()?).is_some();
    if event.ctrl_key() || event.meta_key() || event.alt_key() || is_within("input, select, textarea, dialog") {
        return;
    }
    let key = event.key();
    let intent = match (key.as_str(), subject_at(event)) {
        ("Enter" | " ", Some(subject)) => Some(Intent::Select(Some(subject))),
        (" ", None) if is_within("button, summary") => None,
        (key, _) => intent_for(&key.to_ascii_lowercase(), &store.session()),
    };
    if let Some(intent) = intent {
        event.prevent_default();
        event.stop_propagation();
        store.dispatch(intent);
    }
}

fn intent_for(key: &str, session: &Session) -> Option<Intent> {
    let ids = || session.view.messages.iter().map(|flight| flight.message.id);
    let selected = ids().find(|&id| session.selection == Some(Subject::Message(id)));
    let may_touch_messages = session
        .tour
        .as_ref()
        .is_none_or(|tour| tour.lesson.controls.iter().any(|shown| shown == Control::Messages.word()));
    let message = selected.or(ids().next()).filter(|_| may_touch_messages).map(MessageFilter::Id);
    Some(match key {
        " " if session.playback.playing => Intent::Pause,
        " " => Intent::Play,
        "arrowleft" => Intent::Seek(session.timeline.cursor().saturating_sub(1)),
        "arrowright" => Intent::Step,
        "t" => Intent::Act(Action::Tick { count: 1, on: None }),
        "m" => Intent::Act(Action::Deliver(message?)),
        "d" => Intent::Act(Action::Drop(message?)),
        "n" => Intent::Select(Some(Subject::Message(ids().find(|&id| Some(id) > selected).or(ids().next())?))),
        "escape" => session.selection.map(|_| Intent::Select(None))?,
        digit => Intent::Select(Some(Subject::Node(session.view.node(NodeId(digit.parse().ok()?))?.id))),
    })
}
