//! Forms that write a line of script. The parser then checks it, as it would typed text.

use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use crate::state::{Intent, Load, Purpose};
use raftlens::model::{NodeId, NodeSet, limits};
use raftlens::script::quoted;
use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

/// A submitted form.
pub struct Filled {
    data: FormData,
    /// Of the button that was pressed.
    template: String,
}

impl Filled {
    pub fn of(event: &SubmitEvent) -> Option<(HtmlFormElement, Self)> {
        event.prevent_default();
        let form: HtmlFormElement = dom::around(event, "form")?.unchecked_into();
        let template = event.submitter().and_then(|button| button.get_attribute("value")).unwrap_or_default();
        let data = FormData::new_with_form(&form).ok()?;
        Some((form, Self { data, template }))
    }

    pub fn get(&self, name: &str) -> String {
        self.data.get(name).as_string().unwrap_or_default().trim().into()
    }

    pub fn nodes(&self) -> Result<NodeSet, String> {
        let all = (1..=limits::MAX_NODE).map(NodeId);
        let ticked: NodeSet = all.filter(|node| !self.get(&node.to_string()).is_empty()).collect();
        if ticked.is_empty() { Err("Tick at least one node first.".into()) } else { Ok(ticked) }
    }

    /// The button's template, with each `{name}` replaced by that field, and each `{"name}` by it as a
    /// script's text, in quotes if it needs them.
    pub fn script(&self) -> Result<String, String> {
        let mut pieces = self.template.split('{');
        let mut script = pieces.next().unwrap_or_default().to_string();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            script += &match name.strip_prefix('"') {
                _ if name == "nodes" => self.nodes()?.to_string(),
                Some(name) => quoted(&self.get(name)),
                None => self.get(name),
            };
            script += rest;
        }
        Ok(script)
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Makes the script, or says what is missing, where a template cannot.
    #[prop_or(Callback::from(|filled: Filled| filled.script()))]
    pub compose: Callback<Filled, Result<String, String>>,
    /// Choices left standing could slip into the next command unnoticed.
    #[prop_or_default]
    pub resets: bool,
    pub children: Html,
}

#[component]
pub fn ScriptForm(Props { compose, resets, children }: &Props) -> Html {
    let (compose, resets) = (compose.clone(), *resets);
    let onsubmit = use_session_handle().translate(move |event| {
        let (form, filled) = Filled::of(&event)?;
        let script = compose.emit(filled);
        if script.is_ok() && resets {
            form.reset();
        }
        Some(script.map_or_else(Intent::Notify, |script| Load::new(script, Purpose::Fill).into()))
    });
    html! { <form class="fields" {onsubmit}>{ children }</form> }
}

pub fn submit(label: &str, template: &str) -> Html {
    html! { <button value={template.to_owned()}>{ label }</button> }
}
