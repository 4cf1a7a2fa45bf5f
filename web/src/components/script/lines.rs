use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::PlaybackAction;
use raftlens::model::printable;
use raftlens::script::print_line;
use raftlens::timeline::Line;
use web_sys::Element;
use yew::prelude::*;

/// Lines drawn on each side of the current one. The editor has them all.
const REACH: usize = 60;

#[component]
pub fn Lines() -> Html {
    let handle = use_session_handle();
    let list = use_node_ref();
    let session = handle.session();
    let shown = list.clone();
    use_effect_with(session.run.revision(), move |_| {
        if let Some((current, list)) =
            shown.cast::<Element>().and_then(|list| Some((dom::find(&list, ".current")?, list)))
        {
            list.set_scroll_top(current.offset_top() - list.client_height() * 2 / 3);
        }
    });
    let timeline = session.run.timeline();
    let current = timeline.current_line();
    let line = |(nth, line): (usize, &Line)| {
        let class = match line {
            Line::Note(_) => "note",
            _ if Some(nth) == current => "current",
            _ if Some(nth) > current => "ahead",
            _ => "",
        };
        let onclick = handle.send(PlaybackAction::Seek(timeline.cursor_after_line(nth)));
        html! { <li key={nth} {class} data-number={(nth + 1).to_string()} {onclick}>{ printable(&print_line(line)) }</li> }
    };
    let in_reach = timeline.lines().iter().enumerate().skip(current.unwrap_or(0).saturating_sub(REACH)).take(2 * REACH);
    html! { <ol class="lines" translate="no" ref={list} tabindex="0" aria-label="Script">{ for in_reach.map(line) }</ol> }
}
