//! The run as a script: every click is a line here, and a line typed here is a click.

mod console;
mod editor;
mod lines;

use crate::platform::hooks::use_session_handle;
use crate::state::{EditorAction, PanelAction};
use console::Console;
use editor::Editor;
use lines::Lines;
use yew::prelude::*;

#[component]
pub fn ScriptPane() -> Html {
    let handle = use_session_handle();
    let pane = super::inspector::use_brought_into_view();
    let session = handle.session();
    let draft = session.editor.draft.as_ref();
    // Typing would get round a widget's `controls`.
    let can_type = session.panels.controls().is_none();
    html! {
        <section class="script" ref={pane}>
            <div class="bar">
                <h2 class="caps">{ "Script" }</h2>
                if draft.is_none() && can_type { <button class="small" onclick={handle.send(EditorAction::Open)}>{ "Edit" }</button> }
                if !session.panels.is_widget() {
                    <button class="plain close" aria-label="Close the script" onclick={handle.send(PanelAction::ShowScript(false))} />
                }
            </div>
            if let Some(draft) = draft {
                <Editor text={draft.text.clone()} />
            } else {
                <Lines />
                if can_type { <Console /> }
            }
        </section>
    }
}
