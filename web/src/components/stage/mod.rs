//! The main figure: the lanes, the ring, the sequence diagram or the story.

mod in_flight;
mod lanes;
mod log_grid;
mod ring;
mod sequence;
mod story;
mod svg;
mod target_menu;

use crate::platform::hooks::use_store;
use crate::state::{Panel, PanelAction, ViewKind};
use in_flight::InFlightList;
use lanes::Lanes;
use log_grid::LogGrid;
use ring::Ring;
use sequence::Sequence;
use story::Story;
use yew::prelude::*;

#[component]
pub fn Stage() -> Html {
    let store = use_store();
    let session = store.session();
    let (panels, view) = (&session.panels, session.panels.view());
    // The lanes offer a menu in place, and keep their events to themselves.
    let inspect = |event: &Event| Some(PanelAction::Inspect(svg::target_of(event)?.0.subject()?).into());
    let onclick = store.translate(move |event: MouseEvent| inspect(&event));
    let onkeydown = store.translate(move |event: KeyboardEvent| inspect(&event).filter(|_| svg::takes_press(&event)));
    let figure = view.map(|view| match view {
        ViewKind::Lanes => html! { <Lanes /> },
        ViewKind::Ring => html! { <Ring /> },
        ViewKind::Sequence => html! { <Sequence /> },
        ViewKind::Story => html! { <Story /> },
    });
    html! {
        <section class="stage" role="group" aria-label="Stage" {onclick} {onkeydown}>
            { figure }
            if view.is_some_and(|view| view != ViewKind::Lanes) && panels.has(Panel::Controls) { <InFlightList /> }
            if panels.shows_log_grid() { <LogGrid /> }
        </section>
    }
}
