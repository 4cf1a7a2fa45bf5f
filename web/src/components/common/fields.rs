//! Fields that own their value. They use no context, so the run can change without undoing what was typed.

use crate::platform::hooks::use_session_handle;
use raftlens::model::{Names, NodeSet};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub name: &'static str,
    pub label: &'static str,
    /// A number makes it a field for numbers.
    pub initial: AttrValue,
}

#[component]
pub fn Field(FieldProps { name, label, initial }: &FieldProps) -> Html {
    let is_number = initial.parse::<u64>().is_ok();
    html! {
        <label>
            <span>{ *label }</span>
            <input
                name={*name} ~defaultValue={initial.as_str()} class={if is_number { "number" } else { "text" }}
                inputmode={is_number.then_some("numeric")} autocomplete="off" autocapitalize="off" spellcheck="false"
            />
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    pub name: AttrValue,
    pub label: AttrValue,
    /// Each one's value, and its label.
    pub options: Vec<(String, String)>,
    /// The value that starts out selected, if not the first.
    #[prop_or_default]
    pub initial: Option<AttrValue>,
}

#[component]
pub fn Choice(ChoiceProps { name, label, options, initial }: &ChoiceProps) -> Html {
    // Yew adds children last to first, so left to itself the browser would select the last.
    let chosen = options.iter().position(|(value, _)| Some(value.as_str()) == initial.as_deref()).unwrap_or(0);
    html! {
        <label>
            <span>{ label }</span>
            <select {name} aria-label={label}>
                for (nth, (value, label)) in options.iter().enumerate() {
                    <option value={value.clone()} selected={nth == chosen}>{ label }</option>
                }
            </select>
        </label>
    }
}

/// Options whose values are their labels.
pub fn choices(words: &[&str]) -> Vec<(String, String)> {
    words.iter().map(|word| (word.to_string(), word.to_string())).collect()
}

/// `any` is the label of a first option that names no node.
pub fn node_choices(any: Option<&str>, nodes: NodeSet, names: Names) -> Vec<(String, String)> {
    let any = any.map(|label| (String::new(), label.into()));
    any.into_iter().chain(nodes.iter().map(|node| (node.0.to_string(), names.node(node)))).collect()
}

#[derive(Properties, PartialEq)]
pub struct NodeBoxesProps {
    pub legend: &'static str,
    pub nodes: NodeSet,
}

/// `Filled::nodes` reads them.
#[component]
pub fn NodeBoxes(NodeBoxesProps { legend, nodes }: &NodeBoxesProps) -> Html {
    let names = use_session_handle().session().names();
    html! {
        <fieldset>
            <legend>{ *legend }</legend>
            for node in nodes.iter() {
                <label key={node.0}><input type="checkbox" name={node.to_string()} />{ names.node(node) }</label>
            }
        </fieldset>
    }
}
