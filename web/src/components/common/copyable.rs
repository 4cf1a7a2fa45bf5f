use crate::platform::{browser, dom};
use yew::prelude::*;

/// Text with a button that copies it.
pub fn copyable(label: &'static str, action: &str, value: String, rows: &'static str) -> Html {
    html! {
        <div class="copyable">
            <h3 class="caps">{ label }</h3>
            <textarea readonly=true {rows} aria-label={label} {value} />
            <button onclick={|event: MouseEvent| dom::around(&event, "button").iter().for_each(browser::copy_field)}>{ action }</button>
            <span class="holds" role="status" />
        </div>
    }
}
