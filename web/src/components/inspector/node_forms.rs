//! The commands for one node that need more than a button.

use crate::components::common::{Choice, Field, Filled, Form, Given, choices, submit};
use crate::state::Session;
use raftlens::model::{Action, Control, KeyRequest, Keyword, NodeView, Pace, Queue, Verb};
use yew::prelude::*;

pub fn node_forms(session: &Session, node: &NodeView) -> Html {
    let id = node.id;
    let propose = move |form: &Filled| Ok(Action::Propose(id, request_in(&form.text("write"))?));
    let read = |local| move |form: &Filled| Ok(Action::Read { node: id, key: form.text("key").into(), local });
    html! {
        <>
            if session.allows(Control::Write) {
                <Form>
                    <Field name="write" label="Key and value to write" initial={session.next_write().to_string()} />
                    { submit("Write", propose) }
                </Form>
            }
            if session.allows(Control::Read) {
                <Form>
                    <Field name="key" label="Key to read" initial="x" />
                    { submit("Read", read(false)) }
                    { submit("Read locally", read(true)) }
                </Form>
            }
            if session.allows(Control::Host) {
                <details>
                    <summary>{ "Delays, timer and snapshot" }</summary>
                    <Form>
                        <Choice name="queue" label="Queue" options={choices(&Queue::words())} />
                        <Field name="ticks" label="Ticks each" initial="5" />
                        { submit("Slow", move |form| Ok(Action::Pace(id.into(), form.word("queue")?, Pace::Delayed(form.number("ticks")?)))) }
                        { submit("Stall", move |form| Ok(Action::Pace(id.into(), form.word("queue")?, Pace::Stopped))) }
                    </Form>
                    <Form>
                        <Field name="ticks" label="Election timeout" initial="10" />
                        { submit("Pin", move |form| Ok(Action::Timeout(id, Some(form.number("ticks")?)))) }
                        { submit("Make random", move |_| Ok(Action::Timeout(id, None))) }
                    </Form>
                    <Form>
                        <Field name="index" label="Up to index" initial={node.applied.to_string()} />
                        { submit("Save a snapshot", move |form| Ok(Action::Compact { nodes: id.into(), to: Some(form.number("index")?) })) }
                    </Form>
                </details>
            }
        </>
    }
}

/// As in a script, except that spaces need no quotes.
fn request_in(typed: &str) -> Given<KeyRequest> {
    let (key, value) = typed.split_once('=').ok_or("Write it as key=value, such as x=1.")?;
    let (key, value) = (key.trim(), value.trim());
    let Some(stem) = key.strip_suffix(['+', '-']) else { return Ok(KeyRequest::set(key, value)) };
    let amount =
        value.parse::<i64>().ok().and_then(|amount| amount.checked_mul(if key.ends_with('-') { -1 } else { 1 }));
    let amount = amount.ok_or("To add or subtract, give a whole number, such as x+=1.")?;
    Ok(KeyRequest { key: stem.trim_end().into(), verb: Verb::Add(amount) })
}
