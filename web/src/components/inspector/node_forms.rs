//! The commands for one node that need more than a button.

use crate::components::common::{Choice, Field, Filled, ScriptForm, choices, submit};
use crate::state::Session;
use raftlens::model::{Control, Keyword, NodeView, Queue};
use raftlens::script::quoted;
use yew::prelude::*;

pub fn node_forms(session: &Session, node: &NodeView) -> Html {
    let id = node.id.0;
    let propose = move |filled: Filled| {
        let typed = filled.get("write");
        let (key, value) = typed.split_once('=').ok_or("Write it as key=value, such as x=1.")?;
        Ok(format!("propose {id} {}={}", quoted(key.trim()), quoted(value.trim())))
    };
    html! {
        <>
            if session.allows(Control::Write) {
                <ScriptForm compose={propose}>
                    <Field name="write" label="Key and value to write" initial={session.next_write().to_string()} />
                    { submit("Write", "") }
                </ScriptForm>
            }
            if session.allows(Control::Read) {
                <ScriptForm>
                    <Field name="key" label="Key to read" initial="x" />
                    { submit("Read", &format!("read {id} {{\"key}}")) }
                    { submit("Read locally", &format!("read {id} {{\"key}} local")) }
                </ScriptForm>
            }
            if session.allows(Control::Host) {
                <details>
                    <summary>{ "Delays, timer and snapshot" }</summary>
                    <ScriptForm>
                        <Choice name="queue" label="Queue" options={choices(&Queue::words())} />
                        <Field name="ticks" label="Ticks each" initial="5" />
                        { submit("Slow", &format!("slow {id} {{queue}} {{ticks}}")) }
                        { submit("Stall", &format!("stall {id} {{queue}}")) }
                    </ScriptForm>
                    <ScriptForm>
                        <Field name="ticks" label="Election timeout" initial="10" />
                        { submit("Pin", &format!("timeout {id} {{ticks}}")) }
                        { submit("Make random", &format!("timeout {id} random")) }
                    </ScriptForm>
                    <ScriptForm>
                        <Field name="index" label="Up to index" initial={node.applied.to_string()} />
                        { submit("Save a snapshot", &format!("compact {id} to {{index}}")) }
                    </ScriptForm>
                </details>
            }
        </>
    }
}
