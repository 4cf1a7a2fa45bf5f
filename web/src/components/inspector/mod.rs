//! Whatever is selected and what can be done to it, beside the tabs for the cluster as a whole.

mod autopilot;
mod clients;
mod elections;
mod entry;
mod find;
mod futures;
mod members;
mod message;
mod network;
mod node;
mod node_forms;
mod overview;
mod ready;
mod recovery;
mod rules;
mod safety;
mod twin;

pub use futures::future_buttons;

use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::{PanelAction, Tab};
use raftlens::explain::Subject;
use raftlens::model::{Keyword, Names};
use raftlens::picture::Target;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub tab: Tab,
}

#[component]
pub fn Inspector(&Props { tab: current }: &Props) -> Html {
    let handle = use_session_handle();
    let panel = use_brought_into_view();
    let session = handle.session();
    let selection = session.panels.selection.filter(|_| current == Tab::Inspect);
    let body = match (current, selection) {
        (_, Some(Subject::Node(id))) => html! { <node::NodeDetails {id} /> },
        (_, Some(Subject::Message(id))) => html! { <message::MessageDetails {id} /> },
        (_, Some(Subject::Entry(entry))) => html! { <entry::EntryDetails {entry} /> },
        (Tab::Inspect, _) => html! { <overview::Overview /> },
        (Tab::Network, _) => html! { <network::Network /> },
        (Tab::Members, _) => html! { <members::Members /> },
        (Tab::Clients, _) => html! { <clients::Clients /> },
        (Tab::Autopilot, _) => html! { <autopilot::Autopilot /> },
        (Tab::Rules, _) => html! { <rules::Rules /> },
        (Tab::Twin, _) => html! { <twin::TwinChooser /> },
        (Tab::Safety, _) => html! { <safety::Safety /> },
    };
    // A new key gives fresh fields, and starts at the top.
    let key = selection.map_or(current.to_string(), |subject| Target::Subject(subject).to_string());
    html! {
        <section class="inspector" ref={panel}>
            <div class="bar">
                <div class="tabs">
                    for &tab in Tab::ALL.iter().filter(|&&tab| tab == current || session.offers_tab(tab)) {
                        <button class="tab" aria-pressed={(tab == current).to_string()} onclick={handle.send(PanelAction::ShowTab(Some(tab)))}>{ tab.word() }</button>
                    }
                </div>
                <button class="plain close" aria-label="Close the inspector" onclick={handle.send(PanelAction::ShowTab(None))} />
            </div>
            <div {key} class="details" tabindex="0" role="group" aria-label="Inspector">{ body }</div>
        </section>
    }
}

/// On a phone a panel opens below the words, so scroll to one that the reader has just asked for.
/// The sentence stays above it.
#[hook]
pub fn use_brought_into_view() -> NodeRef {
    let panel = use_node_ref();
    let opened = panel.clone();
    use_effect_with((), move |()| {
        let reading =
            |panel: &Element| panel.closest(".lens:focus-within:not(:has(.lesson-nav :focus)) .reading").ok()?;
        if let Some((reading, panel)) = opened.cast::<HtmlElement>().and_then(|panel| Some((reading(&panel)?, panel))) {
            let sentence = dom::find(&reading, ".narration").map_or(0, |sentence| sentence.client_height());
            reading.set_scroll_top(panel.offset_top() - sentence);
        }
    });
    panel
}

/// With the paper's names, what is only about raft-rs is shown on request.
fn about_raft_rs(names: Names, body: Html) -> Html {
    match names {
        Names::Plain => body,
        Names::Paper => html! { <details><summary>{ "Inside raft-rs" }</summary>{ body }</details> },
    }
}

fn title(name: &str, about: &str) -> Html {
    html! { <div class="title"><h2>{ name }</h2><span class="muted">{ about }</span></div> }
}
