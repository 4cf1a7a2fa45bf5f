use crate::components::common::{explained, script_of};
use crate::platform::SessionHandle;
use crate::platform::hooks::use_session_handle;
use crate::state::{Load, Panel, PlaybackAction, Purpose, Session};
use raftlens::explain::{self, Explanation, Obstacle};
use raftlens::search::{self, Cure, Stall};
use yew::prelude::*;

/// "Why is nothing happening?", and its answer for as long as the run stays at that moment.
#[component]
pub fn Stalls() -> Html {
    let handle = use_session_handle();
    let asked = use_state(|| None::<(u64, Vec<Stall>)>);
    let session = handle.session();
    let (view, past, revision) = (session.run.view(), session.run.past(), session.run.revision());
    let answer = asked.as_ref().filter(|(at, _)| *at == revision).map(|(_, stalls)| stalls);
    let onclick = {
        let (asker, asked, is_open) = (handle.clone(), asked.setter(), answer.is_some());
        handle.translate(move |_| {
            asked.set((!is_open).then(|| (revision, search::stalls(asker.session().run.timeline()))));
            Some(PlaybackAction::Pause.into())
        })
    };
    html! {
        <>
            if is_offered(&session) {
                <button class="plain" aria-expanded={answer.is_some().to_string()} {onclick}>{ "Why is nothing happening?" }</button>
            }
            if let Some(stalls) = answer {
                <div class="rule stalls" role="status" tabindex="0">
                    for stall in stalls {
                        <p>{ explained(explain::passage(&explain::stall(view, past, stall))) }</p>
                        <div class="actions">{ for stall.cures.iter().map(|cure| try_button(&handle, cure)) }</div>
                    }
                    if stalls.is_empty() { <p>{ explained(Explanation::from(Obstacle::AllIsWell).wording()) }</p> }
                </div>
            }
        </>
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
            ("small danger", format!("See the harm: {way} {}", explain::cure_harm(harm)))
        }
        (None, true) => ("small", "Let that time pass".into()),
        (None, false) => ("small", format!("Try {}", script_of(&cure.actions))),
    };
    html! { <button {class} {onclick}>{ label }</button> }
}
