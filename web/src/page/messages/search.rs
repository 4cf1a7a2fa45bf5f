//! The messages, terms and lessons that have every word of a query.

use super::MOST_LISTED;
use super::entry::Entries;
use crate::page::route::Route;
use raftlens::lesson::Listing;
use raftlens::messages::{LogMessage, MessageIndex};
use yew::prelude::*;

const MOST_STEPS: usize = 3;

/// `shown` is the message that the query is a line of, which is already on the page.
pub fn results(entries: &Entries, index: &MessageIndex, query: &str, shown: Option<&LogMessage>) -> Html {
    let has_words = |texts: &[&str]| MessageIndex::has_words(texts, query);
    let is_named = |message: &LogMessage| message.wordings.iter().any(|wording| has_words(&[wording]));
    let is_found =
        |message: &&LogMessage| is_named(message) || has_words(&[message.title(), &message.program, &message.cause]);
    let (named, described): (Vec<&LogMessage>, Vec<&LogMessage>) =
        index.messages.iter().filter(|&message| Some(message) != shown).filter(is_found).partition(|it| is_named(it));
    let count = named.len() + described.len();
    let messages = named.into_iter().chain(described).take(MOST_LISTED).map(|message| entries.of(message, &[]));

    let mut terms: Vec<&Listing> =
        entries.catalogue.glossary.iter().filter(|it| has_words(&[&it.title, &it.text])).collect();
    terms.retain({
        let any_is_named = terms.iter().any(|term| has_words(&[&term.title]));
        move |term| !any_is_named || has_words(&[&term.title])
    });
    let lessons: Vec<Html> =
        entries.catalogue.lessons.iter().filter_map(|listed| lesson(listed, index, query)).collect();
    if count + terms.len() + lessons.len() == 0 && shown.is_none() {
        let similar = similar(entries, &index.closest_to(query));
        return html! { <><p role="status">{ "No message, term or lesson here matches that." }</p>{ similar }</> };
    }
    let term = |term: &&Listing| html! { <li><p><strong>{ &term.title }</strong>{ ": " }{ &term.text }</p></li> };
    html! {
        <>
            { section("In the glossary", terms.iter().map(term).collect()) }
            { section("In the messages", messages.collect()) }
            if count > MOST_LISTED { <p class="muted">{ format!("And {} more. Add a word to narrow them down.", count - MOST_LISTED) }</p> }
            { section("In the lessons", lessons) }
        </>
    }
}

/// For lines that are not in the index.
pub fn similar(entries: &Entries, messages: &[&LogMessage]) -> Html {
    html! {
        if !messages.is_empty() {
            <section aria-label="Messages with similar words">
                <p class="caps">{ "Messages with similar words" }</p>
                <p class="muted">{ "These are other messages, so their advice may not fit your line." }</p>
                <ul class="entries">{ for messages.iter().map(|message| entries.of(message, &[])) }</ul>
            </section>
        }
    }
}

fn section(name: &'static str, items: Vec<Html>) -> Html {
    html! { if !items.is_empty() { <section aria-label={name}><p class="caps">{ name }</p><ul class="entries">{ items }</ul></section> } }
}

fn lesson(listed: &Listing, index: &MessageIndex, query: &str) -> Option<Html> {
    let link =
        |step, text: String| html! { <a href={Route::Lesson(listed.lesson.clone(), step).address()}>{ text }</a> };
    let found = index
        .passages
        .iter()
        .filter(|it| it.lesson == listed.lesson && MessageIndex::has_words(&[&it.title, &it.text], query));
    let steps: Vec<Html> =
        found.take(MOST_STEPS).map(|it| link(it.step, format!("Step {}: {}", it.step + 1, it.title))).collect();
    (!steps.is_empty() || MessageIndex::has_words(&[&listed.title, &listed.text], query))
        .then(|| html! { <li><h2>{ link(0, listed.title.clone()) }</h2><div class="actions">{ steps }</div></li> })
}
