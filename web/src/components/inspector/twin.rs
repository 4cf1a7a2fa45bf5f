use crate::components::common::{Field, Filled, heading};
use crate::platform::hooks::use_session_handle;
use crate::state::Intent;
use raftlens::model::Action;
use raftlens::model::{BreakableRule, Keyword, ReadyLoop, Settings};
use raftlens::script::print_change;
use raftlens::share::StoredTwin;
use raftlens::timeline::Line;
use raftlens::twin::Change;
use yew::prelude::*;

#[component]
pub fn TwinChooser() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (timeline, settings) = (session.run.timeline(), *session.run.timeline().settings());
    let choice = |label: String, change: Change| {
        let twin = StoredTwin::changed(&print_change(&change, &settings));
        html! { <button onclick={handle.send(Intent::Compare(Some(twin)))}>{ label }</button> }
    };
    let is_broken = |rule: &&BreakableRule| {
        timeline.lines().iter().any(|line| matches!(line, Line::Act(Action::Break(_, broken), _) if broken == *rule))
    };
    let mended = BreakableRule::ALL
        .iter()
        .filter(is_broken)
        .map(|&rule| choice(format!("{rule} mended"), Change::Mended(Some(rule))));
    let other_loop = if settings.ready_loop == ReadyLoop::Async { ReadyLoop::Blocking } else { ReadyLoop::Async };
    let flipped = [
        Settings { pre_vote: !settings.pre_vote, ..settings },
        Settings { check_quorum: !settings.check_quorum, reads: Settings::default().reads, ..settings },
        Settings { batching: !settings.batching, ..settings },
        Settings { ready_loop: other_loop, ..settings },
    ];
    let flipped = flipped.map(Change::Settings).map(|change| choice(print_change(&change, &settings), change));
    let onsubmit = handle.translate(|event: SubmitEvent| {
        Some(Intent::Compare(Some(StoredTwin::changed(&Filled::of(&event)?.text("change")))))
    });
    html! {
        <>
            <p class="lead">{ "Play the same script beside this run, with one thing changed." }</p>
            { heading("Show a twin with") }
            <div class="actions">{ for mended }{ for flipped }</div>
            <form class="fields" {onsubmit}>
                <Field name="change" label="Another setting" initial={format!("seed={}", settings.seed.wrapping_add(1))} />
                <button>{ "Compare" }</button>
            </form>
            if session.is_playground() { <p class="muted">{ "To compare with another branch, press Compare beside it under Runs." }</p> }
        </>
    }
}
