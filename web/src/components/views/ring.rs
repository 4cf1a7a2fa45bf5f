use crate::components::common::svg::svg;
use crate::platform::hooks::{use_session_handle, use_size};
use raftlens::picture::{self, Emphasis};
use yew::prelude::*;

#[component]
pub fn Ring() -> Html {
    let handle = use_session_handle();
    let viewport = use_node_ref();
    let room = use_size(&viewport).unwrap_or(picture::CLUSTER_SIZE);
    let session = handle.session();
    let (run, timeline) = (&session.run, session.run.timeline());
    let step = run.before().map_or(0..0, |_| timeline.events_of(timeline.cursor()));
    let arrivals: Vec<_> = run.past().events_in(step).collect();
    let emphasis = Emphasis { selected: session.panels.selection, highlighted: &session.highlighted() };
    html! {
        <div class="viewport" ref={viewport} role="group" aria-label="Ring">
            { svg(picture::cluster(run.view(), run.past(), &arrivals, emphasis, room)) }
        </div>
    }
}
