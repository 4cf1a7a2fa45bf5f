//! The verdict on the logs, who could win, and which entries are safe.

use crate::components::common::{row, table, with_code};
use crate::page::site::Site;
use crate::platform::browser;
use crate::state::{Load, Origin, Purpose, row_name};
use gloo_timers::callback::Interval;
use raftlens::explain::{self, Wording, words};
use raftlens::logs::{self, EntrySafety, Judgement, Sliced};
use raftlens::model::{Names, Position, StatedLog};
use raftlens::reenact::{self, LogsReport};
use std::rc::Rc;
use yew::prelude::*;

/// The search stops for the browser after this long.
const SLICE_MILLIS: u64 = 12;

/// None until the search has ended for these very logs.
#[hook]
pub fn use_answer(logs: Option<Vec<StatedLog>>) -> Option<Rc<LogsReport>> {
    let found = use_state(|| None);
    let (setter, is_found) = (found.setter(), found.as_ref().is_some_and(|(asked, _)| Some(asked) == logs.as_ref()));
    use_effect_with(logs.filter(|_| !is_found), move |logs| {
        let searching = logs.clone().map(|logs| {
            let mut search = Some(Sliced::new(reenact::answer(logs.clone(), Names::Paper)));
            let mut work = move || {
                let enough = browser::now() + SLICE_MILLIS;
                while let Some(sliced) = search.as_mut().filter(|_| browser::now() < enough) {
                    if let Some(answer) = sliced.advance() {
                        search = None;
                        setter.set(Some((logs.clone(), Rc::new(answer))));
                    }
                }
            };
            work();
            Interval::new(0, work)
        });
        move || drop(searching)
    });
    found.as_ref().filter(|_| is_found).map(|(_, answer)| Rc::clone(answer))
}

pub fn mistake(why: &str) -> Html {
    html! { <p class="notice"><span>{ with_code(why) }</span></p> }
}

pub fn verdict(answer: Option<&LogsReport>) -> Html {
    let Some(LogsReport { judgement, .. }) = answer else { return html! { <p class="muted">{ "Searching…" }</p> } };
    let Wording { headline, because } = explain::logs::judgement(judgement).named(Names::Paper);
    html! { <div class={judgement.verdict()}><h2>{ headline.to_string() }</h2><p>{ because.to_string() }</p></div> }
}

pub fn details(site: &Site, logs: &[StatedLog], answer: &LogsReport) -> Html {
    let open = |script: String, purpose: Purpose| {
        let site = site.clone();
        move |_| site.open_in_playground(Load::new(script.clone(), purpose.clone()).into())
    };
    let named = |name: &str| Origin::Named(name.into());
    let cluster = logs::cluster_of(logs);
    let is_whole = matches!(answer.judgement, Judgement::Possible(_)) && !cluster.contains(&StatedLog::Any);
    html! {
        <>
            <div class="actions">
                if let Some(history) = answer.history.clone().filter(|_| logs.iter().any(|log| !log.terms().is_empty())) {
                    <button class="strong" onclick={open(history, Purpose::Watch(named("How these logs came about")))}>{ "Watch how" }</button>
                }
                if !matches!(answer.judgement, Judgement::Flawed(_)) {
                    <button onclick={open(reenact::opening(&cluster, Names::Paper), Purpose::Open(named("From stated logs")))}>{ "Play on from these logs" }</button>
                }
            </div>
            if logs.len() == 1 { <p class="muted">{ "A single log is judged as one of three, beside two logs that may be anything." }</p> }
            if is_whole { <div class="beside">{ elections(logs) }{ entries(site, logs, &answer.entries) }</div> }
        </>
    }
}

fn elections(logs: &[StatedLog]) -> Html {
    let electable = logs::electable(logs);
    let line = |(nth, supporters): (usize, _)| {
        let wins = electable.iter().any(|node| node.slot() == nth + 1);
        row(&[
            &row_name(nth),
            &words::names(supporters).named(Names::Paper).to_string(),
            if wins { "✓ yes" } else { "✕ no" },
        ])
    };
    let winners = words::names(electable).named(Names::Paper);
    html! {
        <section aria-label="Who could win">
            <h2>{ format!("Who could win now: {winners}") }</h2>
            { table("", &["Server", "Would get the votes of", "Wins"], logs::supporters(logs).into_iter().enumerate().map(line).collect()) }
            <p class="muted">{ "A server votes for a log whose last term is later than its own. If the last terms are equal, the log must be at least as long." }</p>
        </section>
    }
}

fn entries(site: &Site, logs: &[StatedLog], entries: &[(Position, EntrySafety)]) -> Html {
    let with = |wanted| entries.iter().filter(move |(_, safety)| *safety == wanted).map(|(entry, _)| entry);
    let safe = match with(EntrySafety::Safe).next_back() {
        None => "No entry is known to be safe".into(),
        Some(Position { index, term }) => format!("Safe: up to index {index} of term {term}"),
    };
    let removal = |(entry, safety): &(Position, EntrySafety)| {
        let EntrySafety::Removable(reigns) = safety else { return None };
        let (site, logs, entry, reigns) = (site.clone(), logs.to_vec(), *entry, reigns.clone());
        let onclick = move |_| {
            let script = reenact::removal(&logs, entry, &reigns, Names::Paper);
            let purpose = Purpose::Watch(Origin::Named(format!("How {entry} is lost")));
            script.into_iter().for_each(|script| site.open_in_playground(Load::new(script, purpose.clone()).into()));
        };
        Some(
            html! { <button class="small" {onclick}>{ format!("Index {}, term {}", entry.index, entry.term) }</button> },
        )
    };
    let removals: Vec<_> = entries.iter().filter_map(removal).collect();
    html! {
        <section aria-label="Safe entries">
            <h2>{ safe }</h2>
            <p>{ "Every future leader will have a safe entry. The grid marks each with ✓." }</p>
            if !removals.is_empty() {
                <p>{ "These entries can still be lost. Press one to watch a run that removes it." }</p>
                <div class="actions">{ removals }</div>
            }
            if let Some(Position { index, .. }) = with(EntrySafety::Unknown).next() {
                <p>{ format!("The search ran out of its budget for the other entries, from index {index} on.") }</p>
            }
        </section>
    }
}
