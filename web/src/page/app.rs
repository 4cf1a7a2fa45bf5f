//! The page's frame, which follows the address.

use super::deferred::{Deferred, PagePart};
use super::dialogs::{self, DialogKind};
use super::door::Door;
use super::masthead::Masthead;
use super::playground::Playground;
use super::route::Route;
use super::rules;
use super::site::Site;
use super::{course, glossary, lesson_page, logs, messages, practice, seeds, timeouts};
use crate::platform::browser;
use crate::platform::hooks::use_window_event;
use crate::state::{Intent, PlaybackAction};
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let site = (*use_memo((), |()| Site::restore())).clone();
    let route = use_state_eq(|| site.follow_address());
    let dialog = use_state_eq(|| None);
    let on_navigate = {
        let (site, route, dialog) = (site.clone(), route.setter(), dialog.setter());
        Callback::from(move |()| {
            let next = site.follow_address();
            // Another page may have just started a run for the playground to play.
            if next != Route::Playground {
                site.playground.dispatch(PlaybackAction::Pause.into());
                site.playground.dispatch(Intent::Dismiss);
            }
            route.set(next);
            dialog.set(None);
        })
    };
    use_window_event("hashchange", on_navigate.reform(drop));
    let (leaving, dropping) = (site.clone(), site.clone());
    use_window_event("pagehide", Callback::from(move |_| leaving.catch_up()));
    let close_dialog = dialog.setter();
    let close_dialog = Callback::from(move |()| close_dialog.set(None));
    use_window_event("drop", Callback::from(move |event| dropping.open_file(&event, close_dialog.clone())));
    let closing = site.clone();
    let warn_of_unsaved_work = move |event: Event| {
        if !closing.autosave.borrow().shelf.unsaved().is_empty() {
            event.prevent_default();
        }
    };
    use_window_event("beforeunload", Callback::from(warn_of_unsaved_work));
    use_effect_with((*route).clone(), |route| {
        // The glossary scrolls to its term by itself.
        if !matches!(route, Route::Glossary(term) if !term.is_empty()) {
            browser::scroll_to_top();
        }
    });

    let handle = if let Route::Lesson(..) = *route { &site.lesson } else { &site.playground };
    let on_dialog = {
        let (site, handle, dialog) = (site.clone(), handle.clone(), dialog.setter());
        Callback::from(move |kind: Option<DialogKind>| {
            handle.dispatch(PlaybackAction::Pause.into());
            site.catch_up();
            dialog.set(kind);
        })
    };
    let is_bare = matches!(*route, Route::BareTimeouts(_));
    let main = match (*route).clone() {
        Route::Playground | Route::Shared(_) => html! { <Playground site={site.clone()} on_dialog={&on_dialog} /> },
        Route::Lesson(id, step) => {
            html! { <Deferred part={PagePart::Lesson(lesson_page::Props { site: site.clone(), id: id.into(), step, on_navigate })} /> }
        }
        Route::Rules => html! { <Deferred part={PagePart::Rules(rules::Props { site: site.clone() })} /> },
        Route::Course => html! { <Deferred part={PagePart::Course(course::Props { site: site.clone() })} /> },
        Route::Messages => html! { <Deferred part={PagePart::Messages(messages::Props { site: site.clone() })} /> },
        Route::Logs(_) => html! { <Deferred part={PagePart::Logs(logs::Props { site: site.clone() })} /> },
        Route::Timeouts(_) | Route::BareTimeouts(_) => {
            html! { <Deferred part={PagePart::Timeouts(timeouts::Props { is_bare })} /> }
        }
        Route::Seeds(run, claim, change) => {
            html! { <Deferred part={PagePart::Seeds(seeds::Props { run, claim, change })} /> }
        }
        Route::Glossary(wanted) => html! { <Deferred part={PagePart::Glossary(glossary::Props { wanted })} /> },
        Route::Practice => html! { <Deferred part={PagePart::Practice(practice::Props { site: site.clone() })} /> },
        Route::Embedding => html! { <Deferred part={PagePart::Embedding} /> },
        Route::Door => html! { <Door /> },
    };
    let on_close = on_dialog.reform(|()| None);
    let dialog = dialog.map(|kind| dialogs::Props { site: site.clone(), handle: handle.clone(), kind, on_close });
    html! {
        <div class="page">
            if !is_bare { <Masthead route={(*route).clone()} on_dialog={&on_dialog} /> }
            { main }
            if let Some(dialog) = dialog { <Deferred part={PagePart::Dialog(dialog)} /> }
        </div>
    }
}
