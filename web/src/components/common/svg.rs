//! The core's shapes as live elements.

use crate::platform::dom;
use raftlens::picture::{Shape, Target};
use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// `html!` needs to know each attribute's name, so this builds the tag itself.
pub fn svg(Shape { tag, attributes, text, children, key }: Shape) -> Html {
    let mut element = VTag::new(tag);
    if tag == "svg" {
        // Its labels are names, and have no room to grow.
        element.add_attribute("translate", "no");
    }
    element.key = key.map(Into::into);
    attributes.into_iter().for_each(|(name, value)| element.add_attribute(name, value));
    if let Some(content) = element.children_mut() {
        *content = text.map_or_else(|| children.into_iter().map(svg).collect(), Html::from);
    }
    element.into()
}

/// The part of a figure in which an event began.
pub fn target_of(event: &Event) -> Option<(Target, Element)> {
    let part = dom::around(event, "[data-subject]")?;
    Some((Target::parse(&part.get_attribute("data-subject")?)?, part))
}

/// Whether the key is one that presses a button. If so, nothing else hears it.
pub fn takes_press(event: &KeyboardEvent) -> bool {
    let is_press = matches!(event.key().as_str(), "Enter" | " ");
    if is_press {
        event.prevent_default();
        event.stop_propagation();
    }
    is_press && !event.repeat()
}
