//! Forms that write a line of script. The parser then checks it, as it would typed text.

use super::Screen;
use super::dom::{El, el, target, text};
use crate::state::Intent;
use raftlens::model::{NodeId, NodeSet, limits};
use std::rc::Rc;
use web_sys::{FormData, HtmlFormElement};
use yew::SubmitEvent;

/// A submitted form's fields.
pub struct Fields {
    data: FormData,
    /// The `value` of the button that was pressed.
    pub button: String,
}

impl Fields {
    pub fn get(&self, name: &str) -> String {
        self.data.get(name).as_string().unwrap_or_default()
    }

    /// The nodes ticked in [`node_boxes`].
    pub fn nodes(&self) -> Result<NodeSet, String> {
        let ticked: NodeSet =
            (1..=limits::MAX_NODE).map(NodeId).filter(|node| !self.get(&node.to_string()).is_empty()).collect();
        if ticked.is_empty() { Err("Tick at least one node first.".into()) } else { Ok(ticked) }
    }
}

/// Makes script from the fields, or says what is missing.
pub type Compose = Rc<dyn Fn(&Fields) -> Result<String, String>>;

pub fn form(screen: &Screen, compose: Compose) -> El {
    form_sending(screen, Intent::Fill, compose)
}

pub fn form_sending(screen: &Screen, intent: fn(String) -> Intent, compose: Compose) -> El {
    el("form", "fields").on_submit(screen.on(Rc::new(move |event: SubmitEvent| {
        event.prevent_default();
        let form = target::<HtmlFormElement>(&event)?;
        let data = FormData::new_with_form(&form).ok()?;
        let button = event.submitter().and_then(|button| button.get_attribute("value")).unwrap_or_default();
        let line = compose(&Fields { data, button });
        // Choices left standing would slip into the next command unnoticed.
        if line.is_ok() && form.has_attribute("data-resets") {
            form.reset();
        }
        Some(line.map_or_else(|missing| Intent::Notify(Some(missing)), intent))
    })))
}

pub fn submit(label: &str) -> El {
    text("button", "", label)
}

pub fn labelled(label: &str, field: El) -> El {
    el("label", "").child(text("span", "", label)).child(field)
}

pub fn text_box(name: &str, label: &str, value: &str) -> El {
    let field = el("input", "").attr("name", name).attr("aria-label", label).attr("value", value);
    field.attr("autocomplete", "off").attr("autocapitalize", "off").attr("spellcheck", "false")
}

pub fn number_box(name: &str, label: &str, value: u32) -> El {
    labelled(
        label,
        el("input", "number")
            .attr("type", "number")
            .attr("min", "0")
            .attr("name", name)
            .attr("value", &value.to_string()),
    )
}

pub fn tick_box(name: &str, label: &str, ticked: bool) -> El {
    el("label", "tick")
        .child(el("input", "").attr("type", "checkbox").attr("name", name).attr_if(ticked, "checked", ""))
        .text(label)
}

pub fn node_boxes(legend: &str, nodes: NodeSet) -> El {
    let boxes = nodes.iter().map(|node| node.to_string()).map(|name| tick_box(&name, &name, false).key(&name));
    el("fieldset", "").child(text("legend", "", legend)).children(boxes.collect())
}

/// The option whose text is `chosen` starts out selected, or else the first.
pub fn menu(name: &str, label: &str, options: &[String], chosen: &str) -> El {
    // Yew adds children last to first, so left to itself the browser would select the last.
    let chosen = options.iter().find(|option| *option == chosen).or(options.first()).map_or("", String::as_str);
    let option = |option: &String| text("option", "", option).attr_if(option == chosen, "selected", "").key(option);
    el("select", "").attr("name", name).attr("aria-label", label).children(options.iter().map(option).collect())
}

pub fn node_menu(name: &str, label: &str, nodes: NodeSet, chosen: Option<NodeId>) -> El {
    let names: Vec<String> = nodes.iter().map(|node| node.to_string()).collect();
    menu(name, label, &names, &chosen.map(|node| node.to_string()).unwrap_or_default())
}

pub fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}
