//! The sentence: the most important thing that just happened, and the reasons behind it.

mod notices;
mod sentence;
mod stalls;

pub use notices::Notices;
pub use sentence::told;
pub use stalls::StallAnswer;

use crate::platform::hooks::{use_session_handle, use_size};
use crate::state::{Panel, PanelAction, Session};
use raftlens::explain::{self, Subject};
use raftlens::model::printable;
use raftlens::script;
use stalls::Stalls;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A screen reader cannot keep up with more than about a sentence a second.
const QUICKEST_SPOKEN: u32 = 900;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Shown in place of the sentence while the run has a twin.
    pub twin_words: Html,
    /// Shown when the reader asks why nothing is happening.
    #[prop_or_default]
    pub stall_answer: Html,
}

#[component]
pub fn Narration(Props { twin_words, stall_answer }: &Props) -> Html {
    let handle = use_session_handle();
    let shows_rule = use_state(|| false);
    let session = handle.session();
    let section = use_node_ref();
    use_shrunk_to_fit(&section, session.panels.is_presenting);
    let timeline = session.run.timeline();
    let headline = explain::headline(timeline).filter(|_| !session.is_asking());
    let rule = headline.as_ref().and_then(|told| told.explanation.rule());
    // A leader's new-term entry has little of a life.
    let entry = headline.as_ref().and_then(|told| told.explanation.entry()).filter(|entry| entry.proposal().is_some());
    let entry = entry.map(|entry| Subject::Entry(entry.key));
    let is_hurried = session.playback.is_playing && session.playback.step_millis() < QUICKEST_SPOKEN;
    let is_open = *shows_rule;
    html! {
        <section class="narration" ref={section}>
            <div class="told" aria-live={if is_hurried { "off" } else { "polite" }} aria-atomic="true">
                { caption(&session) }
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
                if !session.is_asking() { <Stalls answer={stall_answer.clone()} /> }
                if let Some(rule) = rule.filter(|_| is_open) {
                    <div class="rule"><strong>{ rule.title() }</strong><p>{ rule.text() }</p><p class="muted">{ rule.source() }</p></div>
                }
            </div>
        </section>
    }
}

/// A comment speaks of its whole chapter, and not of each step. It says nothing of a twin.
fn caption(session: &Session) -> Html {
    let (timeline, marks) = (session.run.timeline(), session.run.marks());
    let Some(caption) = script::caption(timeline) else { return Html::default() };
    let (number, count) = (marks.chapter_at(timeline.cursor()), marks.chapters.len());
    let label = match (count > 1, session.run.twin().is_some()) {
        (true, true) => Some(format!("Chapter {number} of this run")),
        (true, false) => Some(format!("Chapter {number} of {count}")),
        (false, has_twin) => has_twin.then(|| "This run".into()),
    };
    html! { <p class="caption">if let Some(label) = label { <span class="number">{ label }</span>{ " " } }{ printable(&caption) }</p> }
}

/// In a talk the words have a fixed height, so that the stage stays put, and nobody can scroll them.
#[hook]
fn use_shrunk_to_fit(section: &NodeRef, is_wanted: bool) {
    use_size(section);
    let section = section.clone();
    use_effect(move || {
        let Some(section) = section.cast::<HtmlElement>() else { return };
        let scale = |percent: i32| section.style().set_property("--fit", &format!("{percent}%"));
        if is_wanted {
            _ = (6..=20)
                .rev()
                .find(|twentieths| scale(twentieths * 5).is_ok() && section.scroll_height() <= section.client_height());
        }
    });
}
