use crate::components::common::heading;
use crate::platform::Store;
use crate::platform::hooks::use_store;
use crate::state::PanelAction;
use raftlens::explain::{Subject, words};
use yew::prelude::*;

const MOST_ENTRIES: usize = 8;

#[component]
pub fn Overview() -> Html {
    let store = use_store();
    let session = store.session();
    let past = session.run.past();
    let nodes = session.run.view().nodes.iter().map(|node| {
        index_line(
            &store,
            Subject::Node(node.id),
            node.id.to_string(),
            format!("{}, term {}", node.condition(), node.term),
        )
    });
    let entries = past.entries().iter().rev().take(MOST_ENTRIES).map(|record| &record.entry).map(|entry| {
        let about = format!("index {}, {}", entry.index, past.fate(entry));
        index_line(&store, Subject::Entry(entry.key), words::label(entry).to_string(), about)
    });
    html! {
        <>
            <p class="lead">{ "Select a node, a message or a log entry to see its state, and what you can do to it." }</p>
            { heading("Nodes") }
            <ul class="index">{ for nodes }</ul>
            if !past.entries().is_empty() { { heading("Latest entries") } }
            <ul class="index">{ for entries }</ul>
        </>
    }
}

pub fn index_line(store: &Store, subject: Subject, name: String, about: String) -> Html {
    html! { <li><button class="plain" onclick={store.send(PanelAction::Inspect(subject))}>{ name }</button><span class="muted">{ about }</span></li> }
}
