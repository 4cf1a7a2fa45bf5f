use super::heading;
use crate::components::Screen;
use crate::components::dom::{El, el, row, table, text};
use crate::components::forms::{Fields, form, labelled, menu, node_boxes, node_menu, strings, submit, tick_box};
use crate::components::screen::actions;
use raftlens::explain::words;
use raftlens::lesson::Control;
use raftlens::model::{
    Action, ChangeKind, ConfChange, Keyword, MemberOp, Membership, NodeId, NodeSet, NodeView, Transition, View, limits,
};
use std::rc::Rc;

pub fn controls(screen: &Screen) -> El {
    let view = screen.view;
    let started = view.nodes_where(|_| true);
    let named = view.nodes.iter().fold(started, |all, node| all | node.membership.members());
    let mut unused = (1..=limits::MAX_NODE).map(NodeId).filter(|&node| !started.contains(node));
    let next = unused.clone().next();
    // A change may name nodes that have not started.
    let nameable = named | unused.by_ref().filter(|&node| !named.contains(node)).take(2).collect();
    el("div", "")
        .child(heading("Each node's own view"))
        .child(views(view))
        .maybe(view.leader().map(|leader| text("p", "", &quorums(leader))))
        .child(actions([
            next.and_then(|node| screen.command(&format!("Start {node}"), Action::Start(node.into()))),
            screen.through_leader("Leave joint", Control::Membership, &|leader| {
                Action::Conf(leader, ConfChange::default())
            }),
        ]))
        .maybe(
            screen
                .allows(Control::Membership)
                .then(|| el("div", "").child(heading("Conf change")).child(change_form(screen, nameable))),
        )
        .maybe(screen.allows(Control::Operators).then(|| server(screen, nameable)))
}

/// Nodes that agree share a row.
fn views(view: &View) -> El {
    let ids = |nodes: NodeSet| if nodes.is_empty() { "–".into() } else { nodes.to_string().replace(',', ", ") };
    let rows = view.nodes.iter().filter_map(|node| {
        let alike = view.nodes_where(|other| other.membership == node.membership);
        let Membership { voters, outgoing, learners, .. } = node.membership;
        (alike.first() == Some(node.id))
            .then(|| row(&[&words::names(alike).to_string(), &ids(voters), &ids(outgoing), &ids(learners)]))
    });
    table(&["Seen by", "Voters", "Old voters", "Learners"], rows.collect())
}

fn quorums(leader: &NodeView) -> String {
    let majority = |voters: NodeSet| format!("{} of {}", voters.majority(), words::names(voters));
    let Membership { voters, outgoing, .. } = leader.membership;
    let pending = if leader.pending_change.is_some() {
        " It would ignore a conf change now, since one may be pending."
    } else {
        ""
    };
    match leader.membership.is_joint() {
        true => format!(
            "Leader {} needs both majorities: {}, and {}. While joint, it ignores every change but leaving.{pending}",
            leader.id,
            majority(voters),
            majority(outgoing)
        ),
        false => format!("Leader {} needs {}.{pending}", leader.id, majority(voters)),
    }
}

fn change_form(screen: &Screen, nodes: NodeSet) -> El {
    let compose = Rc::new(move |fields: &Fields| {
        let chosen = |kind: &ChangeKind| {
            (*kind, nodes.iter().filter(|node| fields.get(&node.to_string()) == kind.word()).collect::<NodeSet>())
        };
        let changes = ChangeKind::ALL.iter().map(chosen).filter(|(_, nodes)| !nodes.is_empty()).collect();
        let transition = if fields.get("explicit").is_empty() { Transition::Auto } else { Transition::Explicit };
        let change = ConfChange { changes, transition };
        if change.is_leave() {
            Err("Choose a change for at least one node first.".into())
        } else {
            Ok(format!("conf {} {change}", fields.get("via")))
        }
    });
    let options = strings(&[vec!["–"], ChangeKind::words()].concat());
    let choice = |node: NodeId| {
        labelled(&node.to_string(), menu(&node.to_string(), &format!("Change for {node}"), &options, ""))
            .key(&node.to_string())
    };
    let leader = screen.view.leader().map(|leader| leader.id);
    let via = node_menu("via", "Propose to", screen.view.nodes_where(NodeView::is_up), leader)
        .key(&leader.map_or(0, |leader| leader.0).to_string());
    form(screen, compose)
        .attr("data-resets", "")
        .child(el("div", "choices").children(nodes.iter().map(choice).collect()))
        .child(submit("Propose change"))
        .child(el("label", "").text("to").children(vec![via]))
        .child(tick_box("explicit", "stay joint", false))
}

fn server(screen: &Screen, nodes: NodeSet) -> El {
    let call = form(screen, Rc::new(|fields| Ok(format!("member {} {}", fields.get("call"), fields.get("node")))));
    let recover = form(
        screen,
        Rc::new(|fields| {
            let attempts = fields.get("attempts").parse::<u32>().map(|attempts| format!(" attempts={attempts}"));
            Ok(format!("recover {}{}", fields.nodes()?, attempts.unwrap_or_default()))
        }),
    );
    let wiped = screen.view.nodes_where(|node| node.needs_recovery);
    let attempts = labelled("Attempts", menu("attempts", "Attempts", &strings(&["no limit", "1", "2", "3", "5"]), ""));
    el("div", "")
        .child(heading("Through etcd's server rules"))
        .child(
            call.child(menu(
                "call",
                "Member call",
                &MemberOp::CALLS.iter().map(MemberOp::to_string).collect::<Vec<_>>(),
                "",
            ))
            .child(node_menu("node", "Member", nodes, None))
            .child(submit("Call the server")),
        )
        .child(heading("Restore agents"))
        .child(match wiped.is_empty() {
            true => text("p", "muted", "No node needs recovering. Select one and press Wipe disk."),
            false => recover.child(node_boxes("Lost their disks:", wiped)).child(attempts).child(submit("Recover")),
        })
}
