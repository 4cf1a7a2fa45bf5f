//! Every index of every log, of which only the columns in sight are drawn.

use crate::components::common::svg::svg;
use crate::platform::hooks::{use_session_handle, use_size};
use raftlens::model::Index;
use raftlens::picture::{self, CELL_WIDTH, Emphasis, NARROWEST_CELL};
use web_sys::Element;
use yew::prelude::*;

/// Columns drawn beyond each edge, so that scrolling never shows a gap.
const OVERSCAN: Index = 3;
const LEGEND: [(&str, &str); 6] = [
    ("key uncommitted", "uncommitted"),
    ("key committed", "committed, ✓ applied"),
    ("key ghost", "overwritten"),
    ("key commit", "commit"),
    ("key match", "match"),
    ("key next", "next"),
];

#[component]
pub fn LogGrid() -> Html {
    let handle = use_session_handle();
    let (frame, scroller) = (use_node_ref(), use_node_ref());
    let width = use_size(&frame).map_or(0, |(width, _)| width);
    let (scrolled_to, onscroll) = use_following(&scroller);
    let session = handle.session();
    let (view, past) = (session.run.view(), session.run.past());
    let columns = picture::LogGrid::columns(view, past);
    let fitting = |pitch| (width.max(660) / pitch) as Index;
    let in_sight = if columns <= fitting(NARROWEST_CELL) { columns } else { fitting(CELL_WIDTH) };
    let first = scrolled_to.unwrap_or(columns).min(columns.saturating_sub(in_sight));
    let window = first.saturating_sub(OVERSCAN).max(1)..=(first + in_sight + OVERSCAN).min(columns);
    let grid = picture::LogGrid::new(view, past, window, width - 2);
    let emphasis = Emphasis { selected: session.panels.selection, highlighted: &session.highlighted() };
    html! {
        <div class="logs">
            <div class="log-title">
                <span class="caps">{ "Logs" }</span>
                <ul class="legend">for (class, label) in LEGEND { <li {class}>{ label }</li> }</ul>
            </div>
            <div class="log-grid" ref={frame}>
                <div aria-hidden="true">{ svg(grid.heads()) }</div>
                <div class="log-scroll" ref={scroller} tabindex="0" role="group" aria-label="Logs" {onscroll}>{ svg(grid.cells(emphasis)) }</div>
            </div>
        </div>
    }
}

/// Keeps to the end of the logs until the reader scrolls back, and then gives the first column in sight.
#[hook]
fn use_following(scroller: &NodeRef) -> (Option<Index>, Callback<Event>) {
    let (scrolled_to, last_set) = (use_state_eq(|| None), use_mut_ref(|| 0));
    let followed = scrolled_to.is_none().then(|| (scroller.clone(), last_set.clone()));
    use_effect(move || {
        if let Some((grid, last_set)) = followed.and_then(|(grid, last_set)| Some((grid.cast::<Element>()?, last_set)))
        {
            grid.set_scroll_left(grid.scroll_width());
            *last_set.borrow_mut() = grid.scroll_left();
        }
    });
    let (scroller, state) = (scroller.clone(), scrolled_to.clone());
    let onscroll = move |_| {
        let Some(grid) = scroller.cast::<Element>() else { return };
        let left = grid.scroll_left();
        // At speed, the log has grown again by the time that our own scrolling is reported.
        let is_our_own = state.is_none() && left >= *last_set.borrow();
        let is_at_end = left + grid.client_width() + CELL_WIDTH / 2 >= grid.scroll_width();
        state.set((!is_our_own && !is_at_end).then_some((left / CELL_WIDTH) as Index));
    };
    (*scrolled_to, Callback::from(onscroll))
}
