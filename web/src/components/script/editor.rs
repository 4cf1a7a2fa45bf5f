use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::{EditorAction, Load, Purpose};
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
    let script = text.clone();
    let run = handle.translate(move |_| Some(Load::new(script.to_string(), Purpose::Rerun).into()));
    html! {
        <div class="editor">
            <pre class="numbers" ref={gutter} aria-hidden="true">{ numbers }</pre>
            <textarea aria-label="Whole script" spellcheck="false" autocapitalize="off" wrap="off" value={text} {oninput} {onscroll} />
            <div class="actions">
                <button class="strong" onclick={run}>{ "Run script" }</button>
                if handle.session().is_playground() { <button onclick={handle.send(EditorAction::PutAside)}>{ "Keep for later" }</button> }
                <button onclick={handle.send(EditorAction::Discard)}>{ "Discard" }</button>
            </div>
        </div>
    }
}
