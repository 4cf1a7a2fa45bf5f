//! The main figure: the lanes, or another view.

mod lanes;
mod target_menu;

pub use lanes::{Lanes, still_lanes};

use super::common::svg;
use crate::platform::hooks::use_session_handle;
use crate::state::{PanelAction, ViewKind};
use yew::prelude::*;

/// Each is shown only when the session calls for it. They are in the second wasm file, so the parent supplies them.
#[derive(Properties, PartialEq)]
pub struct Props {
    #[prop_or_default]
    pub twins: Html,
    /// Every view but the lanes.
    #[prop_or_default]
    pub views: Html,
}

#[component]
pub fn Stage(Props { twins, views }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let panels = &session.panels;
    // The lanes offer a menu in place, and keep their events to themselves.
    let inspect = |event: &Event| Some(PanelAction::Inspect(svg::target_of(event)?.0.subject()?).into());
    let onclick = handle.translate(move |event: MouseEvent| inspect(&event));
    let onkeydown = handle.translate(move |event: KeyboardEvent| inspect(&event).filter(|_| svg::takes_press(&event)));
    let has_lanes = panels.view() == Some(ViewKind::Lanes);
    html! {
        <section class="stage" role="group" aria-label="Stage" {onclick} {onkeydown}>
            if has_lanes && session.run.twin().is_some() { { twins.clone() } } else if has_lanes { <Lanes /> }
            if !has_lanes || panels.shows_log_grid() { { views.clone() } }
        </section>
    }
}
