use crate::state::{RECOVERY_STEPS, recoveries};
use raftlens::explain;
use raftlens::history::Past;
use raftlens::model::{Names, NodeId};
use yew::prelude::*;

/// Each restore agent's steps, or those of one node's.
pub fn recovery_progress(past: Past, only: Option<NodeId>, names: Names) -> Html {
    let all = recoveries(past);
    html! {
        for (node, recovery) in all.iter().map(|it| (it.node, it)).filter(|(node, _)| only.is_none_or(|only| only == *node)) {
            <div class="recovery" role="group" aria-label={format!("Recovery of {}", names.node(node))}>
                <strong>{ format!("Recovery of {}: {} of {} steps done", names.node(node), recovery.done, RECOVERY_STEPS.len()) }</strong>
                <ol>
                    for (nth, step) in RECOVERY_STEPS.into_iter().enumerate() {
                        <li class={if nth < recovery.done { "holds" } else { "muted" }}>{ if nth < recovery.done { "✓ " } else { "○ " } }{ step }</li>
                    }
                </ol>
                <p>{ for explain::of_event(past, recovery.latest).map(|said| format!("At tick {}: {}", past.event(recovery.latest).tick, said.wording().named(names))) }</p>
            </div>
        }
    }
}
