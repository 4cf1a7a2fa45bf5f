use crate::platform::dom;
use yew::prelude::*;

/// It stays at the foot of a panel that scrolls, until the panel's end comes and covers it.
pub fn more_below(label: &'static str) -> Html {
    let onclick = |event: MouseEvent| {
        let end = dom::around(&event, ".more-below").and_then(|cue| cue.next_element_sibling());
        end.iter().for_each(dom::bring_into_view);
    };
    html! {
        <>
            <div class="more-below" aria-hidden="true" {onclick}><span>{ label }</span></div>
            <div class="end-of-text" />
        </>
    }
}
