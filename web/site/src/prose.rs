//! A lesson's text as plain HTML, for search engines and for readers without scripts.

use maud::{Markup, html};
use raftlens::lesson::{Block, Span, Step};

pub fn step(step: &Step) -> Markup {
    let folded = |summary: &str, inside: Markup| html! { details { summary { (summary) } (inside) } };
    let key = html! {
        @for answer in step.answers.iter().filter(|answer| answer.right || !answer.reply.is_empty()) {
            p { strong { (if answer.right { "Right: " } else { "Wrong: " }) (answer.text) } }
            (blocks(&answer.reply))
        }
        (blocks(&step.reply))
    };
    html! {
        section {
            h2 { (step.title) }
            (blocks(&step.prose))
            @if !step.answers.is_empty() {
                .prose { ul { @for answer in &step.answers { li { (answer.text) } } } }
                (folded("The answer", key))
            }
            @if let Some(task) = &step.task {
                .brief { (blocks(&task.brief)) }
                @for hint in &task.hints { (folded("Hint", blocks(hint))) }
                (folded("When it is done", blocks(&task.done)))
            }
            @if !step.for_builders.is_empty() { (folded("For builders", blocks(&step.for_builders))) }
        }
    }
}

pub fn blocks(all: &[Block]) -> Markup {
    html! { .prose { @for it in all { (block(it)) } } }
}

fn block(block: &Block) -> Markup {
    let items = |items: &[Vec<Block>]| html! { @for item in items { li { (blocks(item)) } } };
    html! {
        @match block {
            Block::Paragraph(all) => p { (spans(all)) },
            Block::Heading(all) => h3 { (spans(all)) },
            Block::Code(code) => pre { (code.code) },
            Block::List { start: Some(start), items: all } => ol start=(start) { (items(all)) },
            Block::List { items: all, .. } => ul { (items(all)) },
            Block::Quote(quote) => blockquote { (blocks(quote)) },
            Block::Table(it) => table {
                tr { @for cell in &it.head { th { (spans(cell)) } } }
                @for row in &it.rows { tr { @for cell in row { td { (spans(cell)) } } } }
            },
            Block::Timeouts(curves) => p { a href={ "timeouts.html#" (curves.join("/")) } { "Open the chart" } },
            Block::Rule => { hr; },
        }
    }
}

fn spans(all: &[Span]) -> Markup {
    html! {
        @for Span { style, text, target, anchor, .. } in all {
            @match style.as_str() {
                "code" => code { (text) },
                "strong" => strong { (text) },
                "em" => em { (text) },
                "break" => { br; },
                "link" => a href=(target) { (text) },
                "lesson" => a href={ "lesson-" (target) ".html" } { (text) },
                "term" => a href={ "glossary.html#" (anchor) } { (text) },
                _ => (text),
            }
        }
    }
}
