use super::dialogs::{DialogKind, export};
use super::route::Route;
use super::site::Site;
use crate::components::{PageLinks, Workbench, on_key};
use crate::platform::hooks::{use_watch, use_window_event};
use crate::platform::{SessionHandle, browser, dom};
use crate::state::PanelAction;
use raftlens::script::print_script;
use raftlens::share::{FRAGMENT_PREFIX, Moment};
use raftlens::timeline::Timeline;
use wasm_bindgen::JsCast;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub site: Site,
    pub on_dialog: Callback<Option<DialogKind>>,
}

#[component]
pub fn Playground(Props { site, on_dialog }: &Props) -> Html {
    let handle = &site.playground;
    use_watch(handle);
    use_page_keys(handle);
    use_title("Playground".into());
    let session = handle.session();
    let is_presenting = session.panels.is_presenting;
    use_effect_with(is_presenting, |&is_on| {
        if !is_on {
            browser::set_fullscreen(false);
        }
    });
    // The browser keeps the Escape key that ends full screen to itself.
    use_window_event(
        "fullscreenchange",
        handle.translate(|_| (!browser::is_fullscreen()).then(|| PanelAction::Present(false).into())),
    );

    let is_new_here = site.is_first_visit && session.run.revision() == 0;
    let welcomed = site.clone();
    use_effect_with(is_new_here, move |&is_new_here| {
        if !is_new_here {
            welcomed.note_welcomed();
        }
    });
    let unsaved = site.autosave.borrow().shelf.unsaved().to_vec();
    let links = PageLinks {
        on_new_cluster: Some(on_dialog.reform(|_| Some(DialogKind::NewCluster))),
        on_many_seeds: Some(Callback::from({
            let handle = handle.clone();
            move |_| browser::visit(&route_for_seeds(handle.session().run.timeline()).address())
        })),
        ..PageLinks::default()
    };
    html! {
        <main class="workbench">
            <h1 class="unseen">{ "Playground" }</h1>
            if !unsaved.is_empty() {
                <div class="notice unsaved">
                    <p role="alert">{ "Your work is not being saved: this browser's storage is full or blocked." }</p>
                    <button class="small strong" onclick={move |_| unsaved.iter().for_each(export)}>{ "Download it" }</button>
                    <button class="small" onclick={on_dialog.reform(|_| Some(DialogKind::Runs))}>{ "Make room" }</button>
                </div>
            }
            if let Some(lesson) = site.left_off.as_ref().filter(|_| session.run.edits() <= 1 && !is_presenting) {
                <p class="left-off">{ "This is your latest run. " }<a href={lesson.address()}>{ "Carry on with your lesson" }</a></p>
            }
            <Workbench handle={handle.clone()} {links} />
            if is_new_here && !is_presenting {
                <p class="welcome"><span>{ "This is the real raft-rs library, running in your browser. " }</span><a href="#/lessons">{ "Start the course" }</a></p>
            }
        </main>
    }
}

/// The page for a run up to its cursor. It waits for the latest operation, or else for a leader.
fn route_for_seeds(run: &Timeline) -> Route {
    let (fragment, past) = (Moment::new(print_script(&run.fork()), 0).to_fragment(), run.past());
    let claim = match past.operations().len() {
        last if past.operations().last().is_some_and(|record| past.took(record).is_none()) => {
            format!("operation {last} is ok")
        }
        _ => "leaders != none".into(),
    };
    Route::Seeds(fragment.trim_start_matches(FRAGMENT_PREFIX).into(), claim.replace(' ', "%20"), String::new())
}

/// The shortcuts work while nothing has the focus too. A workbench hears the keys pressed inside it.
#[hook]
pub fn use_page_keys(handle: &SessionHandle) {
    let handle = handle.clone();
    let on_window_key = move |event: Event| {
        if let Some(event) = event.dyn_ref().filter(|_| dom::around(&event, ".lens").is_none()) {
            on_key(&handle, event);
        }
    };
    use_window_event("keydown", Callback::from(on_window_key));
}

#[hook]
pub fn use_title(place: String) {
    use_effect_with(place, |place| browser::set_title(&format!("{place} · raftlens")));
}
