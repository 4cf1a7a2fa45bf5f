use crate::components::common::{Choice, Field, ScriptForm, choices, heading, node_choices, row, submit, table};
use crate::platform::dom;
use crate::platform::hooks::use_session_handle;
use raftlens::explain::words;
use raftlens::history::{OperationRecord, Past};
use raftlens::model::limits::MAX_CLIENT;
use raftlens::model::{ClientId, ClientSettings, Control, Keyword};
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
                <ScriptForm>
                    <Field name="key" label="Key" initial="x" />
                    <Field name="value" label="Value" initial="1" />
                    <Choice name="at" label="Ask" options={node_choices(Some(("", "the leader")), "at ", view.nodes_where(|_| true))} />
                    <div class="actions">
                        { submit("Write", &format!("write {{\"key}}={{\"value}} by {id} {{at}}")) }
                        { submit("Add", &format!("write {{\"key}}+={{\"value}} by {id} {{at}}")) }
                        { submit("Read", &format!("get {{\"key}} by {id} {{at}}")) }
                        { submit("Read locally", &format!("get {{\"key}} local by {id} {{at}}")) }
                    </div>
                    <Field name="old" label="Old value" initial="0" />
                    { submit("Write if it is that", &format!("write {{\"key}}={{\"value}} if {{\"old}} by {id} {{at}}")) }
                    { submit("Write if unset", &format!("write {{\"key}}={{\"value}} if unset by {id} {{at}}")) }
                </ScriptForm>
                { heading("How it waits") }
                <ScriptForm key={format!("{id} {timeout} {retries} {has_session}")}>
                    <Field name="timeout" label="Timeout" initial={timeout.to_string()} />
                    <Field name="retries" label="Retries" initial={retries.to_string()} />
                    <Choice name="session" label="Session" options={choices(&["off", "on"])} initial={if has_session { "on" } else { "off" }} />
                    { submit("Set", &format!("client {id} timeout={{timeout}} retries={{retries}} session={{session}}")) }
                    { submit("Cut off", &format!("isolate {id}")) }
                </ScriptForm>
            }
            if !past.operations().is_empty() {
                { heading("Latest operations") }
                { table("", &["Client", "Request", "Tries", "Outcome"], operations.collect()) }
            }
        </>
    }
}

fn operation(past: Past, record: &OperationRecord) -> Html {
    let client = record.client.map_or("–".into(), |client| client.to_string());
    let value = past.value(record).map(|value| format!(": {}", words::clipped(value, 20))).unwrap_or_default();
    let outcome = format!("{}{value}", past.status(record).word());
    row(&[&client, &words::key_request(&record.request), &past.tries(record).count().to_string(), &outcome])
}
