//! The main figure: the lanes, or another view.

mod lanes;
mod target_menu;

pub use lanes::Lanes;

use super::common::svg;
use super::deferred::{Deferred, Part};
use crate::platform::hooks::use_session_handle;
use crate::state::{PanelAction, ViewKind};
use yew::prelude::*;

#[component]
pub fn Stage() -> Html {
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
            if has_lanes && session.run.twin().is_some() { <Deferred part={Part::TwinStages} /> } else if has_lanes { <Lanes /> }
            if !has_lanes || panels.shows_log_grid() { <Deferred part={Part::Views} /> }
        </section>
    }
}
