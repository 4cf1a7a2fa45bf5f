//! "I saw this message": explains a pasted log, or searches for a few words.

mod entry;
mod search;

use super::article::{CATALOGUE, article, once_loaded, use_json};
use super::playground::use_title;
use super::site::Site;
use crate::platform::dom;
use entry::Entries;
use raftlens::explain::words::{clipped, counted};
use raftlens::lesson::Catalogue;
use raftlens::messages::{MessageIndex, Reading};
use raftlens::model::limits::MAX_SCRIPT_BYTES;
use yew::prelude::*;

/// How many messages are listed before anything is typed, and how many lines that are not known.
const MOST_LISTED: usize = 20;
const LONGEST_LINE: usize = 400;
const LEAD: &str = "Paste a line or a whole log from raft-rs, TiKV, etcd, Consul, Nomad or Vault, or type a few words. What you paste stays in this browser.";

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

#[component]
pub fn Messages(Props { site }: &Props) -> Html {
    use_title("I saw this message".into());
    let (catalogue, index) = (use_json::<Catalogue>(CATALOGUE), use_json::<MessageIndex>("messages.json"));
    let (lists_all, redraw) = (use_state(|| false), use_force_update());
    let pasted = site.pasted.clone();
    let oninput = move |event: InputEvent| {
        pasted.replace(dom::value_of(&event));
        redraw.force_update();
    };
    once_loaded(catalogue.zip(index).map(|(catalogue, index)| catalogue.zip(index)), |(catalogue, index)| {
        let (entries, text) = (Entries { site, catalogue: &catalogue }, site.pasted.borrow());
        let listed = if *lists_all { index.messages.len() } else { MOST_LISTED };
        let body = html! {
            <>
                <textarea class="search" rows="4" aria-label="Log lines" placeholder="Paste log lines here" spellcheck="false" value={text.clone()} {oninput} />
                if text.trim().is_empty() {
                    <ul class="entries">{ for index.messages.iter().take(listed).map(|message| entries.of(message, &[])) }</ul>
                    if listed < index.messages.len() {
                        <p><button onclick={move |_| lists_all.set(true)}>{ format!("List all {}", index.messages.len()) }</button></p>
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
    let Reading { known, unknown } = index.read(text);
    let understood: usize = known.iter().map(|known| known.lines.len()).sum();
    let explained =
        html! { <ul class="entries">{ for known.iter().map(|known| entries.of(known.message, &known.lines)) }</ul> };
    if understood + unknown.len() == 1 {
        return html! { <>{ explained }{ search::results(entries, index, text, known.first().map(|known| known.message)) }</> };
    }
    html! {
        <>
            <p role="status">{ format!("{understood} of {} lines recognised, as {}.", understood + unknown.len(), counted(known.len() as u32, "message", "messages")) }</p>
            { explained }
            if !unknown.is_empty() {
                <details class="unknown">
                    <summary>{ counted(unknown.len() as u32, "line is not in the index", "lines are not in the index") }</summary>
                    for line in unknown.iter().take(MOST_LISTED) { <pre>{ clipped(line, LONGEST_LINE) }</pre> }
                    if unknown.len() > MOST_LISTED { <p class="muted">{ format!("And {} more.", unknown.len() - MOST_LISTED) }</p> }
                </details>
            }
        </>
    }
}
