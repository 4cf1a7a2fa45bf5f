//! The paper's Figure 2, clause by clause, and the other rules that can be broken.

mod figure_2;

use super::article::article;
use super::dialogs::watch;
use super::playground::use_title;
use super::route::Route;
use super::site::Site;
use crate::components::Workbench;
use crate::components::common::host_source::host_line;
use crate::platform::{SessionHandle, browser};
use crate::state::{EXAMPLES, Embedding, Load, Origin, Panel, PanelAction, Purpose, Session, without_expects};
use figure_2::{Clause, FIGURE_2};
use raftlens::explain::breakable::{KeptBy, about};
use raftlens::model::{BreakableRule, Keyword};
use raftlens::script::print_script;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

#[component]
pub fn RulesPage(Props { site }: &Props) -> Html {
    use_title("Rules".into());
    // The section and the place of the clause whose run is shown.
    let watched = use_state(|| None);
    let clause = |place: (usize, usize), clause: &Clause| {
        let (is_open, watched) = (*watched == Some(place), watched.setter());
        html! {
            <li>
                <p class="statement">{ clause.rule }</p>
                if !clause.in_raft_rs.is_empty() { <p class="muted"><strong>{ "In raft-rs: " }</strong>{ clause.in_raft_rs }</p> }
                <div class="actions">
                    <button aria-expanded={is_open.to_string()} onclick={move |_| watched.set((!is_open).then_some(place))}>{ "Watch it act" }</button>
                    for &rule in clause.breakable { { failure_button(site, rule) } }
                </div>
                if is_open { <ClauseRun site={site.clone()} {place} /> }
                if !clause.breakable.is_empty() {
                    <details><summary>{ "How raftlens breaks it" }</summary>for &rule in clause.breakable { { how_it_is_broken(rule) } }</details>
                }
            </li>
        }
    };
    let is_in_figure =
        |rule| FIGURE_2.iter().flat_map(|(_, clauses)| *clauses).any(|clause| clause.breakable.contains(rule));
    let body = html! {
        <>
            for (section, (name, clauses)) in FIGURE_2.iter().enumerate() {
                <section><h2>{ *name }</h2><ul class="rules">for (nth, it) in clauses.iter().enumerate() { { clause((section, nth), it) } }</ul></section>
            }
            <section>
                <h2>{ "Beyond Figure 2" }</h2>
                <p>{ "Snapshots, reads and membership changes have rules too. raft-rs leaves these four to the program around it." }</p>
                <ul class="rules">
                    for &rule in BreakableRule::ALL.iter().filter(|rule| !is_in_figure(*rule)) {
                        <li>
                            <p class="statement">{ about(rule).statement }</p>
                            <div class="actions">{ failure_button(site, rule) }</div>
                            <details><summary>{ "How raftlens breaks it" }</summary>{ how_it_is_broken(rule) }</details>
                        </li>
                    }
                </ul>
            </section>
        </>
    };
    let lead = "Figure 2 of the Raft paper has the whole algorithm on one page. Watch each of its rules act on the real library, or see what goes wrong without it.";
    article("The rules of Raft", lead, body)
}

#[derive(Properties, PartialEq)]
struct ClauseRunProps {
    site: Site,
    place: (usize, usize),
}

#[component]
fn ClauseRun(ClauseRunProps { site, place }: &ClauseRunProps) -> Html {
    let shown = use_memo(*place, |&(section, nth)| {
        let run = FIGURE_2[section].1[nth].play();
        let (script, cursor, mut session) =
            (without_expects(&print_script(&run)), run.cursor(), Session::new(run.fork()));
        let figure = Embedding { panels: vec![Panel::Lanes, Panel::Sentence], controls: None, is_figure: true };
        session.dispatch(PanelAction::Embed(figure).into());
        let load = Load { cursor, ..Load::new(script, Purpose::Watch(Origin::Named("A rule of Figure 2".into()))) };
        (SessionHandle::new(session), load)
    });
    use_effect_with(shown.clone(), |shown| shown.0.dispatch(shown.1.clone().into()));
    let (site, load) = (site.clone(), shown.1.clone());
    html! {
        <div class="clause-run">
            <Workbench handle={shown.0.clone()} />
            <button class="plain" onclick={move |_| site.open_in_playground(load.clone().into())}>{ "Open it in the playground" }</button>
        </div>
    }
}

/// The failure plays beside its twin, in which the rule is kept.
fn failure_button(site: &Site, rule: BreakableRule) -> Html {
    let playground = site.playground.clone();
    let onclick = move |_| {
        EXAMPLES
            .iter()
            .filter(|example| example.path == format!("rules/{rule}.raft"))
            .for_each(|example| watch(example, playground.clone()));
        browser::visit(&Route::Playground.address());
    };
    html! { <button {onclick}>{ "See it fail: " }<code translate="no">{ rule.word() }</code></button> }
}

fn how_it_is_broken(rule: BreakableRule) -> Html {
    let about = about(rule);
    let how = match about.kept_by {
        KeptBy::Crate { section, injection } => html! {
            <p class="muted">
                { format!("raft-rs keeps this rule, from {section} of the paper. raftlens lies to it: ") }
                for (nth, piece) in injection.split('`').enumerate() { if nth % 2 == 1 { <code translate="no">{ piece }</code> } else { { piece } } }
            </p>
        },
        KeptBy::Host { method, piece } => host_line(method, piece),
    };
    html! { <><p>{ "A node that breaks " }<code translate="no">{ rule.word() }</code>{ format!(" {}.", about.when_broken) }</p>{ how }</> }
}
