use super::common::pace;
use super::stage::Stage;
use crate::platform::hooks::{Watched, use_watch};
use crate::platform::{SessionHandle, browser};
use crate::state::PlaybackAction;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub handle: SessionHandle,
    /// The cursor from which the run is played, over and over.
    pub start: usize,
    /// What the picture shows, for whoever cannot see it.
    pub label: AttrValue,
    pub children: Html,
}

/// A stage that is only to be watched, above some words.
#[component]
pub fn Showcase(Props { handle, start, label, children }: &Props) -> Html {
    let watched = use_watch(handle);
    let is_running = use_state(|| !browser::prefers_reduced_motion());
    let session = handle.session();
    let is_playing = session.playback.is_playing;
    {
        let (handle, start) = (handle.clone(), *start);
        use_effect_with((*is_running, is_playing), move |&(is_running, is_playing)| {
            if is_running && !is_playing && !handle.session().run.is_in_the_past() {
                handle.dispatch(PlaybackAction::Seek(start).into());
            }
            if is_running != is_playing {
                handle.dispatch(if is_running { PlaybackAction::Play } else { PlaybackAction::Pause }.into());
            }
        });
    }
    let switch = if *is_running { "Pause" } else { "Play" };
    html! {
        <ContextProvider<Watched> context={watched}>
            <div class={classes!("lens", "showcase", "without-terms", "without-timers", "without-quorum", pace(&session))}>
                <div class="toolbar"><button class="plain" onclick={move |_| is_running.set(!*is_running)}>{ switch }</button></div>
                <div class="screen" role="img" aria-label={label}><div inert=true><Stage /></div></div>
                { children.clone() }
            </div>
        </ContextProvider<Watched>>
    }
}
