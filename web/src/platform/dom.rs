//! Questions about elements and events, where a missing answer is no error.

use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, HtmlInputElement};
use yew::Callback;

/// The nearest element around an event's origin that matches `selector`, even inside a shadow root.
pub fn around(event: &Event, selector: &str) -> Option<Element> {
    event.composed_path().get(0).dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn find(root: &Element, selector: &str) -> Option<HtmlElement> {
    Some(root.query_selector(selector).ok()??.unchecked_into())
}

/// Of the input, select or text area in which an event began.
pub fn value_of(event: &Event) -> String {
    around(event, "*").map(|field| field.unchecked_into::<HtmlInputElement>().value()).unwrap_or_default()
}

/// `:focus-within` would miss a button in a popover.
pub fn has_focus(element: &Element) -> bool {
    element.matches(":focus, :has(:focus)") == Ok(true)
}

/// SVG elements have the same method.
pub fn focus(element: &Element) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

/// A listener that passes on to `callback` whatever `pick` finds in an event.
pub fn when<E, T: 'static>(callback: &Callback<T>, pick: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
    let callback = callback.clone();
    Callback::from(move |event| pick(event).into_iter().for_each(|picked| callback.emit(picked)))
}

/// Scrolls no further than it must.
pub fn bring_into_view(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
