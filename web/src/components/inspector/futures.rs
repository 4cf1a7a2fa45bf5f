//! What can still happen to the selected entry.

use super::heading;
use crate::components::Screen;
use crate::components::dom::{El, el, row, table, text};
use crate::components::screen::actions;
use crate::state::Intent;
use raftlens::explain::{self, words};
use raftlens::model::{Action, Entry, Fate, Keyword};
use raftlens::search::{self};
use std::rc::Rc;
use yew::MouseEvent;

pub fn verdict(screen: &Screen, entry: &Entry) -> El {
    let block = el("div", "outlook").child(heading("What can still happen"));
    let Some(outlook) = &screen.session.foresight.outlook else {
        let why = if screen.session.foresight.is_searching() { "Searching…" } else { "Pause to find out." };
        return block.child(text("p", "muted", why));
    };
    let watch = |label, future: &Option<Vec<Action>>, ending| {
        let commands = future.as_ref().filter(|commands| !commands.is_empty())?;
        Some(screen.button("", label, Intent::Foresee(ending)).attr("title", &script_of(commands)))
    };
    let verdict = text("span", "", outlook.verdict.word()).attr("class", &format!("fate verdict {}", outlook.verdict));
    block
        .child(
            el("p", "")
                .child(verdict)
                .text(" ")
                .text(&explain::reason(screen.view, screen.past, entry, outlook).to_string()),
        )
        .child(actions([
            watch("Watch it commit", &outlook.commit, Fate::Committed),
            watch("Watch it be overwritten", &outlook.overwrite, Fate::Overwritten),
        ]))
        .maybe((screen.past.fate(entry) == Fate::Uncommitted).then(|| ballots(screen, entry)))
}

pub fn script_of(commands: &[Action]) -> String {
    commands.iter().map(Action::to_string).collect::<Vec<_>>().join("; ")
}

fn ballots(screen: &Screen, entry: &Entry) -> El {
    // The block is drawn anew after each search, so the session remembers whether it is open.
    let toggle = screen.on(Rc::new(|event: MouseEvent| {
        event.prevent_default();
        Some(Intent::ui(|ui| ui.shows_ballots ^= true))
    }));
    let holders = screen.view.holders(entry);
    let line = |ballot: search::Ballot| {
        let has = if holders.contains(ballot.candidate) { "yes" } else { "no" };
        row(&[
            &ballot.candidate.to_string(),
            has,
            &words::names(ballot.supporters).to_string(),
            if ballot.wins { "✓ yes" } else { "✕ no" },
        ])
    };
    el("details", "")
        .attr_if(screen.session.ui.shows_ballots, "open", "")
        .child(text("summary", "", "Who could win an election now").on_click(toggle))
        .child(table(
            &["Node", "Has it", "Votes of", "Wins"],
            search::ballots(screen.view).into_iter().map(line).collect(),
        ))
        .child(text("p", "muted", "Going by their logs, with every node running and in reach."))
}
