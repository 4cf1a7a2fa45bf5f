use crate::platform::hooks::use_session_handle;
use crate::state::PanelAction;
use raftlens::explain::{Subject, words};
use raftlens::model::InFlight;
use yew::prelude::*;

const MOST_CHIPS: usize = 30;

/// The keyboard's way to messages, in the views where they take no focus themselves.
#[component]
pub fn InFlightList() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (messages, highlighted) = (&session.run.view().messages, session.highlighted());
    let chip = |InFlight { message, held, .. }: &InFlight| {
        let (subject, kind) =
            (Subject::Message(message.id), words::message_kind(message.kind, message.reject, session.names()));
        let label =
            format!("{} {}→{} {kind}{}", message.id, message.from.0, message.to.0, if *held { " (held)" } else { "" });
        let class = if highlighted.contains(&subject) { "chip highlighted" } else { "chip" };
        let is_selected = (session.panels.selection == Some(subject)).to_string();
        html! { <button key={message.id.0} {class} aria-pressed={is_selected} onclick={handle.send(PanelAction::Inspect(subject))}>{ label }</button> }
    };
    let rest = match messages.len() {
        0 => "nothing".into(),
        1..=MOST_CHIPS => String::new(),
        count => format!("and {} more", count - MOST_CHIPS),
    };
    html! {
        <div class="in-flight" role="group" aria-label="Messages in flight">
            <span class="caps">{ "In flight" }</span>
            <div class="chips">{ for messages.iter().take(MOST_CHIPS).map(chip) }<span class="muted">{ rest }</span></div>
        </div>
    }
}
