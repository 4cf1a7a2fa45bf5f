use super::snippets;
use crate::components::common::copyable;
use crate::platform::{SessionHandle, browser};
use raftlens::picture::{self, Figure, Theme};
use raftlens::share::warning_about;
use yew::prelude::*;

const FIGURES: [(Figure, &str); 4] =
    [(Figure::Lanes, "Lanes"), (Figure::Logs, "Logs"), (Figure::Sequence, "Sequence"), (Figure::Cluster, "Ring")];

pub fn share(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let (moment, page) = (session.moment(), browser::page_address());
    let link = format!("{page}{}{}", moment.to_fragment(), session.panels.link_suffix());
    let (warning, view) = (warning_about(&link), session.panels.view().unwrap_or_default());
    let picture = |(figure, label): (Figure, &str)| {
        let handle = handle.clone();
        let onclick = move |_| {
            let theme = if browser::is_dark() { Theme::Dark } else { Theme::Light };
            let svg = picture::standalone(handle.session().run.timeline(), figure, theme);
            browser::download(&format!("{figure}.svg"), "image/svg+xml", &svg);
        };
        html! { <button {onclick}>{ label }{ " (.svg)" }</button> }
    };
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
                { for FIGURES.map(picture) }
            </div>
        </>
    }
}
