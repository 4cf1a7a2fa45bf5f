//! Who could win an election now.

use crate::components::common::{row, table};
use crate::platform::SessionHandle;
use crate::state::PanelAction;
use raftlens::explain::words;
use raftlens::model::Entry;
use raftlens::search::{self, Ballot};
use yew::prelude::*;

/// With an `entry`, it also says which nodes have that entry.
pub fn elections(handle: &SessionHandle, entry: Option<&Entry>) -> Html {
    let session = handle.session();
    let (view, open) = (session.run.view(), session.panels.shows_ballots);
    // This is drawn anew after each search, so the session remembers whether it is open.
    let onclick = handle.translate(move |event: MouseEvent| {
        event.prevent_default();
        Some(PanelAction::ShowBallots(!open).into())
    });
    let line = |Ballot { candidate, supporters, wins }| {
        let last = view.node(candidate).map(|node| node.log.last()).unwrap_or_default();
        let log = match entry {
            Some(entry) => if view.holders(entry).contains(candidate) { "yes" } else { "no" }.into(),
            None if last.index == 0 => "none".into(),
            None => format!("index {}, term {}", last.index, last.term),
        };
        let votes = words::names(supporters).named(view.names()).to_string();
        row(&[&view.name(candidate), &log, &votes, if wins { "✓ yes" } else { "✕ no" }])
    };
    let headings = ["Node", if entry.is_some() { "Has it" } else { "Last entry" }, "Votes of", "Wins"];
    html! {
        <details {open}>
            <summary {onclick}>{ "Who could win an election now" }</summary>
            { table("", &headings, search::ballots(view).into_iter().map(line).collect()) }
            <p class="muted">{ "This goes by the logs alone, as if every node were running and could be reached." }</p>
        </details>
    }
}
