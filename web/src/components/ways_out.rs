use crate::platform::browser;
use crate::platform::hooks::use_session_handle;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct WaysOutProps {
    pub on_reset: Option<Callback<MouseEvent>>,
    /// The address of the page that has the playground.
    pub playground: Option<AttrValue>,
}

/// At the foot of a widget: back to the author's run, or on to the playground.
#[component]
pub fn WaysOut(WaysOutProps { on_reset, playground }: &WaysOutProps) -> Html {
    let handle = use_session_handle();
    let on_take_away = playground.clone().map(|page| {
        move |_| {
            let session = handle.session();
            browser::open_tab(&format!("{page}{}{}", session.moment().to_fragment(), session.panels.link_suffix()));
        }
    });
    html! {
        <div class="actions ways-out">
            if let Some(onclick) = on_reset { <button class="plain" title="Go back to how this began" {onclick}>{ "Reset" }</button> }
            if let Some(onclick) = on_take_away { <button class="plain" {onclick}>{ "Open in the playground" }</button> }
        </div>
    }
}
