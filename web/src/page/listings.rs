//! The pages that list things: the course, the log messages and the glossary.

use super::playground::use_title;
use super::route::Route;
use super::site::Site;
use crate::components::common::with_code;
use crate::platform::dom;
use crate::platform::hooks::use_fetch;
use crate::state::Progress;
use raftlens::lesson::{self, Catalogue};
use std::rc::Rc;
use yew::prelude::*;

/// None while it is on its way, and Some(None) if it cannot be had.
#[hook]
pub fn use_catalogue() -> Option<Option<Rc<Catalogue>>> {
    let fetched = use_fetch("course.json".into());
    let parsed = use_memo(fetched, |fetched| {
        fetched.as_ref().map(|json| Some(Rc::new(serde_json::from_str(json.as_ref()?).ok()?)))
    });
    (*parsed).clone()
}

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
    pub route: Route,
}

#[component]
pub fn Listing(Props { site, route }: &Props) -> Html {
    let catalogue = use_catalogue();
    let query = use_state(String::new);
    let name = match route {
        Route::Messages => "I saw this message",
        Route::Glossary => "Glossary",
        _ => "Lessons",
    };
    use_title(name.into());
    match (route, catalogue) {
        (_, None) => article("Loading…", "", Html::default()),
        (_, Some(None)) => article(
            "Not found",
            "The list of lessons could not be loaded. Check your connection, and reload.",
            Html::default(),
        ),
        (Route::Messages, Some(Some(catalogue))) => messages(&catalogue, query),
        (Route::Glossary, Some(Some(catalogue))) => {
            let terms = html! { <ul class="entries">for term in &catalogue.glossary { <li><h2>{ &term.title }</h2><p>{ &term.text }</p></li> }</ul> };
            article(name, "The terms that the lessons use.", terms)
        }
        (_, Some(Some(catalogue))) => course(&catalogue, &site.progress()),
    }
}

pub fn article(title: &str, lead: &str, body: Html) -> Html {
    html! { <main><article class="article"><h1>{ title }</h1><p class="lead">{ lead }</p>{ body }</article></main> }
}

fn course(catalogue: &Catalogue, progress: &Progress) -> Html {
    let first_unpassed =
        |lesson: &lesson::Listing| (0..lesson.step).find(|step| !progress.passed(&lesson.lesson).contains(step));
    let card = |(lesson, number): (&lesson::Listing, usize)| {
        let passed = (0..lesson.step).filter(|step| progress.passed(&lesson.lesson).contains(step)).count();
        let (class, status) = match first_unpassed(lesson) {
            None => ("status holds", "✓ Done".into()),
            Some(_) if passed == 0 => ("status", format!("{} steps", lesson.step)),
            Some(_) => ("status begun", format!("{passed} of {} steps", lesson.step)),
        };
        html! {
            <li>
                <a class="card" href={Route::Lesson(lesson.lesson.clone(), first_unpassed(lesson).unwrap_or(0)).address()}>
                    <span class="number">{ number }</span>
                    <span><strong>{ &lesson.title }</strong><span class="muted">{ "Myth: " }{ &lesson.text }</span></span>
                    <span {class}>{ status }</span>
                </a>
            </li>
        }
    };
    let done = catalogue.lessons.iter().filter(|lesson| first_unpassed(lesson).is_none()).count();
    let lead = format!(
        "Each lesson takes about five minutes and corrects one common belief: you predict, you act, and the real library shows what happens. You have finished {done} of {}.",
        catalogue.lessons.len()
    );
    let mut numbers = 1..;
    let part = |lessons: &[lesson::Listing]| {
        html! { <section><h2>{ &lessons[0].group }</h2><ul class="cards">{ for lessons.iter().zip(&mut numbers).map(card) }</ul></section> }
    };
    let body = html! {
        <>
            <p>
                { "Came here with a log line? See " }<a href="#/messages">{ "I saw this message" }</a>
                { ". The " }<a href="#/glossary">{ "glossary" }</a>{ " has every term, and the " }<a href="#/rules">{ "rules" }</a>{ " can each be broken." }
            </p>
            { for catalogue.lessons.chunk_by(|a, b| a.group == b.group).map(part) }
        </>
    };
    article("Raft, one question at a time", &lead, body)
}

/// Whether what was typed is part of the listing, or is a whole log line that holds its message.
fn is_found(message: &lesson::Listing, query: &str) -> bool {
    let (query, title) = (query.trim().to_ascii_lowercase(), message.title.to_ascii_lowercase());
    title.contains(&query)
        || message.text.to_ascii_lowercase().contains(&query)
        || title.split("...").all(|part| query.contains(part.trim()))
}

fn messages(catalogue: &Catalogue, query: UseStateHandle<String>) -> Html {
    let item = |message: &lesson::Listing| {
        let lesson =
            catalogue.lessons.iter().find(|lesson| lesson.lesson == message.lesson).map_or("", |lesson| &lesson.title);
        html! {
            <li>
                <h2><code>{ &message.title }</code>{ " " }<span class="muted">{ &message.group }</span></h2>
                <p>{ with_code(&message.text) }</p>
                <a href={Route::Lesson(message.lesson.clone(), message.step - 1).address()}>{ "See it happen: " }{ lesson }</a>
            </li>
        }
    };
    let found: Vec<Html> = catalogue.messages.iter().filter(|message| is_found(message, &query)).map(item).collect();
    let value = (*query).clone();
    let oninput = move |event: InputEvent| query.set(dom::value_of(&event));
    let body = html! {
        <>
            <input class="search" type="search" aria-label="Log line" placeholder="Paste a log line" {value} {oninput} />
            if found.is_empty() { <p>{ "No message here matches that." }</p> }
            <ul class="entries">{ found }</ul>
        </>
    };
    let lead =
        "Log lines and errors that people search for, what causes each, and the lesson step that brings it about.";
    article("I saw this message", lead, body)
}
