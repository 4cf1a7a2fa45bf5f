use super::snippets;
use crate::components::common::copyable;
use crate::platform::{SessionHandle, browser};
use raftlens::picture::{self, Figure, Theme, TooLong};
use raftlens::share::warning_about;
use raftlens::timeline::Timeline;
use yew::prelude::*;

type DrawPicture = fn(&Timeline, Theme) -> Result<String, TooLong>;

/// Each picture's label and file name.
const PICTURES: [(&str, &str, DrawPicture); 6] = [
    ("Lanes", "lanes", |run, theme| Ok(picture::standalone(run, Figure::Lanes, theme))),
    ("Animation", "animation", |run, theme| picture::film(&mut run.clone(), theme)),
    ("Exam picture", "exam", |run, theme| Ok(picture::for_an_exam(run, theme))),
    ("Logs", "logs", |run, theme| Ok(picture::standalone(run, Figure::Logs, theme))),
    ("Sequence", "sequence", |run, theme| Ok(picture::standalone(run, Figure::Sequence, theme))),
    ("Ring", "cluster", |run, theme| Ok(picture::standalone(run, Figure::Cluster, theme))),
];

pub fn share(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let (moment, page) = (session.moment(), browser::page_address());
    let link = format!("{page}{}{}", moment.to_fragment(), session.panels.link_suffix());
    let (warning, view) = (warning_about(&link), session.panels.view().unwrap_or_default());
    html! {
        <>
            { copyable("Link to this moment", "Copy link", link, "2") }
            if let Some(warning) = warning { <p class="notice warning">{ warning }</p> }
            <p class="muted">{ "The whole run is inside the link. Nothing is sent to a server." }</p>
            { copyable("Embed it in a page", "Copy snippet", snippets::element(&page, &moment, view), "3") }
            { copyable("Or as a fenced block", "Copy block", snippets::fence(&moment, view), "3") }
            <p class="muted">{ "The block is for a docs site that loads " }<code translate="no">{ "fences.js" }</code>{ "." }</p>
            <h3 class="caps">{ "Download" }</h3>
            <div class="actions">
                <button onclick={move |_| browser::download("run.raft", "text/plain", &moment.script)}>{ "Script (.raft)" }</button>
                <Pictures handle={handle.clone()} />
            </div>
            <p class="muted">{ "The animation plays the whole run, with its captions. The exam picture shows only the nodes and their logs, and not what is committed." }</p>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct PicturesProps {
    handle: SessionHandle,
}

#[component]
fn Pictures(PicturesProps { handle }: &PicturesProps) -> Html {
    let refusal = use_state(|| None);
    let button = |(label, name, draw): (&str, &'static str, DrawPicture)| {
        let (handle, refusal) = (handle.clone(), refusal.setter());
        let onclick = move |_| {
            let drawn =
                draw(handle.session().run.timeline(), if browser::is_dark() { Theme::Dark } else { Theme::Light });
            refusal.set(drawn.map(|svg| browser::download(&format!("{name}.svg"), "image/svg+xml", &svg)).err());
        };
        html! { <button {onclick}>{ label }{ " (.svg)" }</button> }
    };
    html! {
        <>
            { for PICTURES.map(button) }
            if let Some(why) = &*refusal { <p class="notice" role="alert">{ format!("Not done: {why}.") }</p> }
        </>
    }
}
