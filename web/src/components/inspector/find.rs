//! "Find a run that breaks it". The search belongs to this panel, and ends when that closes.

use crate::components::common::{Filled, heading, with_code};
use crate::platform::hooks::use_session_handle;
use crate::platform::{SessionHandle, dom};
use crate::state::{FindAction, Finding, Load, Origin, Outcome, Purpose, usual_claim};
use gloo_timers::callback::Timeout;
use raftlens::explain::{captioned, finding};
use raftlens::model::{Action, Settings};
use raftlens::script::{print_change, print_script};
use raftlens::share::StoredTwin;
use raftlens::twin::Change;
use yew::prelude::*;

#[component]
pub fn Find() -> Html {
    let handle = use_session_handle();
    // A search is too large to copy, as `use_reducer` would have it.
    let (state, redraw) = (use_mut_ref(Finding::default), use_force_update());
    let send = {
        let state = state.clone();
        Callback::from(move |action| {
            state.replace(state.take().reduce(action));
            redraw.force_update();
        })
    };
    let is_searching = matches!(*state.borrow(), Finding::Searching(..));
    let next_slice = send.clone();
    use_effect(move || {
        let timer = is_searching.then(|| Timeout::new(0, move || next_slice.emit(FindAction::Continue)));
        move || drop(timer)
    });

    let session = handle.session();
    let claim = usual_claim(session.run.timeline());
    let typed = use_state(|| None::<String>);
    let value = typed.as_ref().unwrap_or(&claim).clone();
    // A result is about one claim and one set of broken rules.
    let broken: Vec<_> = session.run.view().nodes.iter().map(|node| node.broken).filter(|it| !it.is_empty()).collect();
    let forget = send.clone();
    use_effect_with((value.clone(), broken), move |_| forget.emit(FindAction::Forget));
    let onsubmit = {
        let (handle, send) = (handle.clone(), send.clone());
        move |event: SubmitEvent| {
            if let Some(filled) = Filled::of(&event) {
                send.emit(FindAction::Start(Box::new(handle.session().run.timeline().fork()), filled.text("claim")));
            }
        }
    };
    let label = if value == claim { "Find a run that breaks it" } else { "Find such a run" };
    let oninput = move |event: InputEvent| typed.set(Some(dom::value_of(&event)));
    let result = match &*state.borrow() {
        Finding::Idle => {
            html! { <p class="muted">{ with_code("Any claim will do, such as `n3 is leader`. The search starts from the moment shown.") }</p> }
        }
        Finding::Refused(why) => html! { <p class="feedback bad" role="alert">{ with_code(why) }</p> },
        Finding::Searching(finder, _) => html! {
            <div class="searching">
                <progress max="100" value={finder.percent().to_string()} aria-label="Searching" />
                <button class="small" onclick={send.reform(|_| FindAction::Stop)}>{ "Stop" }</button>
                <p class="muted">{ format!("{} states so far", finder.report().states) }</p>
            </div>
        },
        Finding::Over(outcome) => self::outcome(&handle, outcome, &value, &send),
    };
    html! {
        <>
            { heading("Find a run") }
            <form class="fields" {onsubmit}>
                <label class="wide stacked">
                    <span>{ "In which this holds" }</span>
                    <input name="claim" class="text" {value} {oninput} autocomplete="off" autocapitalize="off" spellcheck="false" />
                </label>
                <button class="strong">{ label }</button>
            </form>
            <div class="found" aria-live={if is_searching { "off" } else { "polite" }}>{ result }</div>
        </>
    }
}

fn outcome(handle: &SessionHandle, outcome: &Outcome, claim: &str, send: &Callback<FindAction>) -> Html {
    let report = &outcome.report;
    match report.found.as_deref() {
        Some([]) => html! { <p>{ "That holds already." }</p> },
        Some(actions) => {
            let is_rules_doing = !outcome.start.view().broken_rules().is_empty();
            let lead = if is_rules_doing {
                "Found one. With the rules mended, the same commands do not bring it about."
            } else {
                "Found one."
            };
            html! { <><p>{ lead }</p>{ run(handle, outcome, actions, is_rules_doing) }</> }
        }
        None => html! {
            <>
                <p>{ finding::nothing_found(report, outcome.was_stopped).to_string() }</p>
                { report.better_settings.map(|settings| retry(handle, outcome, settings, claim, send)) }
                if let Some(actions) = &report.regardless { <p>{ finding::REGARDLESS }{ "." }</p>{ run(handle, outcome, actions, false) } }
            </>
        },
    }
}

fn run(handle: &SessionHandle, outcome: &Outcome, actions: &[Action], has_twin: bool) -> Html {
    let lines = captioned(&outcome.start, actions);
    html! {
        <>
            <div class="actions">
                <button onclick={handle.send(outcome.watch(actions, None))}>{ "Watch it" }</button>
                if has_twin {
                    <button onclick={handle.send(outcome.watch(actions, Some(StoredTwin::changed("mend"))))}>{ "Watch it beside its mended twin" }</button>
                }
            </div>
            <ol class="chapters">for caption in lines.iter().filter_map(|line| line.split_once("  # ")) { <li>{ caption.1 }</li> }</ol>
        </>
    }
}

fn retry(
    handle: &SessionHandle,
    outcome: &Outcome,
    settings: Settings,
    claim: &str,
    send: &Callback<FindAction>,
) -> Html {
    let change = print_change(&Change::Settings(settings), outcome.start.settings());
    let (handle, send, claim, start) = (handle.clone(), send.clone(), claim.to_owned(), outcome.under(settings));
    let origin = Origin::Named(format!("With {change}"));
    let onclick = move |_| {
        handle.dispatch(Load::new(print_script(&start), Purpose::Open(origin.clone())).into());
        send.emit(FindAction::Start(Box::new(start.clone()), claim.clone()));
    };
    html! { <><p>{ finding::hidden_by_settings(&change).to_string() }</p><button {onclick}>{ format!("Try with {change}") }</button></> }
}
