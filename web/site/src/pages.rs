//! The site's HTML files. Each starts the same program, and has its own title and text until then.
//! web/src/platform/page_files.rs knows them by name.

use crate::{Outcome, first_screens, prose};
use maud::{Markup, html};
use raftlens::lesson::{Catalogue, Lesson};

/// Each one's file, title and description.
const TOOLS: [[&str; 3]; 5] = [
    [
        "logs",
        "Could these logs exist?",
        "Type some Raft logs. See a history that leads to them, or why there is none, who could win an election, and which entries are safe.",
    ],
    [
        "timeouts",
        "How long should the timeout be?",
        "Drag Raft's election timeout and the network's delay, and see a thousand elections as one chart.",
    ],
    [
        "rules",
        "Figure 2, alive",
        "Watch each rule of the Raft paper's Figure 2 act, and see what fails when a node breaks it.",
    ],
    [
        "messages",
        "I saw this message",
        "Paste a log from etcd, TiKV, raft-rs or HashiCorp's Raft, and see what each line means.",
    ],
    [
        "embedding",
        "Put raftlens in your docs",
        "Add a live Raft figure or lesson to any HTML page, with no build step.",
    ],
];

pub struct Page {
    /// Without `.html`.
    pub file: String,
    title: String,
    description: String,
    /// A file that its program will ask for.
    data: Option<String>,
    pub body: Markup,
}

impl Page {
    fn article(file: &str, title: &str, description: &str, text: Markup) -> Self {
        let body = html! { main { article.article { h1 { (title) } p.lead { (description) } (text) } } };
        Self {
            file: file.into(),
            title: format!("{title} · raftlens"),
            description: description.into(),
            data: None,
            body,
        }
    }

    pub fn head(&self) -> Markup {
        html! {
            title { (self.title) }
            meta name="description" content=(self.description);
            meta property="og:title" content=(self.title);
            meta property="og:description" content=(self.description);
            @if let Some(data) = &self.data { link rel="preload" href=(data) as="fetch" crossorigin; }
        }
    }
}

pub fn all(main: Markup, lessons: &[Lesson], catalogue: &Catalogue) -> Outcome<Vec<Page>> {
    let (practice, course): (Vec<_>, Vec<_>) =
        lessons.iter().partition(|lesson| lesson.par().or(lesson.question).is_some());
    let glossary = html! {
        ul.entries { @for term in &catalogue.glossary { li id=(term.anchor()) { h2 { (term.title) } p { (term.text) } } } }
    };
    let tools = html! { section { h2 { "Tools" } ul { @for [file, title, _] in TOOLS { li { a href={ (file) ".html" } { (title) } } } } } };
    let mut pages = vec![
        Page {
            file: "index".into(),
            title: "raftlens: see why Raft does what it does".into(),
            description: "Step a real Raft library through lost messages and crashes, and see why each entry is retried, committed or overwritten.".into(),
            data: None,
            body: main,
        },
        Page::article("course", "Raft, one question at a time", "Short lessons on the Raft consensus algorithm. You predict what happens, and then you try it.", html! { (list(&course)) (tools) }),
        Page::article("practice", "Practice", "Raft exam questions that never run out, and puzzles to solve on a simulated cluster.", list(&practice)),
        Page::article("glossary", "Glossary", "The terms of the Raft consensus algorithm, in plain words.", glossary),
    ];
    let waiting = html! { p.muted { "Loading… " noscript { "This page needs JavaScript and WebAssembly." } } };
    pages.extend(TOOLS.map(|[file, title, description]| Page::article(file, title, description, waiting.clone())));
    for lesson in lessons {
        let description = format!("A common mistake about Raft: “{}” See what really happens.", lesson.belief);
        let text = html! { @for step in &lesson.steps { (prose::step(step)) } };
        let page = Page::article(&format!("lesson-{}", lesson.id), &lesson.title, &description, text);
        let body = html! { (first_screens::of_lesson(lesson)?) (page.body) };
        pages.push(Page { body, data: Some(format!("lessons/{}.json", lesson.id)), ..page });
    }
    Ok(pages)
}

fn list(lessons: &[&Lesson]) -> Markup {
    html! {
        @for part in lessons.chunk_by(|a, b| a.part == b.part) {
            section {
                h2 { (part[0].part) }
                ul.cards { @for lesson in part { li { a href={ "lesson-" (lesson.id) ".html" } { (lesson.title) } } } }
            }
        }
    }
}
