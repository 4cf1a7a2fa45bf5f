use crate::platform::dom;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// From the thing that opened it, and from the window's edges.
const MARGIN: f64 = 6.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub opener: Element,
    pub label: AttrValue,
    pub class: &'static str,
    pub on_close: Callback<()>,
    pub children: Html,
}

/// Buttons that float beside their opener, until one is pressed or the focus leaves.
#[component]
pub fn Menu(Props { opener, label, class, on_close, children }: &Props) -> Html {
    let node = use_node_ref();
    {
        let (node, opener) = (node.clone(), opener.clone());
        use_effect(move || {
            node.cast().and_then(|menu| show_beside(&menu, &opener));
        });
    }
    let close = {
        let (opener, on_close) = (opener.clone(), on_close.clone());
        Callback::from(move |()| {
            // The opener may not take the focus, which must stay in the workbench.
            opener.closest(".lens").ok().flatten().iter().chain([&opener]).for_each(dom::focus);
            on_close.emit(());
        })
    };
    let onclick = dom::when(&close, |event: MouseEvent| dom::around(&event, "button").map(drop));
    let onkeydown = dom::when(&close, |event: KeyboardEvent| {
        event.stop_propagation();
        move_focus(&event);
        (event.key() == "Escape").then_some(())
    });
    let onfocusout = {
        let (node, opener) = (node.clone(), opener.clone());
        dom::when(on_close, move |event: FocusEvent| {
            let next = event.related_target().map(JsCast::unchecked_into::<Element>);
            (!node.get()?.contains(next.as_deref()) && next.as_ref() != Some(&opener)).then_some(())
        })
    };
    html! {
        <div ref={node} class={*class} popover="manual" role="group" aria-label={label} tabindex="-1" {onclick} {onkeydown} {onfocusout}>
            { children }
        </div>
    }
}

/// Below the opener, or above it if the window ends too soon. A strict CSP allows styles that are set this way.
fn show_beside(menu: &HtmlElement, opener: &Element) -> Option<()> {
    let style = menu.style();
    if style.get_property_value("left").ok()?.is_empty() {
        // A browser with no popovers shows it among the other elements.
        let _ = menu.show_popover();
        dom::focus(&dom::find(menu, "button, a:not(.narrow-only)").unwrap_or(menu.clone()));
    }
    let window = web_sys::window()?;
    let (width, height) = (window.inner_width().ok()?.as_f64()?, window.inner_height().ok()?.as_f64()?);
    let (own, anchor) = (menu.get_bounding_client_rect(), opener.get_bounding_client_rect());
    let left = anchor.left().min(width - own.width() - MARGIN).max(MARGIN);
    let below = anchor.bottom() + MARGIN;
    let top = if below + own.height() < height { below } else { (anchor.top() - own.height() - MARGIN).max(MARGIN) };
    style.set_css_text("left: 0; top: 0");
    let origin = menu.get_bounding_client_rect();
    style.set_property("left", &format!("{}px", (left - origin.left()) as i32)).ok()?;
    style.set_property("top", &format!("{}px", (top - origin.top()) as i32)).ok()
}

fn move_focus(event: &KeyboardEvent) -> Option<()> {
    let button = dom::around(event, "button, a")?;
    let neighbour = match event.key().as_str() {
        "ArrowRight" | "ArrowDown" => button.next_element_sibling(),
        "ArrowLeft" | "ArrowUp" => button.previous_element_sibling(),
        "Enter" if event.repeat() => None,
        _ => return None,
    };
    event.prevent_default();
    neighbour.as_ref().map(dom::focus)
}
