//! Any run, tried over many seeds.

use super::article::article;
use super::playground::use_title;
use super::route::Route;
use crate::components::common::{Field, Filled, copyable, with_code};
use crate::components::trial_chart::TrialChart;
use crate::platform::{browser, dom};
use crate::state::Curve;
use raftlens::Diagnostic;
use raftlens::script::{parse_claim, parse_settings};
use raftlens::share::{FRAGMENT_PREFIX, Moment};
use raftlens::trials::Experiment;
use yew::prelude::*;

const WITHIN: u32 = 2_000;

/// Each part is as an address has it.
#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub run: String,
    pub claim: String,
    pub change: String,
}

fn encoded(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

fn decoded(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or(text.into(), String::from)
}

fn curves(run: &str, claim: &str, change: &str) -> Result<Vec<Curve>, String> {
    let moment = Moment::from_fragment(&format!("{FRAGMENT_PREFIX}{run}"))
        .map_err(|why| format!("This link cannot be opened: {why}."))?;
    let wrong = |what: &'static str| {
        move |error: Diagnostic| format!("{what} cannot be read: {} ({}).", error.cause, error.fix)
    };
    let until = parse_claim(claim).map_err(wrong("The claim"))?;
    let experiment = Experiment::new(&moment.script, until, WITHIN).map_err(wrong("The script"))?;
    let mut curves = vec![Curve { name: "as written".into(), experiment: experiment.clone() }];
    if !change.is_empty() {
        let settings = parse_settings(change, experiment.settings()).map_err(wrong("The settings"))?;
        curves.push(Curve { name: change.into(), experiment: experiment.with_settings(settings) });
    }
    Ok(curves)
}

#[component]
pub fn SeedsPage(Props { run, claim, change }: &Props) -> Html {
    use_title("Try many seeds".into());
    let link = browser::page_address() + &Route::Seeds(run.clone(), claim.clone(), change.clone()).address();
    let (claim, change) = (decoded(claim), decoded(change));
    let visit = Callback::from(|fragment: String| browser::visit(&fragment));
    let onsubmit = dom::when(&visit, {
        let run = run.clone();
        move |event: SubmitEvent| {
            let form = Filled::of(&event).filter(|form| !form.text("claim").is_empty())?;
            Some(Route::Seeds(run.clone(), encoded(&form.text("claim")), encoded(&form.text("change"))).address())
        }
    });
    let results = match curves(run, &claim, &change) {
        Ok(curves) => html! { <TrialChart {curves} measure={format!("Time until {claim}")} on_open={Some(visit)} /> },
        Err(why) => html! { <p class="notice" role="alert"><span>{ with_code(&why) }</span></p> },
    };
    let body = html! {
        <div class="tool-page">
            <form class="fields" {onsubmit}>
                <Field name="claim" label="Wait until" initial={claim} />
                <Field name="change" label="Compare with" initial={change} />
                <button class="strong">{ "Try" }</button>
            </form>
            <p class="muted">{ with_code("Wait for any claim, such as `x=1 is committed`. Compare with other settings, such as `pre-vote=on` or `timeouts=10..40`. A trial gives up after 2,000 ticks.") }</p>
            { results }
            <h2 class="unseen">{ "Share" }</h2>
            { copyable("Link to this chart", "Copy link", link, "2") }
        </div>
    };
    article(
        "Try many seeds",
        "raftlens plays your run with 1,000 seeds, which give other timeouts and other random faults. Then it lets time pass until the claim holds.",
        body,
    )
}
