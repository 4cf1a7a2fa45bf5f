use super::titles;
use crate::components::common::safety_badge;
use crate::components::stage::{Lanes, still_lanes};
use crate::platform::hooks::{use_session_handle, use_size};
use crate::state::Intent;
use raftlens::history::Past;
use raftlens::picture::{self, Room};
use yew::prelude::*;

#[component]
pub fn TwinStages() -> Html {
    let handle = use_session_handle();
    let viewport = use_node_ref();
    let size = use_size(&viewport);
    // A narrow screen shows one of the two at a time.
    let shows_twin = use_state(|| false);
    let session = handle.session();
    let Some(shown) = session.run.twin() else { return Html::default() };
    let [ours, theirs] = titles(shown, session.run.timeline());
    let scene = shown
        .scene()
        .moving_from(shown.before.as_ref().filter(|_| !session.playback.is_rushing()))
        .shown_to(session.panels.audience());
    let room = |(width, height)| Room { width, height: session.panels.has_fixed_height().then_some(height) };
    let can_close = session.lesson.is_none() && !session.panels.is_widget();
    let tab = |label, is_twin| {
        let (is_pressed, choose) = ((*shows_twin == is_twin).to_string(), shows_twin.setter());
        html! { <button class="tab" aria-pressed={is_pressed} onclick={move |_| choose.set(is_twin)}>{ label }</button> }
    };
    html! {
        <div class={classes!("twins", shown.parting().map(|_| "parting"), shows_twin.then_some("showing-twin"))}>
            <div class="tabs which">{ tab("This run", false) }{ tab("Its twin", true) }</div>
            <div class="world" role="group" aria-label={ours.clone()}>
                <div class="world-head"><strong>{ ours }</strong>{ badge(session.run.past(), session.run.is_linearizable()) }</div>
                <Lanes />
            </div>
            <div class={classes!("world", shown.stop().map(|_| "stopped"))} role="group" aria-label={theirs.clone()}>
                <div class="world-head">
                    <strong>{ theirs }</strong>
                    { badge(shown.past(), shown.is_linearizable) }
                    if can_close { <button class="plain close" aria-label="Close the twin" onclick={handle.send(Intent::Compare(None))} /> }
                </div>
                { still_lanes(viewport, size.map(|size| picture::still(&scene, room(size)))) }
            </div>
        </div>
    }
}

fn badge(past: Past, is_linearizable: Option<bool>) -> Html {
    let (class, text) = safety_badge(past, is_linearizable).unwrap_or(("verdict holds", "✓ Safety holds".into()));
    html! { <span {class}>{ text }</span> }
}
