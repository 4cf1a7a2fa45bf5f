//! "How long should the timeout be?"

mod sliders;

use super::article::article;
use super::playground::use_title;
use super::route::Route;
use crate::components::common::{copyable, with_code};
use crate::components::trial_chart::{TrialChart, WITHOUT_A_LEADER};
use crate::platform::hooks::use_window_event;
use crate::platform::{browser, dom};
use crate::state::Curve;
use gloo_timers::callback::Timeout;
use raftlens::trials::Outage;
use yew::prelude::*;

const MOST_PINNED: usize = 3;
const PRESETS: [(&str, &str); 5] = [
    ("The paper's, in one room", "timeouts=150..300,delay=0..1"),
    ("The paper's, across continents", "timeouts=150..300,delay=80..120"),
    ("etcd's, in one room", "timeouts=1000..2000,heartbeat=100,delay=0,etcd=on"),
    ("etcd's, across continents", "timeouts=1000..2000,heartbeat=100,delay=80..120,etcd=on"),
    ("Figure 16", "timeouts=150..155,behind=2"),
];

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    /// Only the chart and its sliders, for a frame in another site.
    pub is_bare: bool,
}

/// The settings on the sliders come first, and then those that are pinned. None if the address is another page's.
fn outages_in_address() -> Option<Result<Vec<Outage>, String>> {
    let (Route::Timeouts(settings) | Route::BareTimeouts(settings)) = Route::parse(&browser::fragment()) else {
        return None;
    };
    Some(settings.split('/').take(1 + MOST_PINNED).map(Outage::parse).collect())
}

#[component]
pub fn TimeoutsPage(&Props { is_bare }: &Props) -> Html {
    use_title("How long should the timeout be?".into());
    let given = use_state(|| outages_in_address().unwrap_or(Ok(Vec::new())));
    let setter = given.setter();
    let set = Callback::from(move |outages| setter.set(outages));
    use_window_event("hashchange", dom::when(&set, |_| outages_in_address()));
    let outages = (*given).clone().ok().filter(|all| !all.is_empty()).unwrap_or(vec![Outage::default()]);
    let settings = outages.iter().map(|outage| outage.playable().to_string()).collect::<Vec<_>>().join("/");
    let (whole, bare) = (Route::Timeouts(settings.clone()).address(), Route::BareTimeouts(settings).address());
    use_address_when_still(given.is_ok().then(|| if is_bare { bare.clone() } else { whole.clone() }));

    let (current, pinned) = (outages[0], outages[1..].to_vec());
    let on_change = set.reform({
        let pinned = pinned.clone();
        move |outage| Ok([&[outage], &pinned[..]].concat())
    });
    let pin = set.reform({
        let older = pinned.iter().copied().filter(|&other| other != current).take(MOST_PINNED - 1);
        let all: Vec<_> = [current; 2].into_iter().chain(older).collect();
        move |_| Ok(all.clone())
    });
    let preset = |(name, settings)| html! { <button class="small" onclick={dom::when(&on_change, move |_| Outage::parse(settings).ok())}>{ name }</button> };
    let on_open = Callback::from(move |link: String| match is_bare {
        true => browser::open_tab(&(browser::page_address() + &link)),
        false => browser::visit(&link),
    });
    let explorer = html! {
        <>
            if let Err(why) = &*given {
                <p class="notice" role="alert"><span>{ with_code(&format!("This address cannot be opened: {why}. These are the paper's settings.")) }</span></p>
            }
            <div class="explorer">
                <TrialChart curves={curves(&outages)} measure={WITHOUT_A_LEADER} on_open={Some(on_open)} />
                <section aria-label="Settings">
                    { sliders::sliders(current, &on_change) }
                    <div class="actions">
                        <button class="strong" onclick={pin}>{ "Pin this curve" }</button>
                        if !pinned.is_empty() { <button onclick={set.reform(move |_| Ok(vec![current]))}>{ "Remove the pins" }</button> }
                    </div>
                </section>
            </div>
            <div class="actions" role="group" aria-label="Presets"><span class="muted">{ "Presets" }</span>{ for PRESETS.map(preset) }</div>
        </>
    };
    if is_bare {
        return html! { <main class="tool-page bare"><h1 class="unseen">{ WITHOUT_A_LEADER }</h1>{ explorer }</main> };
    }
    let page = browser::page_address();
    let frame =
        format!(r#"<iframe src="{page}{bare}" title="Election timeouts in Raft" width="100%" height="680"></iframe>"#);
    let body = html! {
        <div class="tool-page">
            { explorer }
            <p class="muted">
                { "The elections are those of raft-rs. The network is our model, and disks take no time. A trial gives up after 10 seconds. " }
                { "A short timeout also replaces healthy leaders, which this chart does not measure. " }
                <a href={Route::Lesson("timeout-length".into(), 0).address()}>{ "The lesson shows both sides." }</a>
            </p>
            <section class="beside">
                <h2 class="unseen">{ "Share" }</h2>
                { copyable("Link to this chart", "Copy link", browser::link_to(&whole), "3") }
                { copyable("Embed it in a page", "Copy snippet", frame, "3") }
            </section>
        </div>
    };
    article(
        "How long should the timeout be?",
        "A leader crashes, 1,000 times. Each time, raftlens measures how long the cluster has no leader.",
        body,
    )
}

/// Pinned curves come first, so that each keeps its colour. One that equals the sliders' is drawn once.
fn curves(outages: &[Outage]) -> Vec<Curve> {
    let mut curves = Vec::<Curve>::new();
    for &outage in outages.iter().rev() {
        let mut curve = Curve::from(outage);
        if curves.iter().any(|other| other.name == curve.name) {
            curve.name += &format!(", heartbeat {} ms", outage.playable().heartbeat);
        }
        if curves.iter().all(|other| other.experiment != curve.experiment) {
            curves.push(curve);
        }
    }
    curves
}

/// Browsers limit how often a page may change its address, and a drag would pass that limit.
#[hook]
fn use_address_when_still(address: Option<String>) {
    use_effect_with(address, |address| {
        let waiting = address.clone().map(|address| {
            Timeout::new(150, move || outages_in_address().iter().for_each(|_| browser::rename_address(&address)))
        });
        move || drop(waiting)
    });
}
