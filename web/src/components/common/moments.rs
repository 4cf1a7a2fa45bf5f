use super::words::explained;
use crate::platform::SessionHandle;
use crate::state::PlaybackAction;
use raftlens::explain::{Told, Wording};
use raftlens::history::Past;
use raftlens::model::{EventId, Keyword};
use yew::prelude::*;

pub struct MomentLine {
    pub event: EventId,
    pub tone: &'static str,
    pub when: String,
    pub wording: Wording,
}

impl MomentLine {
    /// `unit` comes before the tick.
    pub fn of(past: Past, told: &Told, unit: &str) -> Self {
        let (first, last) = (past.event(told.first).tick, past.event(told.last).tick);
        let when = if first == last { format!("{unit}{first}") } else { format!("{unit}{first}–{last}") };
        let mut wording = told.explanation.wording();
        if told.times > 1 {
            wording.headline += format!(" (×{})", told.times).as_str().into();
        }
        Self { event: told.first, tone: told.explanation.tone().word(), when, wording }
    }
}

pub fn moment(handle: &SessionHandle, line: MomentLine) -> Html {
    html! { <li>{ moment_button(handle, line) }</li> }
}

/// A line of a story, which jumps to its moment. Until time has passed, it has no tick to show.
pub fn moment_button(handle: &SessionHandle, MomentLine { event, tone, when, wording }: MomentLine) -> Html {
    let session = handle.session();
    let onclick = handle.send(PlaybackAction::Seek(session.run.timeline().cursor_after(event)));
    html! {
        <button class="moment" data-tone={tone} {onclick}>
            if session.run.view().tick > 0 { <span class="when">{ when }</span> }
            <span>{ explained(wording) }</span>
        </button>
    }
}
