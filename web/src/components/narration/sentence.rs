use crate::components::common::Words;
use crate::state::Session;
use raftlens::explain::{self, Told, Wording};
use raftlens::model::Action;
use yew::prelude::*;

pub fn told(session: &Session, headline: Option<Told>) -> Html {
    let (timeline, past) = (session.run.timeline(), session.run.past());
    // A message moved by hand deserves a word even if it was routine; one that Play moved does not.
    let step = timeline.events_of(timeline.cursor());
    let is_by_hand = matches!(timeline.action_of(timeline.cursor()), Some(Action::Deliver(_)));
    let Some(told) = headline else {
        let quiet = match timeline.cursor() {
            0 => "Nothing has happened yet. Press Play to let time pass.",
            _ => "Nothing important has happened recently.",
        };
        return html! { <p class="sentence">{ quiet }</p> };
    };
    let aside =
        (is_by_hand && !step.contains(&told.last)).then(|| explain::lines_of_step(timeline, timeline.cursor()).pop());
    let lull = session.run.view().tick - past.event(told.last).tick;
    let Wording { headline, because } = told.explanation.wording();
    html! {
        <>
            <p class="sentence">
                <span class="headline">
                    <Words text={headline} />
                    if lull > 3 { <span class="when" aria-hidden="true">{ format!("{lull} ticks ago") }</span> }
                </span>
                if !because.is_empty() { { " " }<span class="because"><Words text={because} /></span> }
            </p>
            if let Some(aside) = aside.flatten() { <p class="muted">{ "Just now: " }<Words text={aside.explanation.wording().headline} /></p> }
        </>
    }
}
