//! Above the stage: the few things that are always at hand, and menus for the rest.

use super::common::{Commands, Dropdown, command, safety_badge, unavailable};
use crate::platform::hooks::use_session_handle;
use crate::platform::{SessionHandle, browser};
use crate::state::{Panel, PanelAction, PlaybackAction, Tab, ViewKind};
use raftlens::lesson::Detail;
use raftlens::model::{Control, Keyword, Names};
use raftlens::offers::{self, Offer};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_new_cluster: Option<Callback<MouseEvent>>,
    pub on_many_seeds: Option<Callback<MouseEvent>>,
}

#[component]
pub fn Toolbar(Props { on_new_cluster, on_many_seeds }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (view, panels) = (session.run.view(), &session.panels);
    let mut faults = offers::faults(view, session.run.past());
    faults.retain(|offer| session.offers(&offer.action));
    let tabs = Tab::ALL.iter().filter(|&&tab| panels.has(Panel::Inspector) && session.offers_tab(tab));
    let is_chaotic = session.playback.chaos.is_some();
    let has_menus = !session.hides(Detail::Menus);
    html! {
        <div class="toolbar">
            if panels.has(Panel::Controls) && panels.view().is_some() {
                { write_button(&handle) }
                if (has_menus && !faults.is_empty()) || session.is_playground() {
                    <Dropdown label="Faults">
                        <Commands offers={faults} />
                        if session.is_playground() {
                            <button onclick={handle.send(PanelAction::ShowTab(Some(Tab::Rules)))}>{ "Break a rule…" }</button>
                        }
                        if session.is_playground() && !is_chaotic {
                            <button onclick={handle.send(PlaybackAction::Chaos(Some(1)))}>{ "Random faults while playing" }</button>
                        }
                    </Dropdown>
                }
                if has_menus {
                    <Dropdown label="Messages">
                        <Commands offers={offers::for_all_messages(view)} />
                        if view.messages.is_empty() { <p>{ "Nothing is in flight." }</p> }
                    </Dropdown>
                }
                if has_menus && panels.has(Panel::Inspector) {
                    <Dropdown label="Cluster">
                        for &tab in tabs { <button onclick={handle.send(PanelAction::ShowTab(Some(tab)))}>{ tab.word() }</button> }
                        <button onclick={handle.send(PanelAction::ShowElections)}>{ "Who could win?" }</button>
                        <button onclick={handle.send(view.names().pick(Names::Paper, Names::Plain))}>{ view.names().pick("Use the paper's names", "Use plain names") }</button>
                        if let Some(onclick) = on_many_seeds { <button {onclick}>{ "Try many seeds…" }</button> }
                        if let Some(onclick) = on_new_cluster { <button {onclick}>{ "New cluster…" }</button> }
                    </Dropdown>
                }
            }
            if is_chaotic { <button onclick={handle.send(PlaybackAction::Chaos(None))}>{ "Stop chaos" }</button> }
            { safety(&handle) }
            if has_menus && panels.views().count() > 1 {
                <div class="tabs views">{ views(&handle) }</div>
                <div class="views-menu"><Dropdown label="View">{ views(&handle) }</Dropdown></div>
            }
        </div>
    }
}

fn write_button(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let button = match offers::write_button(session.run.view(), session.next_write(), session.allows(Control::Clients))
    {
        (label, Some(action)) => command(handle, Offer { label, action }),
        (label, None) if session.allows(Control::Write) => {
            unavailable(handle, &label, "There is no leader to ask. Play until one is elected.")
        }
        _ => return Html::default(),
    };
    html! { <span class="write" data-repeats="">{ button }</span> }
}

/// It is a button only while there is something to look into.
fn safety(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let Some((class, text)) = safety_badge(session.run.past(), session.run.is_linearizable()) else {
        return html! { if session.is_playground() && session.run.twin().is_none() { <span class="badge holds">{ "✓ Safety holds" }</span> } };
    };
    html! { <button {class} onclick={handle.send(PanelAction::ShowTab(Some(Tab::Safety)))}>{ text }</button> }
}

fn views(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let panels = &session.panels;
    let tab = |view: ViewKind| {
        let is_shown = (panels.view() == Some(view)).to_string();
        html! { <button class="tab" aria-pressed={is_shown} onclick={handle.send(PanelAction::ShowView(view))}>{ view.to_string() }</button> }
    };
    let present = handle.translate(|_| {
        browser::set_fullscreen(true);
        Some(PanelAction::Present(true).into())
    });
    let has_script = panels.shows_script();
    html! {
        <>
            { for panels.views().map(tab) }
            if session.is_playground() {
                <button class="plain" aria-expanded={has_script.to_string()} onclick={handle.send(PanelAction::ShowScript(!has_script))}>{ "Script" }</button>
                <button class="plain" onclick={present}>{ "Present" }</button>
            }
        </>
    }
}
