//! A chart that fills in as its trials end, and the same results as a table.

use super::common::svg::svg;
use super::common::{table, with_code};
use crate::platform::hooks::use_size;
use crate::platform::{browser, dom};
use crate::state::{Curve, TRIALS, Trials};
use gloo_timers::callback::Interval;
use raftlens::picture::{self, Theme};
use raftlens::trials::{Rank, Series};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

pub const WITHOUT_A_LEADER: &str = "Time without a leader after a crash";
/// The trials stop for the browser after this long.
const SLICE_MILLIS: u64 = 5;
/// Drawing costs more than a slice does.
const REDRAW_MILLIS: u64 = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub curves: Vec<Curve>,
    pub measure: AttrValue,
    /// Is given a trial's share link, from the `#` on. Without it, trials do not open.
    pub on_open: Option<Callback<String>>,
}

#[hook]
fn use_trials(curves: Vec<Curve>) -> Rc<RefCell<Trials>> {
    let (trials, redraw) = (use_mut_ref(Trials::default), use_force_update());
    let played = trials.clone();
    use_effect_with(curves, move |curves| {
        played.borrow_mut().set(curves);
        let mut drawn = 0;
        let mut work = move || {
            let enough = browser::now() + SLICE_MILLIS;
            let was_done = played.borrow().is_done();
            while browser::now() < enough && played.borrow_mut().advance() {}
            let has_news = !was_done && (played.borrow().is_done() || enough > drawn + REDRAW_MILLIS);
            if has_news || drawn == 0 {
                drawn = enough;
                redraw.force_update();
            }
        };
        work();
        let playing = Interval::new(0, work);
        move || drop(playing)
    });
    trials
}

#[component]
pub fn TrialChart(Props { curves, measure, on_open }: &Props) -> Html {
    let (trials, frame) = (use_trials(curves.clone()), use_node_ref());
    let width = use_size(&frame).map_or(360, |(width, _)| width.max(280));
    let (all, is_done) = (trials.borrow().series(), trials.borrow().is_done());
    let open = on_open.as_ref().map(|on_open| {
        let trials = trials.clone();
        dom::when(on_open, move |(curve, seed)| Some(trials.borrow().moment(curve, seed)?.to_fragment()))
    });
    let onclick = open.as_ref().map(|open| dom::when(open, trial_under));
    let save = {
        let (all, measure) = (all.clone(), measure.clone());
        move |_| {
            let theme = if browser::is_dark() { Theme::Dark } else { Theme::Light };
            browser::download("chart.svg", "image/svg+xml", &picture::chart_file(&all, &measure, theme));
        }
    };
    let rows = all
        .iter()
        .enumerate()
        .map(|(nth, series)| row(series, open.as_ref().map(|open| open.reform(move |seed| (nth, seed)))));
    let ended: usize = all.iter().map(|series| series.ticks.len()).sum();
    let error = trials.borrow().error().map(|error| error.diagnostic.clone());
    html! {
        <div class={classes!("trials", open.is_some().then_some("opens"))} aria-busy={(!is_done).to_string()}>
            if let Some(error) = error {
                <p class="notice" role="alert"><span>{ with_code(&format!("The trials stopped at line {}: {} ({}).", error.line, error.cause, error.fix)) }</span></p>
            }
            <div class="plot" ref={frame} role="img" aria-label={format!("{measure}. The table below has the figures.")} {onclick}>
                { svg(picture::chart(&all, measure, width)) }
            </div>
            { table("", &["Settings", "Median", "99th percentile", "Worst", "Never"], rows.collect()) }
            <p class="actions">
                <span class="muted" role="status" aria-live={if is_done { "polite" } else { "off" }}>
                    if is_done { { format!("{ended} trials.") } } else { { format!("{ended} of {} trials…", TRIALS * all.len()) } }
                    if open.is_some() { { " Press a dot or a time to watch that trial." } }
                </span>
                <button class="small" onclick={save}>{ "Save as SVG" }</button>
            </p>
        </div>
    }
}

/// Its curve and its seed.
fn trial_under(event: MouseEvent) -> Option<(usize, u64)> {
    let trial = dom::around(&event, "[data-trial]")?.get_attribute("data-trial")?;
    let (curve, seed) = trial.split_once(' ')?;
    curve.parse().ok().zip(seed.parse().ok())
}

fn row(series: &Series, open: Option<Callback<u64>>) -> Html {
    let time = |rank: Option<Rank>| match (rank, &open) {
        (None, _) => html! { "–" },
        (Some(rank), None) => html! { series.time(rank.ticks) },
        (Some(Rank { seed, ticks, .. }), Some(open)) => {
            html! { <button class="plain" title={format!("Watch the trial of seed {seed}")} onclick={open.reform(move |_| seed)}>{ series.time(ticks) }</button> }
        }
    };
    let landmarks = series.landmarks().map_or([None; 3], |ranks| ranks.map(Some));
    html! { <tr><th scope="row">{ &series.name }</th>for rank in landmarks { <td>{ time(rank) }</td> }<td>{ series.never() }</td></tr> }
}
