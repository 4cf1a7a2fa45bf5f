//! The settings of the chart, as things to drag.

use crate::platform::dom;
use raftlens::trials::Outage;
use yew::prelude::*;

const TIMEOUTS: &[u32] = &[
    4, 6, 8, 12, 16, 24, 35, 50, 75, 100, 150, 151, 155, 175, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000, 3000,
    5000,
];
const DELAYS: &[u32] = &[0, 1, 2, 3, 5, 7, 9, 12, 15, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 300, 500];
const HEARTBEATS: &[u32] = &[1, 2, 3, 6, 10, 15, 25, 50, 75, 100, 150, 250, 500, 1000];

struct Slider {
    label: &'static str,
    unit: &'static str,
    stops: &'static [u32],
    get: fn(&Outage) -> u32,
    /// One end of a range pushes the other.
    set: fn(&mut Outage, u32),
}

const SLIDERS: [Slider; 8] = [
    Slider {
        label: "Shortest timeout",
        unit: " ms",
        stops: TIMEOUTS,
        get: |it| it.timeouts.0,
        set: |it, to| it.timeouts = (to, it.timeouts.1.max(to)),
    },
    Slider {
        label: "Longest timeout",
        unit: " ms",
        stops: TIMEOUTS,
        get: |it| it.timeouts.1,
        set: |it, to| it.timeouts = (it.timeouts.0.min(to), to),
    },
    Slider {
        label: "Time between heartbeats",
        unit: " ms",
        stops: HEARTBEATS,
        get: |it| it.heartbeat,
        set: |it, to| it.heartbeat = to,
    },
    Slider {
        label: "Shortest delay, one way",
        unit: " ms",
        stops: DELAYS,
        get: |it| it.delay.0,
        set: |it, to| it.delay = (to, it.delay.1.max(to)),
    },
    Slider {
        label: "Longest delay, one way",
        unit: " ms",
        stops: DELAYS,
        get: |it| it.delay.1,
        set: |it, to| it.delay = (it.delay.0.min(to), to),
    },
    Slider {
        label: "Messages lost",
        unit: "%",
        stops: &[0, 1, 2, 5, 10, 20, 30, 40, 50],
        get: |it| it.loss_percent,
        set: |it, to| it.loss_percent = to,
    },
    Slider { label: "Nodes", unit: "", stops: &[3, 4, 5, 6, 7, 8, 9], get: |it| it.nodes, set: |it, to| it.nodes = to },
    Slider {
        label: "Followers that are behind",
        unit: "",
        stops: &[0, 1, 2, 3, 4],
        get: |it| it.laggards,
        set: |it, to| it.laggards = to,
    },
];

/// A thumb stays where it was dragged. Its label has the nearest value that can be played.
pub fn sliders(outage: Outage, on_change: &Callback<Outage>) -> Html {
    let slider = |Slider { label, unit, stops, get, set }| {
        let stop = (0..stops.len()).min_by_key(|&nth| stops[nth].abs_diff(get(&outage))).unwrap_or(0);
        let shown = format!("{}{unit}", get(&outage.playable()));
        let oninput = dom::when(on_change, move |event: InputEvent| {
            let mut changed = outage;
            set(&mut changed, *stops.get(dom::value_of(&event).parse::<usize>().ok()?)?);
            Some(changed)
        });
        html! {
            <label class="slider">
                <span>{ label }</span><strong aria-hidden="true">{ &shown }</strong>
                <input type="range" min="0" max={(stops.len() - 1).to_string()} value={stop.to_string()} aria-valuetext={shown.clone()} {oninput} />
            </label>
        }
    };
    let onchange = on_change.reform(move |_| Outage { is_like_etcd: !outage.is_like_etcd, ..outage });
    html! {
        <div class="sliders">
            { for SLIDERS.map(slider) }
            <label><input type="checkbox" checked={outage.is_like_etcd} {onchange} />{ "Pre-vote and check-quorum" }</label>
        </div>
    }
}
