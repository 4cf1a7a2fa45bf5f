//! What a first visit opens on: a moving stage, one sentence, and the way into the first lesson.

use super::playground::use_title;
use crate::components::Showcase;
use crate::platform::SessionHandle;
use crate::state::{OPENING, PlaybackAction, Session};
use raftlens::script;
use yew::prelude::*;

/// It goes on from the playground's opening, which is the page's first frame.
const STORY: &str = include_str!("../../../static/door.raft");
const PICTURE: &str = "Three machines each store x=1. The leader crashes, another takes over, and x=1 is still there.";
/// The page shows the same before the wasm is there.
const INVITATION: &str = include_str!("../../../static/invitation.html");

/// The run, and the cursor at which its story begins.
fn story() -> Result<(Session, usize), raftlens::Diagnostic> {
    let opening = script::play(OPENING)?;
    let mut session = Session::new(script::play_more(&opening, STORY)?);
    session.dispatch(PlaybackAction::Speed(2).into());
    Ok((session, opening.end()))
}

#[component]
pub fn Door() -> Html {
    use_title("See why Raft does what it does".into());
    let shown = use_memo((), |()| {
        story().map(|(session, start)| (SessionHandle::new(session), start)).expect("a test plays it")
    });
    let (handle, start) = (*shown).clone();
    html! {
        <main class="workbench">
            <Showcase {handle} {start} label={PICTURE}>
                { Html::from_html_unchecked(INVITATION.into()) }
            </Showcase>
        </main>
    }
}

#[test]
fn the_story_is_what_its_words_say() {
    let (session, _) = story().unwrap();
    assert!(session.run.view().nodes.iter().all(|node| node.is_up() && node.store["x"] == "1"));
}
