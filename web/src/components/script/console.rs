use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::{EditorAction, Intent, Load};
use raftlens::script::{command_named, completions};
use yew::prelude::*;

const MOST_COMPLETIONS: usize = 8;

/// A text area, so that pasted lines stay lines.
#[component]
pub fn Console() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let typed = &session.editor.console;
    let is_one_line = !typed.is_empty() && !typed.contains('\n');
    let options = if is_one_line { completions(typed, session.run.view()) } else { Vec::new() };
    let fill =
        |line: &String| EditorAction::Console(if line.ends_with('=') { line.clone() } else { format!("{line} ") });
    // Tab completes only a word that has been begun, so that it can always leave the field.
    let on_tab = options.first().filter(|_| !typed.ends_with([' ', ',', '='])).map(fill);
    let onkeydown = handle.translate(move |event: KeyboardEvent| {
        let intent = match event.key().as_str() {
            _ if event.shift_key() || event.is_composing() => None,
            "Tab" => on_tab.clone().map(Intent::from),
            // Keys can come faster than the page is drawn, so `typed` may be behind.
            "Enter" => Some(run(&dom::value_of(&event))),
            _ => None,
        };
        intent.inspect(|_| event.prevent_default())
    });
    let oninput = handle.translate(|event: InputEvent| Some(EditorAction::Console(dom::value_of(&event)).into()));
    let name = typed.split_once(' ').map_or("", |(name, _)| name);
    let command = command_named(name).filter(|_| is_one_line);
    html! {
        <div class="console">
            <div class="fields">
                <textarea
                    aria-label="Command" placeholder="Type a command" rows={typed.split('\n').count().min(6).to_string()}
                    autocapitalize="off" spellcheck="false" enterkeyhint="go" value={typed.clone()} {oninput} {onkeydown}
                />
                <button data-once="" onclick={handle.send(run(typed))}>{ "Run" }</button>
            </div>
            if let Some(command) = command { <code translate="no" class="muted">{ command.forms[0].0 }</code> }
            <div class="completions">
                for line in options.iter().take(MOST_COMPLETIONS) {
                    <button class="chip" translate="no" onclick={handle.send(fill(line))}>{ line.rsplit([' ', ',', ';']).next().unwrap_or_default() }</button>
                }
            </div>
        </div>
    }
}

fn run(typed: &str) -> Intent {
    match typed.trim() {
        "" => Intent::Notify("Type a command first, such as `run 5`.".into()),
        _ => Load::typed(typed.into()).into(),
    }
}
