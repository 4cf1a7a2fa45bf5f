use crate::components::common::{
    Choice, Field, Filled, Form, Given, MomentLine, NodeBoxes, choices, heading, moment, node_choices, row, submit,
    table,
};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, Text, Wording};
use raftlens::history::Past;
use raftlens::model::OperatorCommand::{self, Forget, Want};
use raftlens::model::{Action, AutopilotSettings, EventId, EventKind, Names, OperatorEvent, Round, Server, Tick};
use yew::prelude::*;

const MOST_ROUNDS: usize = 20;

/// The operators' part of the history, latest first.
fn events(past: Past<'_>) -> impl Iterator<Item = (EventId, Tick, &OperatorEvent)> {
    past.without_heartbeats(0).rev().filter_map(|(id, event)| match &event.kind {
        EventKind::Operator(operator) => Some((id, event.tick, operator)),
        _ => None,
    })
}

#[component]
pub fn Autopilot() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (view, past) = (session.run.view(), session.run.past());
    let switches = || {
        events(past).filter_map(|(.., event)| {
            if let OperatorEvent::AutopilotSet { on, settings } = *event { Some((on, settings)) } else { None }
        })
    };
    let is_on = switches().next().is_some_and(|(on, _)| on);
    // Turning it off names no settings, so the form keeps those that it last ran with.
    let settings = switches().find(|(on, _)| *on).map(|(_, settings)| settings).unwrap_or_default();
    let rounds = || {
        events(past).filter_map(
            |(id, tick, event)| if let OperatorEvent::Round(round) = event { Some((id, tick, &**round)) } else { None },
        )
    };
    let health = rounds().find_map(|(_, tick, round)| {
        if let Round::Held { servers, .. } = round { Some(health(tick, servers, view.names())) } else { None }
    });
    let lines: Vec<Html> =
        rounds().take(MOST_ROUNDS).map(|(id, tick, it)| moment(&handle, round(past, id, tick, it))).collect();
    let status = if is_on {
        format!("Autopilot is on, with a round every {} ticks.", settings.every)
    } else {
        "Autopilot is off.".into()
    };
    html! {
        <>
            <p class="lead">{ status }{ " It is our model of a program on top of Raft." }</p>
            if let Some(leader) = view.leader().filter(|leader| is_on && leader.pending_change.is_some() && !session.is_asking()) {
                <p>{ format!("It is waiting: {} has committed up to index {}, and a conf change may be pending after that.", view.name(leader.id), leader.commit) }</p>
            }
            { heading("Wishes") }
            <Form>
                <NodeBoxes legend="Nodes:" nodes={view.named_nodes()} />
                <Choice name="leader" label="Wanted leader" options={node_choices(Some("any"), view.named_nodes(), view.names())} />
                { submit("Want", |form| Ok(Action::Operate(Want { nodes: form.nodes()?, leader: form.chosen_node("leader") }))) }
                { submit("Forget", |form| Ok(Action::Operate(Forget(form.nodes()?)))) }
            </Form>
            { health }
            if session.is_asking() {
                <p class="muted">{ "Its rounds are hidden until you have answered." }</p>
            } else if !lines.is_empty() {
                { heading("Rounds, latest first") }<ol class="moments rounds" tabindex="0">{ lines }</ol>
            }
            { heading("Settings") }
            { settings_form(is_on, settings) }
        </>
    }
}

fn health(tick: Tick, servers: &[Server], names: Names) -> Html {
    let line = |server: &Server| {
        let health = match server.health {
            Ok(ticks) => format!("✓ healthy for {ticks} ticks"),
            Err(problem) => format!("✕ {}", explain::health_problem(problem)),
        };
        let flags = [if server.failed { "; failed" } else { "" }, if server.stale { "; stale" } else { "" }].concat();
        row(&[&names.node(server.id), if server.voter { "voter" } else { "learner" }, &(health + &flags)])
    };
    table("", &["Server", "Role", &format!("Health at tick {tick}")], servers.iter().map(line).collect())
}

fn round(past: Past, event: EventId, tick: Tick, round: &Round) -> MomentLine {
    let (tone, text) = match round {
        Round::Held { decisions, .. } if !decisions.is_empty() => {
            let taken = |is_taken| decisions.iter().filter(move |decision| decision.skipped.is_none() == is_taken);
            let mut text = Text::default();
            for decision in taken(true).chain(taken(false)) {
                text += explain::decision(decision);
                text += "\n".into();
            }
            (if taken(true).next().is_some() { "success" } else { "setback" }, text)
        }
        _ => ("plain", explain::of_event(past, event).map(|said| said.wording().whole()).unwrap_or_default()),
    };
    MomentLine {
        event,
        tone,
        when: format!("tick {tick}"),
        wording: Wording { headline: text, because: Text::default() },
    }
}

fn settings_form(is_on: bool, settings: AutopilotSettings) -> Html {
    let numbers = [
        ("min-quorum", settings.min_quorum),
        ("every", settings.every),
        ("contact", settings.contact),
        ("max-lag", settings.max_lag),
        ("stable-for", settings.stable_for),
        ("fail-after", settings.fail_after),
    ];
    html! {
        <Form>
            <div class="choices">
                for (name, value) in numbers { <Field {name} label={name} initial={value.to_string()} /> }
                <Choice name="cleanup" label="cleanup" options={choices(&["on", "off"])} initial={if settings.cleanup { "on" } else { "off" }} />
            </div>
            { submit(if is_on { "Apply settings" } else { "Turn on" }, turn_on) }
            if is_on { { submit("Turn off", |_| Ok(Action::Operate(OperatorCommand::Autopilot { on: false, settings: AutopilotSettings::default() }))) } }
        </Form>
    }
}

fn turn_on(form: &Filled) -> Given<Action> {
    let settings = AutopilotSettings {
        every: form.number("every")?,
        cleanup: form.text("cleanup") == "on",
        min_quorum: form.number("min-quorum")?,
        contact: form.number("contact")?,
        max_lag: form.number("max-lag")?,
        stable_for: form.number("stable-for")?,
        fail_after: form.number("fail-after")?,
    };
    Ok(Action::Operate(OperatorCommand::Autopilot { on: true, settings }))
}
