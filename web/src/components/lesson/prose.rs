use crate::components::common::mention;
use crate::platform::hooks::use_store;
use crate::state::Session;
use raftlens::lesson::{Block, Code, Paragraph, Pointer, Span};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Definition {
    pub word: String,
    pub meaning: String,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub class: &'static str,
    pub blocks: Vec<Block>,
    pub on_term: Callback<Definition>,
}

#[component]
pub fn Prose(Props { class, blocks, on_term }: &Props) -> Html {
    let store = use_store();
    let session = store.session();
    let spans = |paragraph: &Paragraph| paragraph.spans.iter().map(|it| span(&session, it, on_term)).collect::<Html>();
    let is_bullet = |block: &Block| matches!(block, Block::Paragraph(Paragraph { bullet: true, .. }));
    let draw = |block: &Block| match block {
        Block::Paragraph(paragraph) if paragraph.bullet => html! { <li>{ spans(paragraph) }</li> },
        Block::Paragraph(paragraph) => html! { <p>{ spans(paragraph) }</p> },
        Block::Code(code) => excerpt(code),
    };
    html! {
        <div class={*class}>
            for group in blocks.chunk_by(|a, b| is_bullet(a) && is_bullet(b)) {
                if is_bullet(&group[0]) { <ul>{ for group.iter().map(draw) }</ul> } else { { draw(&group[0]) } }
            }
        </div>
    }
}

/// The column is narrow, so each line wraps under its own indentation.
fn excerpt(Code { code, source }: &Code) -> Html {
    let line = |line: &str| {
        let (text, depth) = (line.trim_start(), (line.len() - line.trim_start().len()) / 4);
        let class = classes!(format!("depth-{}", depth.min(4)), text.starts_with("//").then_some("muted"));
        html! { <span {class}>for piece in text.split_inclusive(['(', '.']) { { piece }<wbr /> }{ "\n" }</span> }
    };
    html! { <figure class="excerpt"><pre>{ for code.lines().map(line) }</pre><figcaption>{ source }</figcaption></figure> }
}

/// A compiled lesson can come from any file, so a style never names a tag and a link is never a script.
fn span(session: &Session, Span { style, text, target }: &Span, on_term: &Callback<Definition>) -> Html {
    match style.as_str() {
        "code" => html! { <code>{ text }</code> },
        "strong" => html! { <strong>{ text }</strong> },
        "lesson" if !session.panels.is_widget() => html! { <a href={format!("#/lessons/{target}/1")}>{ text }</a> },
        "em" | "lesson" => html! { <em>{ text }</em> },
        "link" if target.starts_with("https://") || target.starts_with("http://") => {
            html! { <a href={target.clone()} rel="noopener">{ text }</a> }
        }
        "term" => {
            let term = Definition { word: text.clone(), meaning: target.clone() };
            let onclick = on_term.reform(move |_| term.clone());
            html! { <span class="joined"><button class="term" title={target.clone()} {onclick}>{ text }</button></span> }
        }
        _ => with_mentions(session, text),
    }
}

/// Finds the words, such as n2 and x=1, that name something on the stage.
fn with_mentions(session: &Session, text: &str) -> Html {
    let (mut pieces, mut done, mut at) = (Vec::new(), 0, 0);
    for chunk in text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '=') {
        let word = chunk.trim_end_matches(|letter: char| !letter.is_alphanumeric());
        let is_a_name = word.contains('=') || word.strip_prefix('n').is_some_and(|number| number.parse::<u8>().is_ok());
        let named = is_a_name.then(|| Pointer::parse(word)?.subjects(session.run.view(), session.run.past()).pop());
        if let Some(subject) = named.flatten() {
            pieces.extend([html! { &text[done..at] }, mention(session, subject, word)]);
            done = at + word.len();
        }
        at += chunk.len();
    }
    html! { <>{ pieces }{ &text[done..] }</> }
}
