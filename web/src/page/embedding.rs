//! The first steps for someone who wants a live figure in their own docs.

use super::article::article;
use super::playground::use_title;
use crate::components::common::copyable;
use crate::platform::browser;
use yew::prelude::*;

#[component]
pub fn EmbeddingPage() -> Html {
    use_title("Put raftlens in your docs".into());
    let page = browser::page_address();
    let folder = page.rsplit_once('/').map_or("", |(folder, _)| folder);
    let snippet = |element: &str| format!("<script type=\"module\" src=\"{folder}/embed.js\"></script>\n{element}");
    let figure =
        "<raft-lens figure><pre>\ncluster 3 boot=empty\ncampaign 1\nsettle\nwrite x=1\nrun 4\n</pre></raft-lens>";
    let body = html! {
        <div class="tool-page">
            <h2 class="unseen">{ "Snippets" }</h2>
            { copyable("A figure that plays a script", "Copy the figure", snippet(figure), "8") }
            { copyable("A lesson, a puzzle or a drill", "Copy the lesson", snippet("<raft-lens lesson=\"followers-cannot-veto\"></raft-lens>"), "2") }
            <p>{ "For a run of your own, make it in " }<a href="#/play">{ "the playground" }</a>{ ", and press Share. That gives you a snippet, a link and SVG pictures." }</p>
            <p>{ "A script from another site loads only if that site allows it. To serve the files yourself, unpack " }<a href="raftlens-embed.tgz">{ "raftlens-embed.tgz" }</a>{ " into your site, and change the address in the first line." }</p>
        </div>
    };
    article("Put raftlens in your docs", "Paste a snippet into any HTML page. There is no build step.", body)
}
