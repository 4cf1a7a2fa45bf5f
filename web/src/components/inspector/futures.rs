//! What can still happen to the selected entry.

use super::elections::elections;
use crate::components::common::{explained, heading, script_of};
use crate::platform::SessionHandle;
use crate::state::FutureAction;
use raftlens::explain;
use raftlens::model::{Entry, Fate, Keyword};
use std::rc::Rc;
use yew::prelude::*;

pub fn verdict(handle: &SessionHandle, entry: &Rc<Entry>) -> Html {
    let session = handle.session();
    let (view, past) = (session.run.view(), session.run.past());
    html! {
        <div class="outlook">
            { heading("What can still happen") }
            if let Some(outlook) = &session.futures.outlook {
                <p>
                    <span class={classes!("fate", "verdict", outlook.verdict.word())}>{ outlook.verdict.word() }</span>{ " " }
                    { explained(explain::passage(&explain::reason(view, past, entry, outlook))) }
                </p>
                <div class="actions">{ future_buttons(handle) }</div>
                if past.fate(entry) == Fate::Uncommitted { { elections(handle, Some(entry)) } }
            } else {
                <p class="muted">{ if session.futures.is_searching() { "Searching…" } else { "Pause to find out." } }</p>
            }
        </div>
    }
}

pub fn future_buttons(handle: &SessionHandle) -> Html {
    let session = handle.session();
    html! {
        for (label, ending) in [("Watch it commit", Fate::Committed), ("Watch it be overwritten", Fate::Overwritten)] {
            if let Some(commands) = session.futures.way_to(ending).filter(|way| way.iter().all(|it| session.panels.permits(it))) {
                <button title={script_of(commands)} onclick={handle.send(FutureAction::Watch(ending))}>{ label }</button>
            }
        }
    }
}
