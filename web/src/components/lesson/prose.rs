use crate::components::common::mention;
use crate::components::trial_chart::{TrialChart, WITHOUT_A_LEADER};
use crate::platform::browser;
use crate::platform::hooks::use_session_handle;
use crate::state::{Curve, Session};
use raftlens::lesson::{Block, Code, Pointer, Span, Table};
use raftlens::trials::Outage;
use yew::prelude::*;

/// Draws prose with a class.
pub type DrawProse<'a> = &'a dyn Fn(&'static str, &raftlens::lesson::Prose) -> Html;

#[derive(Clone, PartialEq)]
pub struct Definition {
    pub word: String,
    /// Its place in the glossary.
    pub anchor: String,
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
    let handle = use_session_handle();
    let session = handle.session();
    html! { <div class={classes!("prose", *class)}>{ Writer { session: &session, on_term }.blocks(blocks) }</div> }
}

struct Writer<'a> {
    session: &'a Session,
    on_term: &'a Callback<Definition>,
}

impl Writer<'_> {
    fn blocks(&self, blocks: &[Block]) -> Html {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> Html {
        let items = |items: &[Vec<Block>]| html! { for item in items { <li>{ self.blocks(item) }</li> } };
        match block {
            Block::Paragraph(spans) => html! { <p>{ self.spans(spans) }</p> },
            Block::Code(Code { code, source }) if source.is_empty() => html! { <pre translate="no">{ code }</pre> },
            Block::Code(code) => excerpt(code),
            Block::List { start: Some(start), items: all } => {
                html! { <ol start={start.to_string()}>{ items(all) }</ol> }
            }
            Block::List { items: all, .. } => html! { <ul>{ items(all) }</ul> },
            Block::Quote(quote) => html! { <blockquote>{ self.blocks(quote) }</blockquote> },
            Block::Table(table) => self.table(table),
            Block::Heading(heading) => html! { <h3>{ self.spans(heading) }</h3> },
            Block::Timeouts(curves) => self.chart(curves),
            Block::Rule => html! { <hr /> },
        }
    }

    fn chart(&self, curves: &[String]) -> Html {
        let curves: Vec<Curve> = curves.iter().filter_map(|text| Outage::parse(text).ok()).map(Curve::from).collect();
        let on_open = (!self.session.panels.is_widget()).then(|| Callback::from(|link: String| browser::visit(&link)));
        html! { <TrialChart {curves} measure={WITHOUT_A_LEADER} {on_open} /> }
    }

    fn table(&self, Table { head, align, rows }: &Table) -> Html {
        let row = |tag: &'static str, cells: &[Vec<Span>]| {
            html! { <tr>for (cell, &align) in cells.iter().zip(align) { <@{tag} class={<&'static str>::from(align)}>{ self.spans(cell) }</@> }</tr> }
        };
        html! {
            <div class="table" tabindex="0">
                <table><thead>{ row("th", head) }</thead><tbody>for cells in rows { { row("td", cells) } }</tbody></table>
            </div>
        }
    }

    fn spans(&self, spans: &[Span]) -> Html {
        let (count, mut spans) = (spans.len(), spans.to_vec());
        let draw = |nth: usize| {
            // A line can break after a button, and the punctuation would then begin the next line.
            let is_term = spans[nth].style == "term";
            let next =
                spans.get_mut(nth + 1).filter(|next| is_term && next.text.starts_with(['.', ',', ':', '?', ')']));
            let punctuation = next.map(|next| next.text.remove(0));
            let drawn = spans[nth].also.iter().fold(self.span(&spans[nth]), |inner, style| styled(style, inner));
            punctuation.map_or(drawn.clone(), |mark| html! { <span class="joined">{ drawn }{ mark }</span> })
        };
        (0..count).map(draw).collect()
    }

    /// A compiled lesson can come from any file, so a style never names a tag and a link is never a script.
    fn span(&self, Span { style, text, target, anchor, .. }: &Span) -> Html {
        match style.as_str() {
            "code" | "strong" | "em" => styled(style, html! { text }),
            "break" => html! { <br /> },
            "lesson" if self.session.panels.is_widget() => styled("em", html! { text }),
            "lesson" => html! { <a href={format!("#/lessons/{target}/1")}>{ text }</a> },
            "link" if target.starts_with("https://") || target.starts_with("http://") => {
                html! { <a href={target.clone()} rel="noopener">{ text }</a> }
            }
            "term" => {
                let term = Definition { word: text.clone(), anchor: anchor.clone(), meaning: target.clone() };
                let onclick = self.on_term.reform(move |_| term.clone());
                html! { <button class="term" title={target.clone()} {onclick}>{ text }</button> }
            }
            _ => with_mentions(self.session, text),
        }
    }
}

fn styled(style: &str, inner: Html) -> Html {
    match style {
        "code" => html! { <code translate="no">{ inner }</code> },
        "strong" => html! { <strong>{ inner }</strong> },
        _ => html! { <em>{ inner }</em> },
    }
}

/// The column is narrow, so each line wraps under its own indentation.
fn excerpt(Code { code, source }: &Code) -> Html {
    let line = |line: &str| {
        let (text, depth) = (line.trim_start(), (line.len() - line.trim_start().len()) / 4);
        let class = classes!(format!("depth-{}", depth.min(4)), text.starts_with("//").then_some("muted"));
        html! { <span {class}>for piece in text.split_inclusive(['(', '.']) { { piece }<wbr /> }{ "\n" }</span> }
    };
    html! { <figure class="excerpt"><pre translate="no">{ for code.lines().map(line) }</pre><figcaption>{ source }</figcaption></figure> }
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
