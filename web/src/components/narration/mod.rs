//! The sentence: the most important thing that just happened, and the reasons behind it.

mod notices;
mod stalls;

pub use notices::Notices;

use super::common::Words;
use super::deferred::{Deferred, Part};
use crate::platform::hooks::use_session_handle;
use crate::state::{Panel, PanelAction, Session};
use raftlens::explain::{self, Sentence, Subject};
use raftlens::model::{Action, EventId, printable};
use raftlens::script;
use stalls::Stalls;
use yew::prelude::*;

/// A screen reader cannot keep up with more than about a sentence a second.
const QUICKEST_SPOKEN: u32 = 900;

#[component]
pub fn Narration() -> Html {
    let handle = use_session_handle();
    let shows_rule = use_state(|| false);
    let session = handle.session();
    let timeline = session.run.timeline();
    let headline = explain::headline(timeline).filter(|_| !session.is_asking());
    let rule = headline.as_ref().and_then(|(_, said)| said.rule);
    let entry = headline.as_ref().and_then(|(_, said)| said.subject).filter(|it| matches!(it, Subject::Entry(_)));
    let is_hurried = session.playback.is_playing && session.playback.step_millis() < QUICKEST_SPOKEN;
    let is_open = *shows_rule;
    html! {
        <section class="narration">
            <div class="told" aria-live={if is_hurried { "off" } else { "polite" }} aria-atomic="true">
                if let Some(caption) = script::caption(timeline) { <p class="caption">{ printable(&caption) }</p> }
                if session.is_asking() {
                    <p class="sentence muted">{ "The explanation waits for your prediction." }</p>
                } else if session.run.twin().is_some() {
                    <Deferred part={Part::TwinWords(told(&session, headline))} />
                } else {
                    { told(&session, headline) }
                }
            </div>
            <div class="asks">
                if rule.is_some() {
                    <button class="plain" aria-expanded={is_open.to_string()} onclick={move |_| shows_rule.set(!is_open)}>{ "Why?" }</button>
                }
                if let Some(entry) = entry.filter(|_| session.panels.has(Panel::Inspector) && is_worth_following(&session, entry)) {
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

/// A leader's empty entry has little of a life.
fn is_worth_following(session: &Session, subject: Option<Subject>) -> bool {
    let Some(Subject::Entry(key)) = subject else { return false };
    session.run.past().entry(key).is_some_and(|record| record.entry.proposal().is_some())
}

fn told(session: &Session, headline: Option<(EventId, Sentence)>) -> Html {
    let (timeline, past) = (session.run.timeline(), session.run.past());
    // A message moved by hand deserves a word even if it was routine; one that Play moved does not.
    let step = timeline.events_of(timeline.cursor());
    let is_by_hand = matches!(timeline.action_of(timeline.cursor()), Some(Action::Deliver(_)));
    let Some((id, headline)) = headline else {
        let quiet = match timeline.cursor() {
            0 => "Nothing has happened yet. Press Play to let time pass.",
            _ => "Nothing of note has happened lately.",
        };
        return html! { <p class="sentence">{ quiet }</p> };
    };
    let aside = (is_by_hand && !step.contains(&id)).then(|| explain::most_important(past, step)).flatten();
    let lull = session.run.view().tick - past.event(id).tick;
    html! {
        <>
            <p class="sentence">
                <Words text={headline.text} />
                if lull > 3 { <span class="when" aria-hidden="true">{ format!("{lull} ticks ago") }</span> }
            </p>
            if let Some((_, aside)) = aside { <p class="muted">{ "Just now: " }<Words text={aside.text} /></p> }
        </>
    }
}
