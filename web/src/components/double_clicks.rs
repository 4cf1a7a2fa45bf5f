use crate::platform::dom;
use crate::platform::hooks::use_window_event;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// Swallows the rest of a double click if its first click put something else under the pointer, as
/// Crash puts Restart. A button whose label merely counts on says so with `data-repeats`.
/// One that nobody means to press twice says so with `data-once`.
#[hook]
pub fn use_double_click_guard(root: &NodeRef) {
    let first = use_mut_ref(|| None);
    let root = root.clone();
    let on_click = move |event: Event| {
        let control = dom::around(&event, "button, a, summary, [data-subject]");
        let is_ours = |control: &Element| root.get().is_some_and(|root| root.contains(Some(control)));
        let Some(control) =
            control.filter(|control| is_ours(control) && dom::around(&event, "[data-repeats]").is_none())
        else {
            return;
        };
        let clicked = Some((control.text_content(), control));
        if event.unchecked_ref::<MouseEvent>().detail() <= 1 {
            *first.borrow_mut() = clicked;
        } else if *first.borrow() != clicked || dom::around(&event, "[data-once]").is_some() {
            event.stop_propagation();
            event.prevent_default();
        }
    };
    use_window_event("click", Callback::from(on_click));
}
