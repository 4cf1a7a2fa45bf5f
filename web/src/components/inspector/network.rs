use crate::components::common::{
    Choice, Commands, Field, Filled, Form, Given, NodeBoxes, choices, heading, node_choices, submit,
};
use crate::platform::hooks::use_session_handle;
use crate::state::{Intent, PlaybackAction};
use raftlens::explain::words;
use raftlens::model::{Action, Control, Keyword, Links, MessageFilter, MessageKind, NetworkConditions, NodeSet, View};
use raftlens::offers;
use yew::prelude::*;

const ANY_NODE: Option<&str> = Some("any");
type MessageCommand = fn(MessageFilter) -> Action;
const MESSAGE_COMMANDS: [(&str, MessageCommand); 5] = [
    ("deliver", Action::Deliver),
    ("drop", Action::Drop),
    ("hold", Action::Hold),
    ("release", Action::Release),
    ("duplicate", Action::Duplicate),
];

#[component]
pub fn Network() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let view = session.run.view();
    let (all, general) = (view.nodes_where(|_| true), view.conditions.general);
    let partition = move |form: &Filled| Ok(Action::Partition(sides(form, all)?));
    let link = |any, from: &'static str, to: &'static str| {
        html! {
            <>
                <Choice name="from" label={from} options={node_choices(any, all, view.names())} />
                <Choice name="to" label={to} options={node_choices(any, all, view.names())} initial={if any.is_some() { "" } else { "2" }} />
            </>
        }
    };
    let kinds = MessageKind::words().into_iter().map(|kind| (kind.to_string(), kind.to_string()));
    let kinds: Vec<_> = [(String::new(), "any".into())].into_iter().chain(kinds).collect();
    html! {
        <>
            <p class="lead">{ cuts(view) }</p>
            if session.allows(Control::Network) {
                <div class="actions"><Commands offers={offers::for_cut()} /></div>
                { heading("Split in two") }
                <Form><NodeBoxes legend="On one side:" nodes={all} />{ submit("Partition", partition) }</Form>
                { heading("One direction") }
                <Form>
                    { link(None, "From", "To") }
                    { submit("Cut", |form| Ok(Action::Cut { from: form.node("from")?, to: form.node("to")? })) }
                    if session.allows(Control::Host) { { submit("Report unreachable", |form| Ok(Action::Unreachable { from: form.node("from")?, to: form.node("to")? })) } }
                </Form>
                { heading("Loss and delay while playing") }
                <Form>
                    <Field name="loss" label="Loss, %" initial={general.loss_percent.to_string()} />
                    <Field name="the shortest delay" label="Delay from" initial={general.min_delay.to_string()} />
                    <Field name="the longest delay" label="up to" initial={general.max_delay.to_string()} />
                    { link(ANY_NODE, "On links from", "leading to") }
                    { submit("Set", set_conditions) }
                    <NodeBoxes legend="Or between two sites. One site has:" nodes={all} />
                    { submit("Set between the sites", move |form| Ok(Action::NetworkBetween(sides(form, all)?, conditions(form)?))) }
                </Form>
                for (links, it) in &view.conditions.exceptions {
                    <p class="muted">{ format!("On {links}: loss {}%, delay {} to {}.", it.loss_percent, it.min_delay, it.max_delay) }</p>
                }
            }
            if session.allows(Control::Messages) {
                { heading("Several messages at once") }
                <Form>
                    { link(ANY_NODE, "Sender", "Recipient") }
                    <Choice name="kind" label="Kind" options={kinds} />
                    <Choice name="verb" label="Action" options={choices(&MESSAGE_COMMANDS.map(|(word, _)| word))} />
                    { submit("Do it to those", command_for_messages) }
                </Form>
                <Form><NodeBoxes legend="Only to:" nodes={all} />{ submit("Settle those", |form| Ok(Action::Settle(Some(form.nodes()?)))) }</Form>
            }
            if session.lesson.is_none() { <Chaos /> }
        </>
    }
}

fn sides(form: &Filled, all: NodeSet) -> Given<Vec<NodeSet>> {
    match form.nodes()? {
        side if side == all => Err("Leave at least one node on the other side.".into()),
        side => Ok(vec![side, all - side]),
    }
}

fn conditions(form: &Filled) -> Given<NetworkConditions> {
    Ok(NetworkConditions {
        loss_percent: form.number("loss")?,
        min_delay: form.number("the shortest delay")?,
        max_delay: form.number("the longest delay")?,
    })
}

fn set_conditions(form: &Filled) -> Given<Action> {
    Ok(Action::Network(Links { from: form.chosen_node("from"), to: form.chosen_node("to") }, conditions(form)?))
}

fn command_for_messages(form: &Filled) -> Given<Action> {
    let (_, command) =
        MESSAGE_COMMANDS.iter().find(|(word, _)| *word == form.text("verb")).ok_or("Choose an action.")?;
    let (from, to) = (form.chosen_node("from"), form.chosen_node("to"));
    Ok(command(MessageFilter::Matching { from, to, kind: form.chosen_word("kind") }))
}

fn cuts(view: &View) -> String {
    let all = view.nodes_where(|_| true);
    let cut_off = all.iter().map(|from| (from, view.cuts[from.slot()] & all)).filter(|(_, lost)| !lost.is_empty());
    let cuts: Vec<String> = cut_off
        .map(|(from, lost)| format!("{} cannot reach {}.", view.name(from), words::names(lost).named(view.names())))
        .collect();
    if cuts.is_empty() { "No link is cut.".into() } else { cuts.join(" ") }
}

#[component]
fn Chaos() -> Html {
    let handle = use_session_handle();
    let is_on = handle.session().playback.chaos.is_some();
    let onsubmit = handle.translate(move |event: SubmitEvent| {
        Some(match Filled::of(&event)?.text("seed").parse() {
            _ if is_on => PlaybackAction::Chaos(None).into(),
            Ok(seed) => PlaybackAction::Chaos(Some(seed)).into(),
            Err(_) => Intent::Notify("The seed must be a whole number.".into()),
        })
    });
    html! {
        <>
            { heading("Chaos") }
            <p class="muted">{ "While it is on, Play also writes, drops, crashes, cuts and mends at random. One seed always does the same to the same run." }</p>
            <form class="fields" {onsubmit}>
                <Field name="seed" label="Seed" initial="1" />
                <button role="switch" aria-checked={is_on.to_string()}>{ "Chaos" }</button>
            </form>
        </>
    }
}
