use crate::components::common::{explained, script_of};
use crate::platform::SessionHandle;
use crate::platform::hooks::use_session_handle;
use crate::state::{Load, Panel, PlaybackAction, Purpose, Session};
use raftlens::explain::{self, Explanation, Obstacle};
use raftlens::search::{self, Cure};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub answer: Html,
}

/// "Why is nothing happening?", and its answer for as long as the run stays at that moment.
#[component]
pub fn Stalls(Props { answer }: &Props) -> Html {
    let handle = use_session_handle();
    let asked_at = use_state(|| None);
    let session = handle.session();
    let revision = session.run.revision();
    let is_open = *asked_at == Some(revision);
    let onclick = handle.translate(move |_| {
        asked_at.set((!is_open).then_some(revision));
        Some(PlaybackAction::Pause.into())
    });
    html! {
        <>
            if is_offered(&session) {
                <button class="plain" aria-expanded={is_open.to_string()} {onclick}>{ "Why is nothing happening?" }</button>
            }
            if is_open { { answer.clone() } }
        </>
    }
}

#[component]
pub fn StallAnswer() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (view, past) = (session.run.view(), session.run.past());
    // The run can move on before this is told to go, and a search takes time.
    let stalls = use_memo((), |()| search::stalls(session.run.timeline()));
    if *use_memo((), |()| session.run.revision()) != session.run.revision() {
        return Html::default();
    }
    html! {
        <div class="rule stalls" role="status" tabindex="0">
            for stall in stalls.iter() {
                <p>{ explained(explain::passage(&explain::stall(view, past, stall))) }</p>
                <div class="actions">{ for stall.cures.iter().map(|cure| try_button(&handle, cure)) }</div>
            }
            if stalls.is_empty() { <p>{ explained(Explanation::from(Obstacle::AllIsWell).wording()) }</p> }
        </div>
    }
}

fn is_offered(session: &Session) -> bool {
    (session.is_playground() || session.panels.has(Panel::Controls))
        && explain::is_waiting(session.run.view(), session.run.past())
}

fn try_button(handle: &SessionHandle, cure: &Cure) -> Html {
    if !cure.actions.iter().all(|action| handle.session().offers(action)) {
        return Html::default();
    }
    let lines = cure.lines();
    let onclick = handle.send(Load::new(lines.iter().map(|action| format!("{action}\n")).collect(), Purpose::Fill));
    let (class, label) = match (&cure.harm, cure.actions.is_empty()) {
        (Some(harm), only_waits) => {
            let way = if only_waits { "waiting".into() } else { script_of(&cure.actions) };
            let offer = if cure.did_harm() { "See the harm" } else { "Try it anyway" };
            ("small danger", format!("{offer}: {way} {}", explain::cure_harm(harm)))
        }
        (None, true) => ("small", "Let that time pass".into()),
        (None, false) => ("small", format!("Try {}", script_of(&cure.actions))),
    };
    html! { <button {class} {onclick}>{ label }</button> }
}
