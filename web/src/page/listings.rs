//! The pages that list things: the course, the log messages and the glossary.

use super::route::Route;
use crate::components::dom::{El, el, link, sentence, text, value_of};
use crate::state::Progress;
use raftlens::lesson::{Catalogue, Listing};
use yew::{Callback, InputEvent};

pub fn article(title: &str, lead: &str) -> El {
    el("article", "article").child(text("h1", "", title)).child(text("p", "lead", lead))
}

pub fn course(catalogue: &Catalogue, progress: &Progress) -> El {
    let first_unpassed =
        |lesson: &Listing| (0..lesson.step).find(|step| !progress.passed(&lesson.lesson).contains(step));
    let card = |(lesson, number): (&Listing, usize)| {
        let passed = (0..lesson.step).filter(|step| progress.passed(&lesson.lesson).contains(step)).count();
        let status = match first_unpassed(lesson) {
            None => text("span", "status holds", "✓ Done"),
            Some(_) if passed == 0 => text("span", "status", &format!("{} steps", lesson.step)),
            Some(_) => text("span", "status begun", &format!("{passed} of {} steps", lesson.step)),
        };
        let words = el("span", "").child(text("strong", "", &lesson.title)).child(text(
            "span",
            "muted",
            &format!("Myth: {}", lesson.text),
        ));
        let address = Route::Lesson(lesson.lesson.clone(), first_unpassed(lesson).unwrap_or(0)).address();
        el("li", "").child(
            link("card", "", &address).child(text("span", "number", &number.to_string())).child(words).child(status),
        )
    };
    let done = catalogue.lessons.iter().filter(|lesson| first_unpassed(lesson).is_none()).count();
    let lead = format!(
        "Each lesson takes about five minutes and corrects one common belief: you predict, you act, and the real library shows what happens. You have finished {done} of {}.",
        catalogue.lessons.len()
    );
    let mut numbers = 1..;
    let part = |lessons: &[Listing]| {
        el("section", "")
            .child(text("h2", "", &lessons[0].group))
            .child(el("ul", "cards").children(lessons.iter().zip(&mut numbers).map(card).collect()))
    };
    let more = el("p", "")
        .text("Came here with a log line? See ")
        .child(link("", "I saw this message", "#/messages"))
        .text(". The ")
        .child(link("", "glossary", "#/glossary"))
        .text(" has every term.");
    article("Raft, one question at a time", &lead)
        .child(more)
        .children(catalogue.lessons.chunk_by(|a, b| a.group == b.group).map(part).collect())
}

/// Whether what was typed is part of the listing, or is a whole log line that holds its message.
fn is_found(message: &Listing, query: &str) -> bool {
    let (query, title) = (query.trim().to_ascii_lowercase(), message.title.to_ascii_lowercase());
    title.contains(&query)
        || message.text.to_ascii_lowercase().contains(&query)
        || title.split("...").all(|part| query.contains(part.trim()))
}

pub fn messages(catalogue: &Catalogue, query: &str, on_query: Callback<String>) -> El {
    let item = |message: &Listing| {
        let lesson =
            catalogue.lessons.iter().find(|lesson| lesson.lesson == message.lesson).map_or("", |lesson| &lesson.title);
        let step = link(
            "",
            &format!("See it happen: {lesson}"),
            &Route::Lesson(message.lesson.clone(), message.step - 1).address(),
        );
        let heading =
            el("h2", "").child(text("code", "", &message.title)).text(" ").child(text("span", "muted", &message.group));
        el("li", "").child(heading).child(sentence("p", "", &message.text)).child(step)
    };
    let found: Vec<El> = catalogue.messages.iter().filter(|message| is_found(message, query)).map(item).collect();
    let search = el("input", "search")
        .attr("type", "search")
        .attr("aria-label", "Log line")
        .attr("placeholder", "Paste a log line")
        .value(query);
    article(
        "I saw this message",
        "Log lines and errors that people search for, what causes each, and the lesson step that brings it about.",
    )
    .child(search.on_input(on_query.reform(|event: InputEvent| value_of(&event))))
    .maybe(found.is_empty().then(|| text("p", "", "No message here matches that.")))
    .child(el("ul", "entries").children(found))
}

pub fn glossary(catalogue: &Catalogue) -> El {
    let term = |term: &Listing| el("li", "").child(text("h2", "", &term.title)).child(text("p", "", &term.text));
    article("Glossary", "The terms that the lessons use.")
        .child(el("ul", "entries").children(catalogue.glossary.iter().map(term).collect()))
}
