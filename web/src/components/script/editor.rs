use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::{EditorAction, Load, PlaybackAction, Purpose};
use std::fmt::Write;
use web_sys::Element;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: AttrValue,
}

/// The whole script, beside the line numbers that errors cite.
#[component]
pub fn Editor(Props { text }: &Props) -> Html {
    let handle = use_session_handle();
    let gutter = use_node_ref();
    let numbers = use_memo(text.split('\n').count(), |&count| {
        (1..=count).fold(String::new(), |mut all, number| {
            let _ = writeln!(all, "{number}");
            all
        })
    });
    let onscroll = {
        let gutter = gutter.clone();
        move |event: Event| {
            if let Some((gutter, area)) = gutter.cast::<Element>().zip(dom::around(&event, "textarea")) {
                gutter.set_scroll_top(area.scroll_top());
            }
        }
    };
    let oninput = handle.translate(|event: InputEvent| Some(EditorAction::Write(dom::value_of(&event)).into()));
    let onfocus = handle.translate(|_| Some(PlaybackAction::Pause.into()));
    let is_asking = use_state(|| false);
    let ask = |is_on| {
        let is_asking = is_asking.setter();
        Callback::from(move |_| is_asking.set(is_on))
    };
    let is_own_work = handle.session().editor.draft.as_ref().is_some_and(|draft| draft.is_own_work);
    let script = text.clone();
    let run = handle.translate(move |_| Some(Load::new(script.to_string(), Purpose::Rerun).into()));
    html! {
        <div class="editor">
            <pre translate="no" class="numbers" ref={gutter} aria-hidden="true">{ numbers }</pre>
            <textarea aria-label="Whole script" spellcheck="false" autocapitalize="off" wrap="off" value={text} {oninput} {onscroll} {onfocus} />
            <div class="actions">
                if *is_asking {
                    <span role="alert">{ "Delete this draft?" }</span>
                    <button class="danger" onclick={handle.send(EditorAction::Discard)}>{ "Delete it" }</button>
                    <button onclick={ask(false)}>{ "Keep it" }</button>
                } else {
                    <button class="strong" onclick={run}>{ "Run script" }</button>
                    if handle.session().is_playground() { <button onclick={handle.send(EditorAction::PutAside)}>{ "Keep for later" }</button> }
                    <button onclick={if is_own_work { ask(true) } else { handle.send(EditorAction::Discard) }}>{ "Discard" }</button>
                }
            </div>
        </div>
    }
}
