//! What the stage can show besides the lanes: the ring, the sequence diagram, the story and the log grid.

mod in_flight;
mod log_grid;
mod ring;
mod sequence;
mod story;

use crate::platform::hooks::use_session_handle;
use crate::state::{Panel, ViewKind};
use in_flight::InFlightList;
use log_grid::LogGrid;
use ring::Ring;
use sequence::Sequence;
use story::Story;
use yew::prelude::*;

#[component]
pub fn Views() -> Html {
    let handle = use_session_handle();
    let panels = &handle.session().panels;
    let figure = match panels.view() {
        Some(ViewKind::Ring) => Some(html! { <Ring /> }),
        Some(ViewKind::Sequence) => Some(html! { <Sequence /> }),
        Some(ViewKind::Story) => Some(html! { <Story /> }),
        Some(ViewKind::Lanes) | None => None,
    };
    let lists_messages =
        matches!(panels.view(), Some(ViewKind::Ring | ViewKind::Sequence)) && panels.has(Panel::Controls);
    html! {
        <>
            { figure }
            if lists_messages { <InFlightList /> }
            if panels.shows_log_grid() { <LogGrid /> }
        </>
    }
}
