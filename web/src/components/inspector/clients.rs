use crate::components::common::{
    Choice, Field, Filled, Form, Given, choices, heading, node_choices, row, submit, table,
};
use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use raftlens::explain::words;
use raftlens::history::{OperationRecord, Past};
use raftlens::model::limits::MAX_CLIENT;
use raftlens::model::{Action, ClientId, ClientSettings, Control, KeyRequest, Keyword, Verb};
use yew::prelude::*;

const MOST_OPERATIONS: usize = 12;

#[component]
pub fn Clients() -> Html {
    let handle = use_session_handle();
    let chosen = use_state(|| ClientId(1));
    let session = handle.session();
    let (view, past) = (session.run.view(), session.run.past());
    let id = *chosen;
    let ClientSettings { timeout, retries, session: has_session } =
        view.clients.get(&id).map(|it| it.settings).unwrap_or_default();
    let all: Vec<_> = (1..=MAX_CLIENT).map(|number| (number.to_string(), ClientId(number).to_string())).collect();
    let onchange = move |event| chosen.set(ClientId(dom::value_of(&event).parse().unwrap_or(1)));
    let operations = past.operations().iter().rev().take(MOST_OPERATIONS).map(|record| operation(past, record));
    html! {
        <>
            <p class="lead">{ "Clients are our model. Each asks one thing at a time, and gives up or tries again after its timeout." }</p>
            if session.allows(Control::Clients) {
                <div {onchange}><Choice name="client" label="Client" options={all} /></div>
                { heading("Ask") }
                <Form>
                    <Field name="key" label="Key" initial="x" />
                    <Field name="value" label="Value" initial="1" />
                    <Choice name="at" label="Ask" options={node_choices(Some("the leader"), view.nodes_where(|_| true), view.names())} />
                    <div class="actions">
                        { ask("Write", id, |form| Ok(Verb::Set(form.text("value").into()))) }
                        { ask("Add", id, |form| Ok(Verb::Add(form.number("value")?))) }
                        { ask("Read", id, |_| Ok(Verb::Get { local: false })) }
                        { ask("Read locally", id, |_| Ok(Verb::Get { local: true })) }
                    </div>
                    <Field name="old" label="Old value" initial="0" />
                    { ask("Write if it is that", id, |form| Ok(set_if(form, Some(form.text("old"))))) }
                    { ask("Write if unset", id, |form| Ok(set_if(form, None))) }
                </Form>
                { heading("How it waits") }
                <Form key={format!("{id} {timeout} {retries} {has_session}")}>
                    <Field name="timeout" label="Timeout" initial={timeout.to_string()} />
                    <Field name="retries" label="Retries" initial={retries.to_string()} />
                    <Choice name="session" label="Session" options={choices(&["off", "on"])} initial={if has_session { "on" } else { "off" }} />
                    { submit("Set", move |form| Ok(Action::Client(id, client_settings(form)?))) }
                    { submit("Cut off", move |_| Ok(Action::IsolateClient(id))) }
                </Form>
            }
            if !past.operations().is_empty() {
                { heading("Latest operations") }
                { table("", &["Client", "Request", "Tries", "Ticks", "Outcome"], operations.collect()) }
            }
        </>
    }
}

fn ask(label: &'static str, client: ClientId, verb: fn(&Filled) -> Given<Verb>) -> Html {
    submit(label, move |form| {
        let request = KeyRequest { key: form.text("key").into(), verb: verb(form)? };
        Ok(Action::Ask { request, by: Some(client), at: form.chosen_node("at") })
    })
}

fn set_if(form: &Filled, expected: Option<String>) -> Verb {
    Verb::SetIf { value: form.text("value").into(), expected: expected.map(Into::into) }
}

fn client_settings(form: &Filled) -> Given<ClientSettings> {
    let session = form.text("session") == "on";
    Ok(ClientSettings { timeout: form.number("timeout")?, retries: form.number("retries")?, session })
}

fn operation(past: Past, record: &OperationRecord) -> Html {
    let client = record.client.map_or("–".into(), |client| client.to_string());
    let value = past.value(record).map(|value| format!(": {}", words::clipped(value, 20))).unwrap_or_default();
    let outcome = format!("{}{value}", past.status(record).word());
    let took = past.took(record).map_or("–".into(), |ticks| ticks.to_string());
    row(&[&client, &words::key_request(&record.request), &past.tries(record).count().to_string(), &took, &outcome])
}
