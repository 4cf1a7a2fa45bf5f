use super::recovery::recovery_progress;
use crate::components::common::{
    Choice, Commands, Filled, Form, Given, NodeBoxes, choices, heading, node_choices, row, submit, table,
};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::words;
use raftlens::model::OperatorCommand::{Member, Recover};
use raftlens::model::{
    Action, ChangeKind, ConfChange, Control, Keyword, MemberOp, Membership, Names, NodeId, NodeSet, NodeView,
    Transition, View, limits,
};
use raftlens::offers::Offer;
use yew::prelude::*;

#[component]
pub fn Members() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let view = session.run.view();
    let (started, named) = (view.nodes_where(|_| true), view.named_nodes());
    let unused = (1..=limits::MAX_NODE).map(NodeId).filter(|&node| !started.contains(node));
    let start = unused
        .clone()
        .next()
        .map(|node| Offer { label: format!("Start {}", view.name(node)), action: Action::Start(node.into()) });
    let leave = view
        .leader()
        .map(|leader| Offer { label: "Leave joint".into(), action: Action::Conf(leader.id, ConfChange::LEAVE) });
    // A change may name nodes that have not started.
    let nameable = named | unused.filter(|&node| !named.contains(node)).take(2).collect();
    let wiped = view.nodes_where(|node| node.needs_recovery);
    html! {
        <>
            { heading("Each node's own view") }
            { views(view) }
            if let Some(leader) = view.leader().filter(|_| !session.is_asking()) { <p>{ quorums(leader, view.names()) }</p> }
            <div class="actions"><Commands offers={start.into_iter().chain(leave).collect::<Vec<_>>()} /></div>
            if session.allows(Control::Membership) { { heading("Conf change") }{ change_form(view, nameable) } }
            if session.allows(Control::Operators) {
                { heading("Through etcd's server rules") }
                <Form>
                    <Choice name="call" label="Member call" options={choices(&MemberOp::CALLS.iter().map(|call| call.word()).collect::<Vec<_>>())} />
                    <Choice name="node" label="Member" options={node_choices(None, nameable, view.names())} />
                    { submit("Call the server", |form| Ok(Action::Operate(Member(form.word("call")?, form.node("node")?)))) }
                </Form>
                { heading("Restore agents") }
                if wiped.is_empty() {
                    <p class="muted">{ "No node needs recovering. Select one and press Wipe disk." }</p>
                } else {
                    <Form>
                        <NodeBoxes legend="Lost their disks:" nodes={wiped} />
                        <Choice name="attempts" label="Attempts" options={choices(&["no limit", "1", "2", "3", "5"])} />
                        { submit("Recover", |form| Ok(Action::Operate(Recover { nodes: form.nodes()?, attempts: form.number("attempts").ok() }))) }
                    </Form>
                }
            }
            { recovery_progress(session.run.past(), None, view.names()) }
        </>
    }
}

/// Nodes that agree share a row.
fn views(view: &View) -> Html {
    let ids = |nodes: NodeSet| if nodes.is_empty() { "–".into() } else { nodes.to_string().replace(',', ", ") };
    let rows = view.nodes.iter().filter_map(|node| {
        let alike = view.nodes_where(|other| other.membership == node.membership);
        let Membership { voters, outgoing, learners, .. } = node.membership;
        (alike.first() == Some(node.id)).then(|| {
            row(&[&words::names(alike).named(view.names()).to_string(), &ids(voters), &ids(outgoing), &ids(learners)])
        })
    });
    table("views-of-members", &["Seen by", "Voters", "Old voters", "Learners"], rows.collect())
}

fn quorums(leader: &NodeView, names: Names) -> String {
    let majority = |voters: NodeSet| format!("{} of {}", voters.majority(), words::names(voters).named(names));
    let (id, Membership { voters, outgoing, .. }) = (names.node(leader.id), leader.membership);
    let pending = leader.pending_change.map_or("", |_| " It would ignore a conf change now, since one may be pending.");
    match leader.membership.is_joint() {
        true => format!(
            "Leader {id} needs both majorities: {}, and {}. While joint, it ignores every change but leaving.{pending}",
            majority(voters),
            majority(outgoing)
        ),
        false => format!("Leader {id} needs {}.{pending}", majority(voters)),
    }
}

fn change_form(view: &View, nodes: NodeSet) -> Html {
    let kinds = choices(&[vec!["–"], ChangeKind::words()].concat());
    let transitions = [("", "only if needed"), ("implicit", "always"), ("explicit", "stay joint")];
    let leader = view.leader().map(|leader| leader.id.0.to_string()).unwrap_or_default();
    html! {
        <Form>
            <div class="choices">
                for node in nodes.iter() { <Choice key={node.0} name={node.to_string()} label={format!("Change for {}", view.name(node))} options={kinds.clone()} /> }
            </div>
            <Choice name="joint" label="Joint phase" options={transitions.map(|(word, label)| (word.into(), label.into())).to_vec()} />
            <Choice key={leader.clone()} name="via" label="Propose to" options={node_choices(None, view.nodes_where(NodeView::is_up), view.names())} initial={leader.clone()} />
            { submit("Propose change", move |form| proposed_change(form, nodes)) }
        </Form>
    }
}

fn proposed_change(form: &Filled, nodes: NodeSet) -> Given<Action> {
    let chosen =
        |kind| nodes.iter().filter(|node| form.chosen_word(&node.to_string()) == Some(kind)).collect::<NodeSet>();
    let changes = ChangeKind::ALL.iter().map(|&kind| (kind, chosen(kind))).filter(|(_, nodes)| !nodes.is_empty());
    let transition = match form.text("joint").as_str() {
        "implicit" => Transition::Implicit,
        "explicit" => Transition::Explicit,
        _ => Transition::Auto,
    };
    let (via, change) = (form.node("via")?, ConfChange { changes: changes.collect(), transition });
    if change.is_leave() {
        return Err("Choose a change for at least one node first.".into());
    }
    // Choices that stayed could slip into the next change unnoticed.
    form.reset();
    Ok(Action::Conf(via, change))
}
