use super::common::pace;
use super::narration::{Narration, Notices};
use super::stage::Stage;
use super::transport::stepping;
use super::twins::{TwinStages, TwinWords};
use crate::platform::hooks::use_session_handle;
use yew::prelude::*;

/// A widget that is only to be watched: the stage, one sentence, and buttons to play and step.
#[component]
pub fn Figure() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    html! {
        <div class={classes!("lens", "figure", session.run.twin().map(|_| "with-twin"), pace(&session))}>
            <div class="screen"><Stage twins={html! { <TwinStages /> }} /></div>
            <Notices />
            <div class="figure-foot">{ stepping(&handle) }<Narration twin_words={html! { <TwinWords /> }} /></div>
        </div>
    }
}
