use super::menu::Menu;
use crate::platform::hooks::use_session_handle;
use crate::state::PlaybackAction;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub children: Html,
}

/// Opening it pauses the run, whose every step could change what it offers.
#[component]
pub fn Dropdown(Props { label, children }: &Props) -> Html {
    let handle = use_session_handle();
    let (button, is_open) = (use_node_ref(), use_state(|| false));
    let onclick = {
        let is_open = is_open.clone();
        handle.translate(move |_| {
            is_open.set(!*is_open);
            Some(PlaybackAction::Pause.into())
        })
    };
    let setter = is_open.setter();
    html! {
        <>
            <button class="dropdown" ref={&button} aria-expanded={is_open.to_string()} {onclick}>{ *label }</button>
            if let Some(opener) = button.cast::<web_sys::Element>().filter(|_| *is_open) {
                <Menu class="menu" label={*label} {opener} on_close={move |()| setter.set(false)}>{ children }</Menu>
            }
        </>
    }
}
