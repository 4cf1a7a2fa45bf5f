//! What can still happen to the selected entry.

use crate::components::common::{explained, heading, row, script_of, table};
use crate::platform::SessionHandle;
use crate::state::{FutureAction, PanelAction};
use raftlens::explain::{self, words};
use raftlens::model::{Entry, Fate, Keyword};
use raftlens::search::{self, Ballot};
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
                if past.fate(entry) == Fate::Uncommitted { { ballots(handle, entry) } }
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

fn ballots(handle: &SessionHandle, entry: &Entry) -> Html {
    let session = handle.session();
    let (view, open) = (session.run.view(), session.panels.shows_ballots);
    // This is drawn anew after each search, so the session remembers whether it is open.
    let onclick = handle.translate(move |event: MouseEvent| {
        event.prevent_default();
        Some(PanelAction::ShowBallots(!open).into())
    });
    let holders = view.holders(entry);
    let line = |Ballot { candidate, supporters, wins }| {
        let has_it = if holders.contains(candidate) { "yes" } else { "no" };
        row(&[
            &candidate.to_string(),
            has_it,
            &words::names(supporters).to_string(),
            if wins { "✓ yes" } else { "✕ no" },
        ])
    };
    html! {
        <details {open}>
            <summary {onclick}>{ "Who could win an election now" }</summary>
            { table("", &["Node", "Has it", "Votes of", "Wins"], search::ballots(view).into_iter().map(line).collect()) }
            <p class="muted">{ "Going by their logs, with every node running and in reach." }</p>
        </details>
    }
}
