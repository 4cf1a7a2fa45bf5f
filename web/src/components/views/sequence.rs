use super::story::use_scrolled_to_end;
use crate::components::common::svg::svg;
use crate::platform::hooks::{use_session_handle, use_size};
use raftlens::picture::{self, Emphasis};
use yew::prelude::*;

const MOST_ROWS: usize = 80;

#[component]
pub fn Sequence() -> Html {
    let handle = use_session_handle();
    let viewport = use_node_ref();
    let room = use_size(&viewport).map_or(0, |(width, _)| width);
    let shows_heartbeats = use_state(|| false);
    let session = handle.session();
    let run = &session.run;
    use_scrolled_to_end(&viewport, run.revision() * 2 + u64::from(*shows_heartbeats));
    // Keeps lifelines far enough apart for a label.
    let width = (room - 20).max(run.view().nodes.len() as i32 * 64).max(300);
    let diagram = picture::Sequence::new(run.view(), run.past(), width, MOST_ROWS, *shows_heartbeats);
    let emphasis = Emphasis { selected: session.panels.selection, highlighted: &session.highlighted() };
    let is_on = shows_heartbeats.to_string();
    html! {
        <div class="viewport scrolls" ref={viewport} tabindex="0" role="group" aria-label="Sequence diagram">
            <div class="sticky" aria-hidden="true">{ svg(diagram.heads()) }</div>
            <div role="img" aria-label="Messages in order. The Story view tells them in words.">{ svg(diagram.body(emphasis)) }</div>
            <button class="small" aria-pressed={is_on} onclick={move |_| shows_heartbeats.set(!*shows_heartbeats)}>{ "Show heartbeats" }</button>
        </div>
    }
}
