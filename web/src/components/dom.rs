//! A small builder for Yew's elements. `html!` inlines its code at every tag, which for a
//! page of this many tags would not fit the size budget.

use raftlens::picture::Shape;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::virtual_dom::{Listener, VList, VTag};
use yew::{AttrValue, Callback, Event, Html, InputEvent, KeyboardEvent, MouseEvent, SubmitEvent, html};

pub struct El(Box<Parts>);

struct Parts {
    tag: VTag,
    children: Vec<Html>,
    listeners: Vec<Option<Rc<dyn Listener>>>,
}

#[inline(never)]
pub fn el(tag: &'static str, class: &'static str) -> El {
    let element = El(Box::new(Parts { tag: VTag::new(tag), children: Vec::new(), listeners: Vec::new() }));
    if class.is_empty() { element } else { element.attr("class", class) }
}

/// An element that holds only text.
#[inline(never)]
pub fn text(tag: &'static str, class: &'static str, text: &str) -> El {
    el(tag, class).text(text)
}

pub fn button(class: &'static str, label: &str, on_click: Callback<MouseEvent>) -> El {
    text("button", class, label).attr("type", "button").on_click(on_click)
}

pub fn link(class: &'static str, label: &str, address: &str) -> El {
    text("a", class, label).attr("href", address)
}

/// A table with a row of headings.
pub fn table(headings: &[&str], rows: Vec<El>) -> El {
    let head = el("tr", "").children(headings.iter().map(|heading| text("th", "", heading)).collect());
    el("table", "").child(el("thead", "").child(head)).child(el("tbody", "").children(rows))
}

pub fn row(cells: &[&str]) -> El {
    el("tr", "").children(cells.iter().map(|cell| text("td", "", cell)).collect())
}

/// A list of names and their values, without those that have none.
pub fn facts(facts: &[(&str, &str)]) -> El {
    facts
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .fold(el("dl", "facts"), |list, (name, value)| list.child(text("dt", "", name)).child(text("dd", "", value)))
}

/// Shows `code` as code. The text comes from explanations and may hold a user's own.
pub fn sentence(tag: &'static str, class: &'static str, sentence: &str) -> El {
    let is_paired = sentence.matches('`').count() == 2 && !sentence.contains("=`");
    let parts = sentence.splitn(if is_paired { 3 } else { 1 }, '`').zip([false, true, false]);
    parts.fold(
        el(tag, class),
        |element, (part, is_code)| if is_code { element.child(text("code", "", part)) } else { element.text(part) },
    )
}

/// The element on which an event began.
pub fn target<T: JsCast>(event: &Event) -> Option<T> {
    event.target()?.dyn_into().ok()
}

/// The value of the field in which an event began.
pub fn value_of(event: &Event) -> String {
    let value = event.target().and_then(|field| js_sys::Reflect::get(&field, &"value".into()).ok());
    value.and_then(|value| value.as_string()).unwrap_or_default()
}

impl El {
    #[inline(never)]
    pub fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.0.tag.add_attribute(name, AttrValue::from(Rc::<str>::from(value)));
        self
    }

    pub fn attr_if(self, condition: bool, name: &'static str, value: &str) -> Self {
        if condition { self.attr(name, value) } else { self }
    }

    /// An ARIA state that is "true" or "false".
    pub fn state(self, name: &'static str, on: bool) -> Self {
        self.attr(name, if on { "true" } else { "false" })
    }

    /// A field's value, which Yew restores whenever it differs.
    pub fn value(mut self, value: &str) -> Self {
        self.0.tag.set_value(AttrValue::from(value.to_owned()));
        self
    }

    pub fn property(mut self, name: &'static str, value: &str) -> Self {
        self.0.tag.add_property(name, value);
        self
    }

    /// A new key makes a new element, with fresh fields and scroll position.
    #[inline(never)]
    pub fn key(mut self, key: &str) -> Self {
        self.0.tag.key = Some(key.into());
        self
    }

    #[inline(never)]
    pub fn text(self, text: &str) -> Self {
        self.html(Html::from(yew::virtual_dom::VText::new(text.to_owned())))
    }

    #[inline(never)]
    pub fn child(self, child: El) -> Self {
        self.html(child.into())
    }

    /// An absent child still takes a place, so that its siblings keep their identity and focus.
    #[inline(never)]
    pub fn maybe(self, child: Option<El>) -> Self {
        self.html(child.map_or_else(Html::default, Html::from))
    }

    #[inline(never)]
    pub fn children(self, children: Vec<El>) -> Self {
        self.html(VList::with_children(children.into_iter().map(Html::from).collect(), None).into())
    }

    #[inline(never)]
    pub fn html(mut self, child: Html) -> Self {
        self.0.children.push(child);
        self
    }

    fn listen(mut self, listener: Rc<dyn Listener>) -> Self {
        self.0.listeners.push(Some(listener));
        self
    }

    pub fn on_click(self, callback: Callback<MouseEvent>) -> Self {
        self.listen(Rc::new(html::onclick::Wrapper::new(callback)))
    }

    pub fn on_input(self, callback: Callback<InputEvent>) -> Self {
        self.listen(Rc::new(html::oninput::Wrapper::new(callback)))
    }

    pub fn on_change(self, callback: Callback<Event>) -> Self {
        self.listen(Rc::new(html::onchange::Wrapper::new(callback)))
    }

    pub fn on_scroll(self, callback: Callback<Event>) -> Self {
        self.listen(Rc::new(html::onscroll::Wrapper::new(callback)))
    }

    pub fn on_key(self, callback: Callback<KeyboardEvent>) -> Self {
        self.listen(Rc::new(html::onkeydown::Wrapper::new(callback)))
    }

    pub fn on_submit(self, callback: Callback<SubmitEvent>) -> Self {
        self.listen(Rc::new(html::onsubmit::Wrapper::new(callback)))
    }

    pub fn node_ref(mut self, node_ref: &yew::NodeRef) -> Self {
        self.0.tag.node_ref = node_ref.clone();
        self
    }
}

impl From<El> for Html {
    #[inline(never)]
    fn from(element: El) -> Self {
        let Parts { mut tag, children, listeners } = *element.0;
        if !children.is_empty()
            && let Some(slot) = tag.children_mut()
        {
            *slot = VList::with_children(children, None).into();
        }
        if !listeners.is_empty() {
            tag.set_listeners(listeners.into());
        }
        tag.into()
    }
}

impl From<Shape> for El {
    fn from(shape: Shape) -> Self {
        let mut element =
            shape.attributes.iter().fold(el(shape.tag, ""), |element, (name, value)| element.attr(name, value));
        if let Some(key) = &shape.key {
            element = element.key(key);
        }
        if let Some(text) = &shape.text {
            element = element.text(text);
        }
        shape.children.into_iter().fold(element, |element, child| element.child(child.into()))
    }
}
