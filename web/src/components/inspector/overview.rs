use super::elections::elections;
use crate::components::common::heading;
use crate::platform::SessionHandle;
use crate::platform::hooks::use_session_handle;
use crate::state::PanelAction;
use raftlens::explain::{Subject, words};
use yew::prelude::*;

const MOST_ENTRIES: usize = 8;

#[component]
pub fn Overview() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let past = session.run.past();
    let nodes = session.run.view().nodes.iter().map(|node| {
        index_line(
            &handle,
            Subject::Node(node.id),
            session.names().node(node.id),
            format!("{}, term {}", node.condition(), node.term),
        )
    });
    let entries = past.entries().iter().rev().take(MOST_ENTRIES).map(|record| &record.entry).map(|entry| {
        let about = format!("index {}, {}", entry.index, past.fate(entry));
        index_line(&handle, Subject::Entry(entry.key), words::label(entry).named(session.names()).to_string(), about)
    });
    html! {
        <>
            <p class="lead">{ "Select a node, a message or a log entry to see its state, and what you can do to it." }</p>
            if !session.is_asking() { { elections(&handle, None) } }
            { heading("Nodes") }
            <ul class="index">{ for nodes }</ul>
            if !past.entries().is_empty() { { heading("Latest entries") } }
            <ul class="index">{ for entries }</ul>
        </>
    }
}

pub fn index_line(handle: &SessionHandle, subject: Subject, name: String, about: String) -> Html {
    html! { <li><button class="plain" onclick={handle.send(PanelAction::Inspect(subject))}>{ name }</button><span class="muted">{ about }</span></li> }
}
