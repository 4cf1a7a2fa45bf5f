//! Buttons that each give one command.

use crate::platform::SessionHandle;
use crate::platform::hooks::use_session_handle;
use crate::state::Intent;
use raftlens::model::Action;
use raftlens::offers::Offer;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub offers: Vec<Offer>,
}

#[component]
pub fn Commands(Props { offers }: &Props) -> Html {
    let handle = use_session_handle();
    offers.iter().map(|offer| command(&handle, offer.clone())).collect()
}

/// Nothing, if the lesson hides it. One that cannot be done stays focusable, and says why when pointed at or pressed.
pub fn command(handle: &SessionHandle, Offer { label, action }: Offer) -> Html {
    let session = handle.session();
    if !session.offers(&action) {
        return Html::default();
    }
    let refusal = session.run.timeline().world().check(&action).err();
    let is_refused = refusal.as_ref().map(|_| "true");
    let title = refusal.map_or_else(|| action.to_string(), |refusal| raftlens::explain::refusal(&refusal).0);
    let is_a_step = matches!(action, Action::Tick { .. } | Action::Run(_) | Action::Deliver(_) | Action::Finish(..));
    html! { <button type="button" data-once={(!is_a_step).then_some("")} {title} aria-disabled={is_refused} onclick={handle.send(action)}>{ label }</button> }
}

pub fn unavailable(handle: &SessionHandle, label: &str, why: &'static str) -> Html {
    html! { <button type="button" title={why} aria-disabled="true" onclick={handle.send(Intent::Notify(why.into()))}>{ label }</button> }
}

pub fn script_of(commands: &[Action]) -> String {
    commands.iter().map(Action::to_string).collect::<Vec<_>>().join("; ")
}
