use crate::components::common::explained;
use crate::platform::SessionHandle;
use crate::platform::hooks::use_session_handle;
use crate::state::PlaybackAction;
use raftlens::explain::{self, Wording};
use raftlens::history::{Property, clash};
use raftlens::model::{EventId, EventKind, Keyword};
use yew::prelude::*;

const ONE_STORE: &str = "Every answer fits one order of the operations, as if there were a single store.";

#[component]
pub fn Safety() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let past = session.run.past();
    let property = |&property: &Property| {
        let (name, promise) = explain::promise(property);
        let Some(violation) = past.violations().iter().find(|broken| broken.property == property) else {
            return unbroken("holds", &format!("✓ {name} holds"), promise);
        };
        let mut jumps = vec![("Go to that moment".into(), violation.at)];
        jumps.extend(violation.culprit.map(|(event, node)| match past.event(event).kind {
            EventKind::Wiped(_) => (format!("Go to {}'s wipe", session.names().node(node)), event),
            EventKind::BackupRestored { .. } => {
                (format!("Go to where {} was restored", session.names().node(node)), event)
            }
            EventKind::Forced { .. } => (format!("Go to where {} was forced", session.names().node(node)), event),
            _ => (format!("Go to where {} broke the rule", session.names().node(node)), event),
        }));
        broken(&handle, name, promise, explain::violation(past, violation).wording(), jumps)
    };
    let is_linearizable = session.run.is_linearizable();
    let clients = match (is_linearizable == Some(false)).then(|| clash(past)).flatten() {
        Some(clash) => {
            let jump = past.ending(clash.misfit).map(|(ended, _)| ("Go to that answer".into(), ended));
            broken(
                &handle,
                "Linearizability",
                ONE_STORE,
                explain::not_linearizable(past).map(|harm| harm.wording()).unwrap_or_default(),
                jump.into_iter().collect(),
            )
        }
        None if is_linearizable == Some(true) => unbroken("holds", "✓ Linearizable", ONE_STORE),
        None => unbroken("", "? Linearizability unknown", "Too many operations overlap for the search to finish."),
    };
    html! {
        <>
            <p class="lead">{ "Raft's five promises, checked after every event up to this moment." }</p>
            <ul class="promises">{ for Property::ALL.iter().map(property) }</ul>
            <p class="lead">{ "Those five say nothing about clients. This promise is about what clients see." }</p>
            <ul class="promises">{ clients }</ul>
        </>
    }
}

fn unbroken(class: &'static str, verdict: &str, promise: &str) -> Html {
    html! { <li><strong {class}>{ verdict }</strong><p class="muted">{ promise }</p></li> }
}

fn broken(handle: &SessionHandle, name: &str, promise: &str, wording: Wording, jumps: Vec<(String, EventId)>) -> Html {
    let seek = |event| handle.send(PlaybackAction::Seek(handle.session().run.timeline().cursor_after(event)));
    html! {
        <li class="feedback bad">
            <strong>{ "✕ " }{ name }</strong>
            <p class="muted">{ promise }</p>
            <p>{ explained(wording) }</p>
            <div class="actions">for (label, event) in jumps { <button class="small" onclick={seek(event)}>{ label }</button> }</div>
        </li>
    }
}
