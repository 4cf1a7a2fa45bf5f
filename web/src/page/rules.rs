//! The page of rules that can be broken.

use super::article::article;
use super::dialogs::watch;
use super::playground::use_title;
use super::route::Route;
use super::site::Site;
use crate::components::common::host_source::host_line;
use crate::platform::browser;
use crate::state::EXAMPLES;
use raftlens::explain::breakable::{KeptBy, about};
use raftlens::model::{BreakableRule, Keyword};
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

#[component]
pub fn RulesPage(Props { site }: &Props) -> Html {
    use_title("Rules".into());
    let cards = |are_rafts: bool| {
        let rules = BreakableRule::ALL.iter().filter(|rule| rule.is_rafts_own() == are_rafts);
        html! { <ul class="cards rules">{ for rules.map(|&rule| card(site, rule)) }</ul> }
    };
    let body = html! {
        <>
            <section>
                <h2>{ "Raft's own rules" }</h2>
                <p>{ "The crate keeps these, and raftlens does not modify it. To break one, raftlens lies to it." }</p>
                { cards(true) }
            </section>
            <section>
                <h2>{ "The application's rules" }</h2>
                <p>{ "The crate leaves these to the program around it, so they are yours to keep if you build on it." }</p>
                { cards(false) }
            </section>
        </>
    };
    let lead = "Each rule is there because something goes wrong without it. See that happen, beside the same run with the rule kept.";
    article("Thirteen rules to break", lead, body)
}

fn card(site: &Site, rule: BreakableRule) -> Html {
    let (about, playground) = (about(rule), site.playground.clone());
    let onclick = move |_| {
        EXAMPLES
            .iter()
            .filter(|example| example.path == format!("rules/{rule}.raft"))
            .for_each(|example| watch(example, playground.clone()));
        browser::visit(&Route::Playground.address());
    };
    let kept_by = match about.kept_by {
        KeptBy::Crate { section, injection } => html! {
            <><p class="muted">{ "Raft paper, " }{ section }</p><p class="muted">{ "The lie: " }{ for injection.split('`').enumerate().map(|(nth, piece)| html! { if nth % 2 == 1 { <code translate="no">{ piece }</code> } else { { piece } } }) }</p></>
        },
        KeptBy::Host { method, piece } => host_line(method, piece),
    };
    html! {
        <li>
            <h3><code translate="no">{ rule.word() }</code></h3>
            <p class="statement">{ about.statement }</p>
            { kept_by }
            <button aria-label={format!("See it fail: {rule}")} {onclick}>{ "See it fail" }</button>
        </li>
    }
}
