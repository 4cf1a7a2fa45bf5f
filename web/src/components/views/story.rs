use crate::components::common::{MomentLine, moment};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, Sentence};
use raftlens::model::EventId;
use raftlens::timeline::Timeline;
use web_sys::Element;
use yew::prelude::*;

const PAGE: usize = 80;
/// So many of the latest steps are all read. Before them, steps of nothing but heartbeats are passed over.
const RECENT_STEPS: usize = 300;
/// Steps read for each line asked for, which bounds the search through idle rounds of autopilot.
const STEPS_PER_LINE: usize = 25;

#[component]
pub fn Story() -> Html {
    let handle = use_session_handle();
    let viewport = use_node_ref();
    let wanted = use_state(|| PAGE);
    let session = handle.session();
    use_scrolled_to_end(&viewport, session.run.revision());
    let (lines, has_more) = latest_lines(session.run.timeline(), *wanted);
    let is_empty = lines.is_empty() && !has_more;
    let line = |(event, said): (EventId, Sentence)| {
        let when = format!("tick {}", session.run.past().event(event).tick);
        moment(&handle, MomentLine { event, tone: "plain", when, text: said.text })
    };
    html! {
        <div class="viewport scrolls" ref={viewport} tabindex="0" role="group" aria-label="Story">
            if has_more { <button class="small" onclick={move |_| wanted.set(*wanted + PAGE)}>{ "Show earlier lines" }</button> }
            if is_empty { <p class="muted">{ "Nothing has happened yet." }</p> }
            <ol class="moments">{ for lines.into_iter().rev().map(line) }</ol>
        </div>
    }
}

/// Latest first, and whether there may be more before them.
fn latest_lines(timeline: &Timeline, wanted: usize) -> (Vec<(EventId, Sentence)>, bool) {
    let first_recent = timeline.cursor().saturating_sub(RECENT_STEPS);
    let older = timeline.past_at(first_recent).without_heartbeats(0).rev().map(|(id, _)| timeline.cursor_after(id));
    let mut steps = (first_recent + 1..=timeline.cursor()).rev().chain(older).filter(|&step| step > 0);
    let (mut lines, mut last) = (Vec::new(), None);
    for _ in 0..wanted * STEPS_PER_LINE {
        let Some(step) = steps.find(|&step| Some(step) != last) else { return (lines, false) };
        if lines.len() >= wanted {
            break;
        }
        lines.extend(explain::highlights(timeline, step).into_iter().rev());
        last = Some(step);
    }
    (lines, true)
}

/// Scrolls a list to the present whenever `version` changes.
#[hook]
pub fn use_scrolled_to_end(list: &NodeRef, version: u64) {
    let list = list.clone();
    use_effect_with(version, move |_| {
        list.cast::<Element>().iter().for_each(|list| list.set_scroll_top(list.scroll_height()))
    });
}
