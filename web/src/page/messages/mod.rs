//! "I saw this message": explains a pasted log, or searches for a few words.

mod entry;
mod search;

use super::article::{CATALOGUE, article, once_loaded, use_json};
use super::playground::use_title;
use super::site::Site;
use crate::platform::dom;
use entry::Entries;
use gloo_timers::callback::Timeout;
use raftlens::explain::words::{clipped, counted};
use raftlens::lesson::Catalogue;
use raftlens::messages::{MessageIndex, Reading};
use raftlens::model::limits::MAX_SCRIPT_BYTES;
use yew::prelude::*;

/// How many messages are listed before anything is typed, and how many lines that are not known.
const MOST_LISTED: usize = 20;
const LONGEST_LINE: usize = 400;
/// In bytes.
const READ_AT_ONCE: usize = 20_000;
const PAUSE_MILLIS: u32 = 300;
const LEAD: &str = "Paste a line or a whole log from raft-rs, TiKV, etcd, Consul, Nomad or Vault, or type a few words. What you paste stays in this browser.";

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

#[component]
pub fn Messages(Props { site }: &Props) -> Html {
    use_title("I saw this message".into());
    let (catalogue, index) = (use_json::<Catalogue>(CATALOGUE), use_json::<MessageIndex>("messages.json"));
    let index = catalogue.zip(index).map(|(catalogue, index)| catalogue.zip(index));
    let (redraw, next_reading) = (use_force_update(), use_mut_ref(|| None));
    let oninput = {
        let (pasted, redraw) = (site.pasted.clone(), redraw.clone());
        move |event: InputEvent| {
            let (text, redraw) = (dom::value_of(&event), redraw.clone());
            let is_long = text.len() > READ_AT_ONCE;
            pasted.borrow_mut().text = text;
            if !is_long {
                redraw.force_update();
            }
            // A long log is read when the typing pauses, and not after each key.
            next_reading.replace(is_long.then(|| Timeout::new(PAUSE_MILLIS, move || redraw.force_update())));
        }
    };
    let field = use_node_ref();
    let (shown, pasted) = (field.clone(), site.pasted.clone());
    use_effect_with(index.is_some(), move |_| {
        let entry = shown
            .get()
            .and_then(|field| field.parent_element())
            .and_then(|page| dom::find(&page, &format!("[data-message='{}']", pasted.borrow_mut().left_at.take()?)));
        if let Some(entry) = entry {
            entry.scroll_into_view();
            dom::find(&entry, "button").iter().for_each(|button| dom::focus(button));
        }
    });
    once_loaded(index, |(catalogue, index)| {
        let (entries, pasted) = (Entries { site, catalogue: &catalogue }, site.pasted.borrow());
        let (text, listed) = (&pasted.text, if pasted.lists_all { index.messages.len() } else { MOST_LISTED });
        let state = site.pasted.clone();
        let list_all = move |_| {
            state.borrow_mut().lists_all = true;
            redraw.force_update();
        };
        let body = html! {
            <>
                <textarea ref={field} class="search" rows="4" aria-label="Log lines" placeholder="Paste log lines here" spellcheck="false" value={text.clone()} {oninput} />
                if text.trim().is_empty() {
                    <ul class="entries">{ for index.messages.iter().take(listed).map(|message| entries.of(message, &[])) }</ul>
                    if listed < index.messages.len() {
                        <p><button onclick={list_all}>{ format!("List all {}", index.messages.len()) }</button></p>
                    }
                } else if text.len() > MAX_SCRIPT_BYTES {
                    <p role="alert">{ "That is past the limit of 1 MiB. Paste the part around the trouble." }</p>
                } else {
                    { results(&entries, &index, text.trim()) }
                }
            </>
        };
        article("I saw this message", LEAD, body)
    })
}

fn results(entries: &Entries, index: &MessageIndex, text: &str) -> Html {
    let reading = index.read(text);
    let (understood, Reading { known, unknown }) = (reading.known_lines(), reading);
    let explained =
        html! { <ul class="entries">{ for known.iter().map(|known| entries.of(known.message, &known.lines)) }</ul> };
    if understood + unknown.len() == 1 {
        let query = text.chars().take(LONGEST_LINE).collect::<String>();
        return html! { <>{ explained }{ search::results(entries, index, &query, known.first().map(|known| known.message)) }</> };
    }
    let mut closest = Vec::new();
    for message in unknown.iter().take(MOST_LISTED).filter_map(|line| index.closest_to(line).first().copied()) {
        if !closest.contains(&message) && known.iter().all(|known| known.message != message) {
            closest.push(message);
        }
    }
    html! {
        <>
            <p role="status">{ format!("{understood} of {} lines recognised, as {}.", understood + unknown.len(), counted(known.len() as u32, "message", "messages")) }</p>
            { explained }
            if !unknown.is_empty() {
                <details class="unknown">
                    <summary>{ counted(unknown.len() as u32, "line is not in the index", "lines are not in the index") }</summary>
                    for line in unknown.iter().take(MOST_LISTED) { <pre translate="no">{ clipped(line, LONGEST_LINE) }</pre> }
                    if unknown.len() > MOST_LISTED { <p class="muted">{ format!("And {} more.", unknown.len() - MOST_LISTED) }</p> }
                </details>
                { search::similar(entries, &closest) }
            }
        </>
    }
}
