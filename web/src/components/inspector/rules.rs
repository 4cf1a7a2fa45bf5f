use super::find::Find;
use crate::components::common::{Choice, Form, choices, command, heading, node_choices, submit};
use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use raftlens::explain::breakable::about;
use raftlens::explain::words;
use raftlens::model::{Action, BreakableRule, Keyword};
use raftlens::offers::Offer;
use yew::prelude::*;

#[component]
pub fn Rules() -> Html {
    let handle = use_session_handle();
    let chosen = use_state(|| BreakableRule::ALL[0]);
    let session = handle.session();
    let view = session.run.view();
    let all = view.nodes_where(|_| true);
    let (rule, choose) = (*chosen, chosen.setter());
    let onchange = move |event: Event| {
        BreakableRule::ALL
            .iter()
            .filter(|rule| rule.word() == dom::value_of(&event))
            .for_each(|&rule| choose.set(rule));
    };
    let broken = view.broken_rules().iter().map(|rule| {
        let nodes = view.nodes_where(|node| node.breaks(rule));
        let mend = Offer { label: "Mend".into(), action: Action::Mend(nodes, Some(rule)) };
        html! { <li><span><code translate="no">{ rule.word() }</code>{ " is broken on " }{ words::names(nodes).named(view.names()).to_string() }</span>{ command(&handle, mend) }</li> }
    });
    html! {
        <>
            { heading("Break a rule") }
            <Form>
                <div class="fields" {onchange}>
                    <Choice name="rule" label="Rule" options={choices(&BreakableRule::words())} />
                </div>
                <Choice name="on" label="On" options={node_choices(Some("every node"), all, view.names())} />
                { submit("Break it", move |form| Ok(Action::Break(form.chosen_node("on").map_or(all, Into::into), form.word("rule")?))) }
            </Form>
            <p class="muted">
                { about(rule).statement }
                if session.is_playground() { { " " }<a href="#/rules">{ "All the rules" }</a> }
            </p>
            <ul class="index">{ for broken }</ul>
            // What it finds may use any command.
            if session.panels.controls().is_none() { <Find /> }
        </>
    }
}
