//! Forms whose buttons each build an action from the fields.

use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::Intent;
use raftlens::model::{Action, Keyword, NodeId, NodeSet, limits};
use std::str::FromStr;
use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

/// A value from a form, or what the reader must correct first.
pub type Given<T> = Result<T, String>;

/// A form's fields, as they are when it is sent.
pub struct Filled {
    form: HtmlFormElement,
    data: FormData,
}

impl Filled {
    /// For an event on a form or on one of its buttons. The browser then sends nothing itself.
    pub fn of(event: &Event) -> Option<Self> {
        event.prevent_default();
        let form: HtmlFormElement = dom::around(event, "form")?.unchecked_into();
        Some(Self { data: FormData::new_with_form(&form).ok()?, form })
    }

    pub fn text(&self, name: &str) -> String {
        self.data.get(name).as_string().unwrap_or_default().trim().into()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Given<T> {
        self.text(name).parse().map_err(|_| match self.text(name).as_str() {
            "" => format!("Not done: type a whole number for {name}."),
            typed => format!("Not done: “{typed}” is not a whole number that {name} can be."),
        })
    }

    /// None for a choice such as "any".
    pub fn chosen_node(&self, name: &str) -> Option<NodeId> {
        self.text(name).parse().ok().map(NodeId)
    }

    pub fn node(&self, name: &str) -> Given<NodeId> {
        self.chosen_node(name).ok_or("Choose a node first.".into())
    }

    /// None for a choice such as "any".
    pub fn chosen_word<T: Keyword>(&self, name: &str) -> Option<T> {
        T::ALL.iter().copied().find(|known| known.word() == self.text(name))
    }

    pub fn word<T: Keyword>(&self, name: &str) -> Given<T> {
        self.chosen_word(name).ok_or(format!("Choose the {name} first."))
    }

    /// Those whose boxes are ticked.
    pub fn nodes(&self) -> Given<NodeSet> {
        let all = (1..=limits::MAX_NODE).map(NodeId);
        let ticked: NodeSet = all.filter(|node| !self.text(&node.to_string()).is_empty()).collect();
        if ticked.is_empty() { Err("Tick at least one node first.".into()) } else { Ok(ticked) }
    }

    pub fn reset(&self) {
        self.form.reset();
    }
}

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub children: Html,
}

/// Holds fields and [`submit`] buttons. The browser never sends it, which would load the page again.
#[component]
pub fn Form(FormProps { children }: &FormProps) -> Html {
    html! { <form class="fields" onsubmit={|event: SubmitEvent| event.prevent_default()}>{ children.clone() }</form> }
}

#[derive(Properties, PartialEq)]
struct Props {
    label: &'static str,
    build: Callback<Filled, Given<Action>>,
}

/// A button inside a [`Form`]. Enter in a field presses the form's first button.
pub fn submit(label: &'static str, build: impl Fn(&Filled) -> Given<Action> + 'static) -> Html {
    html! { <Submit {label} build={move |filled| build(&filled)} /> }
}

#[component]
fn Submit(Props { label, build }: &Props) -> Html {
    let build = build.clone();
    let onclick = use_session_handle().translate(move |event: MouseEvent| {
        Some(build.emit(Filled::of(&event)?).map_or_else(Intent::Notify, Intent::Act))
    });
    html! { <button data-once="" {onclick}>{ *label }</button> }
}
