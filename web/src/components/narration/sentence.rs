use crate::components::common::Words;
use crate::state::Session;
use raftlens::explain::{self, Sentence};
use raftlens::model::{Action, EventId};
use yew::prelude::*;

pub fn told(session: &Session, headline: Option<(EventId, Sentence)>) -> Html {
    let (timeline, past) = (session.run.timeline(), session.run.past());
    // A message moved by hand deserves a word even if it was routine; one that Play moved does not.
    let step = timeline.events_of(timeline.cursor());
    let is_by_hand = matches!(timeline.action_of(timeline.cursor()), Some(Action::Deliver(_)));
    let Some((id, headline)) = headline else {
        let quiet = match timeline.cursor() {
            0 => "Nothing has happened yet. Press Play to let time pass.",
            _ => "Nothing of note has happened lately.",
        };
        return html! { <p class="sentence">{ quiet }</p> };
    };
    let aside = (is_by_hand && !step.contains(&id)).then(|| explain::most_important(past, step)).flatten();
    let lull = session.run.view().tick - past.event(id).tick;
    html! {
        <>
            <p class="sentence">
                <Words text={headline.text} />
                if lull > 3 { <span class="when" aria-hidden="true">{ format!("{lull} ticks ago") }</span> }
            </p>
            if let Some((_, aside)) = aside { <p class="muted">{ "Just now: " }<Words text={aside.text} /></p> }
        </>
    }
}
