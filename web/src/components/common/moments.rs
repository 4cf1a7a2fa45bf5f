use super::words::Words;
use crate::platform::SessionHandle;
use crate::state::PlaybackAction;
use raftlens::explain::Text;
use raftlens::model::EventId;
use yew::prelude::*;

pub struct MomentLine {
    pub event: EventId,
    pub tone: &'static str,
    pub when: String,
    pub text: Text,
}

/// A line of a story, which jumps to its moment. Until time has passed, it has no tick to show.
pub fn moment(handle: &SessionHandle, MomentLine { event, tone, when, text }: MomentLine) -> Html {
    let session = handle.session();
    let onclick = handle.send(PlaybackAction::Seek(session.run.timeline().cursor_after(event)));
    html! {
        <li>
            <button class="moment" data-tone={tone} {onclick}>
                if session.run.view().tick > 0 { <span class="when">{ when }</span> }
                <span><Words {text} /></span>
            </button>
        </li>
    }
}
