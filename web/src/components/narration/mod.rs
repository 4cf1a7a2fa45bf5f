//! The sentence: the most important thing that just happened, and the reasons behind it.

mod notices;
mod sentence;
mod stalls;

pub use notices::Notices;
pub use sentence::told;

use crate::platform::hooks::use_session_handle;
use crate::state::{Panel, PanelAction};
use raftlens::explain::{self, Subject};
use raftlens::model::printable;
use raftlens::script;
use stalls::Stalls;
use yew::prelude::*;

/// A screen reader cannot keep up with more than about a sentence a second.
const QUICKEST_SPOKEN: u32 = 900;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Shown in place of the sentence while the run has a twin.
    pub twin_words: Html,
}

#[component]
pub fn Narration(Props { twin_words }: &Props) -> Html {
    let handle = use_session_handle();
    let shows_rule = use_state(|| false);
    let session = handle.session();
    let timeline = session.run.timeline();
    let headline = explain::headline(timeline).filter(|_| !session.is_asking());
    let rule = headline.as_ref().and_then(|told| told.explanation.rule());
    // A leader's empty entry has little of a life.
    let entry = headline.as_ref().and_then(|told| told.explanation.entry()).filter(|entry| entry.proposal().is_some());
    let entry = entry.map(|entry| Subject::Entry(entry.key));
    let is_hurried = session.playback.is_playing && session.playback.step_millis() < QUICKEST_SPOKEN;
    let is_open = *shows_rule;
    html! {
        <section class="narration">
            <div class="told" aria-live={if is_hurried { "off" } else { "polite" }} aria-atomic="true">
                if let Some(caption) = script::caption(timeline) { <p class="caption">{ printable(&caption) }</p> }
                if session.is_asking() {
                    <p class="sentence muted">{ "The explanation waits for your prediction." }</p>
                } else if session.run.twin().is_some() {
                    { twin_words.clone() }
                } else {
                    { told(&session, headline) }
                }
            </div>
            <div class="asks">
                if rule.is_some() {
                    <button class="plain" aria-expanded={is_open.to_string()} onclick={move |_| shows_rule.set(!is_open)}>{ "Why?" }</button>
                }
                if let Some(entry) = entry.filter(|_| session.panels.has(Panel::Inspector)) {
                    <button class="plain" onclick={handle.send(PanelAction::Inspect(entry))}>{ "Its life" }</button>
                }
                if !session.is_asking() { <Stalls /> }
                if let Some(rule) = rule.filter(|_| is_open) {
                    <div class="rule"><strong>{ rule.title() }</strong><p>{ rule.text() }</p><p class="muted">{ rule.source() }</p></div>
                }
            </div>
        </section>
    }
}
