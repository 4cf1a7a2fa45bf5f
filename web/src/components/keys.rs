use crate::platform::{SessionHandle, dom};
use crate::state::{Intent, PanelAction, PlaybackAction, Session, UndoAction};
use raftlens::explain::Subject;
use raftlens::model::{Action, Control, MessageFilter, MessageId, NodeId};
use yew::KeyboardEvent;

pub const SHORTCUTS: [(&str, &str); 10] = [
    ("Space", "Play or pause"),
    ("← →", "One step back or forward"),
    ("PageUp, PageDown", "Back or forward while presenting, by a step or a chapter"),
    ("T", "Tick every node"),
    ("1 to 9", "Inspect that node"),
    ("N", "Inspect the next message in flight"),
    ("M", "Deliver the selected message, or the oldest"),
    ("D", "Drop the selected message, or the oldest"),
    ("Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"),
    ("Esc", "Stop presenting, or select nothing"),
];

/// Holding one of these down goes on through time. Any other key acts once for each press.
const REPEATING: [&str; 5] = ["arrowleft", "arrowright", "pageup", "pagedown", "t"];

pub fn on_key(handle: &SessionHandle, event: &KeyboardEvent) {
    let is_within = |selector| dom::around(event, selector).is_some();
    let key = event.key().to_ascii_lowercase();
    // A clicker's keys must work even after the presenter has chosen how far they go.
    let is_clicker = key.starts_with("page") && is_within(".presenting .transport");
    if event.alt_key() || (is_within("input:not([type=range]), select, textarea, dialog") && !is_clicker) {
        return;
    }
    let intents = match key.as_str() {
        "z" if event.ctrl_key() || event.meta_key() => {
            vec![if event.shift_key() { UndoAction::Redo } else { UndoAction::Undo }.into()]
        }
        _ if event.ctrl_key() || event.meta_key() => return,
        "enter" if event.repeat() => return event.prevent_default(),
        " " if is_within("button, summary") => return,
        key => intents_for(key, &handle.session()).unwrap_or_default(),
    };
    if !intents.is_empty() {
        event.prevent_default();
        event.stop_propagation();
    }
    if !event.repeat() || REPEATING.contains(&key.as_str()) {
        intents.into_iter().for_each(|intent| handle.dispatch(intent));
    }
}

fn intents_for(key: &str, session: &Session) -> Option<Vec<Intent>> {
    let (view, panels) = (session.run.view(), &session.panels);
    let selected = if let Some(Subject::Message(id)) = panels.selection { Some(id) } else { None };
    let ids = || view.messages.iter().map(|flight| flight.message.id);
    // Once the selected message is gone, a second press must not hit whichever is next.
    let message: Option<MessageId> =
        ids().find(|&id| selected.is_none_or(|selected| selected == id)).filter(|_| session.allows(Control::Messages));
    let intent = match key {
        " " if session.playback.is_playing => PlaybackAction::Pause.into(),
        " " => PlaybackAction::Play.into(),
        "arrowleft" | "pageup" if panels.is_presenting => PlaybackAction::Retreat.into(),
        "arrowright" | "pagedown" if panels.is_presenting => PlaybackAction::Advance.into(),
        "arrowleft" => PlaybackAction::Back.into(),
        "arrowright" => PlaybackAction::Step.into(),
        "t" => Action::Tick { count: 1, on: None }.into(),
        "m" | "d" if message.is_none() && session.allows(Control::Messages) => {
            Intent::Notify(format!("{} is not in flight. Press N for the next message.", selected?))
        }
        "m" => Action::Deliver(MessageFilter::Id(message?)).into(),
        "d" => {
            let select = PanelAction::Select(message.map(Subject::Message));
            return Some(vec![select.into(), Action::Drop(MessageFilter::Id(message?)).into()]);
        }
        "n" => PanelAction::Inspect(Subject::Message(ids().find(|&id| Some(id) > selected).or(ids().next())?)).into(),
        "escape" if panels.is_presenting => PanelAction::Present(false).into(),
        "escape" => panels.selection.map(|_| PanelAction::Select(None))?.into(),
        digit => PanelAction::Inspect(Subject::Node(view.node(NodeId(digit.parse().ok()?))?.id)).into(),
    };
    Some(vec![intent])
}
