use crate::components::narration::told;
use crate::platform::SessionHandle;
use crate::platform::hooks::use_session_handle;
use crate::state::{PlaybackAction, ShownTwin};
use raftlens::explain::{self, Wording, twins};
use yew::prelude::*;

/// The two sentences side by side, under a word on how the runs compare.
#[component]
pub fn TwinWords() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let Some(shown) = session.run.twin() else { return Html::default() };
    let plain = |words: String| html! { words };
    let theirs = match (shown.stop(), explain::headline(shown.twin.timeline())) {
        _ if shown.is_behind(session.run.timeline()) => plain("Playing the twin…".into()),
        (Some(stop), _) => plain(twins::stop(stop).named(session.names()).to_string()),
        (None, None) => plain("Nothing important has happened.".into()),
        // The twin's names must not light up this run's nodes and entries.
        (None, Some(told)) => {
            let Wording { headline, because } = told.explanation.wording().named(session.names());
            html! { <>{ headline.to_string() }{ " " }<span class="because">{ because.to_string() }</span></> }
        }
    };
    html! {
        <>
            <div class="two-sentences" tabindex="0" role="group" aria-label="What happened in each">
                <div>{ told(&session, explain::headline(session.run.timeline())) }</div>
                <p class={classes!("sentence", shown.stop().map(|_| "stopped"))}><span class="whose">{ "In the twin: " }</span>{ theirs }</p>
            </div>
            <p class={classes!("comparison", shown.parting().map(|_| "parting"))}>{ comparison(&handle, shown) }</p>
        </>
    }
}

fn comparison(handle: &SessionHandle, shown: &ShownTwin) -> Html {
    let session = handle.session();
    let go = |place, label| html! { <button class="plain" onclick={handle.send(PlaybackAction::SeekPair(place))}>{ label }</button> };
    match &shown.twin.difference {
        Some((place, difference)) if *place == shown.place() => {
            html! { <><strong>{ "First difference. " }</strong>{ twins::difference(difference).named(session.names()).to_string() }</> }
        }
        Some((place, _)) if *place < shown.place() => {
            html! { <>{ "The two runs now differ. " }{ go(*place, "Go to the first difference") }</> }
        }
        // A lesson may be about to ask.
        Some((place, _)) if session.lesson.is_none() => {
            html! { <>{ "No difference yet. " }{ go(*place, "Go to the first difference") }</> }
        }
        _ if shown.stop().is_some() => html! { "There was no difference before the twin stopped." },
        _ => html! { "No difference yet." },
    }
}
