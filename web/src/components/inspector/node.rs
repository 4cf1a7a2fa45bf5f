use super::node_forms::node_forms;
use super::ready::ready_phases;
use super::recovery::recovery_progress;
use super::{about_raft_rs, title};
use crate::components::common::{Commands, facts, heading, row, table};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, words};
use raftlens::history::{OperationRecord, Past, Tag};
use raftlens::model::{
    EventKind, Names, NodeId, NodeView, OperationStatus, Progress, ProgressState, Role, View, printable,
};
use raftlens::offers;
use yew::prelude::*;

const MOST_KEYS: usize = 12;
const MOST_LOG_LINES: usize = 8;
/// How many events are searched for the crate's log.
const REACH: usize = 50_000;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: NodeId,
}

#[component]
pub fn NodeDetails(&Props { id }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (view, past) = (session.run.view(), session.run.past());
    let commands = html! {
        <>
            <div class="actions"><Commands offers={offers::for_node(view, id)} /></div>
            <div class="actions"><Commands offers={offers::for_member(view, id)} /></div>
        </>
    };
    let Some(node) = view.node(id) else { return html! { <>{ title(&view.name(id), "not started") }{ commands }</> } };
    let backlog: Vec<String> =
        explain::backlog(node).iter().map(|wait| wait.wording().named(view.names()).to_string()).collect();
    let crate_log = past.without_heartbeats(0).rev().take(REACH).filter_map(|(_, event)| match &event.kind {
        EventKind::CrateLog { node, line } if *node == id => Some(format!("tick {}: {}", event.tick, printable(line))),
        _ => None,
    });
    let inside = html! {
        <>
            if node.is_up() { { heading("Its Ready loop") }{ ready_phases(&handle, node) } }
            { heading("The crate's log") }
            <ul class="crate-log">for line in crate_log.take(MOST_LOG_LINES) { <li>{ line }</li> }</ul>
        </>
    };
    html! {
        <>
            { title(&view.name(id), &format!("{}, term {}", node.condition(), node.term)) }
            if node.halt.is_some() { <p class="feedback bad">{ why_halted(past, id, view.names()) }</p> }
            { commands }
            if !backlog.is_empty() { <p class="lead">{ backlog.join(" ") }</p> }
            if node.ever_wiped { { recovery_progress(past, Some(id), view.names()) } }
            if node.is_up() { { node_forms(&session, node) } }
            { heading("State") }
            { state(view, past, node) }
            if !node.progress.is_empty() { { heading("Its record of each follower") }{ progress(node, view.names()) } }
            { about_raft_rs(view.names(), inside) }
        </>
    }
}

fn why_halted(past: Past, id: NodeId, names: Names) -> String {
    let halt = past.tagged(Tag::Halts).rfind(|&event| past.event(event).kind.stops() == Some(id));
    halt.and_then(|event| explain::of_event(past, event))
        .map(|said| said.wording().named(names).to_string())
        .unwrap_or_default()
}

fn state(view: &View, past: Past, node: &NodeView) -> Html {
    let names = view.names();
    let who = |node: Option<NodeId>| node.map_or("none".into(), |node| names.node(node));
    let timer = match node.role {
        _ if !node.is_up() => "not running".into(),
        _ if !node.is_voter() => "never campaigns".into(),
        Role::Leader => "leaders have none".into(),
        _ if node.is_timeout_pinned => format!("{} of {} ticks, pinned", node.election_elapsed, node.election_timeout),
        _ => format!("{} of {} ticks", node.election_elapsed, node.election_timeout),
    };
    let saved = &node.saved;
    let (snapshot, last) = (saved.log.snapshot.last.index, saved.log.last().index);
    let disk =
        format!("term {}, vote {}, snapshot at {snapshot}, log ends at index {last}", saved.term, who(saved.vote));
    let tracked = view.leader().filter(|leader| leader.id != node.id).and_then(|leader| leader.progress_of(node.id));
    let tracked = tracked.map(|it| match names {
        Names::Plain => format!("{}, match {}, next {}", sending_state(it), it.matched, it.next),
        Names::Paper => format!("nextIndex {}, matchIndex {}", it.next, it.matched),
    });
    let is_its_own =
        |record: &&OperationRecord| past.tries(record).last().is_some_and(|(_, asked)| asked == Some(node.id));
    let reads = past.reads().rev().take(200).filter(is_its_own).take(3).map(|record| {
        let answer = match past.status(record) {
            OperationStatus::Ok => past.value(record).map_or("no value".into(), |value| words::clipped(value, 20)),
            _ => "no answer".into(),
        };
        format!("{} → {answer}", words::clipped(&record.request.key, 20))
    });
    facts(&[
        ("currentTerm", &names.pick(String::new(), node.term.to_string())),
        ("votedFor", &names.pick(String::new(), who(node.vote))),
        (names.pick("Store", "State machine"), &words::store(&node.store, MOST_KEYS)),
        (names.pick("Commit", "commitIndex"), &node.commit.to_string()),
        (names.pick("Applied", "lastApplied"), &node.applied.to_string()),
        ("Leader", &who(node.leader)),
        ("Election timer", &timer),
        ("Disk", &disk),
        ("Members", &words::configuration(&node.membership).named(names).to_string()),
        ("Rules broken", &node.broken.iter().map(|rule| rule.to_string()).collect::<Vec<_>>().join(", ")),
        ("Leader's record", &tracked.unwrap_or_default()),
        ("Latest reads", &reads.collect::<Vec<_>>().join(", ")),
    ])
}

fn sending_state(progress: &Progress) -> String {
    let name = ["Probe", "Replicate", "Snapshot"][progress.state as usize];
    format!("{name}{}", if progress.paused && progress.state != ProgressState::Snapshot { " (paused)" } else { "" })
}

fn progress(leader: &NodeView, names: Names) -> Html {
    let line = |it: &Progress| {
        let (node, next, matched) = (names.node(it.node), it.next.to_string(), it.matched.to_string());
        match names {
            Names::Plain => row(&[&node, &sending_state(it), &matched, &next]),
            Names::Paper => row(&[&node, &next, &matched]),
        }
    };
    let headings: &[&str] = names.pick(&["Node", "State", "Match", "Next"], &["Server", "nextIndex", "matchIndex"]);
    table("", headings, leader.progress.iter().filter(|progress| progress.node != leader.id).map(line).collect())
}
