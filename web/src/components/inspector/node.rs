use super::{heading, titled};
use crate::components::Screen;
use crate::components::dom::{El, el, facts, row, table, text};
use crate::components::forms::{form, submit, text_box};
use crate::components::screen::actions;
use crate::state::next_proposal;
use raftlens::explain::{self, Text, words};
use raftlens::history::OperationRecord;
use raftlens::lesson::Control;
use raftlens::model::OperationStatus;
use raftlens::model::{
    Action, ChangeKind, ConfChange, EventKind, Halt, NodeId, NodeSet, NodeView, OperatorCommand, Progress,
    ProgressState, ReadySummary, Rejecting, Role, printable,
};
use raftlens::script::quoted;
use std::rc::Rc;

pub fn details(screen: &Screen, id: NodeId) -> El {
    let Some(node) = screen.view.node(id) else {
        let start = actions([screen.command("Start", Action::Start(id.into()))]);
        return titled(screen, &id.to_string(), "not started").child(start).child(membership(screen, id));
    };
    let halt = node.halt.map(|halt| {
        let why = match halt {
            Halt::CommitOutOfRange { leader, .. } => {
                format!("{leader} remembers an acknowledgement that this disk no longer backs.")
            }
            Halt::UnsyncedLeader { .. } => format!("{id} would have won an election before its log was on disk."),
        };
        let why = format!("The crate would have panicked here. {why}");
        el("div", "feedback bad").child(text("code", "", &halt.to_string())).child(text("p", "", &why))
    });
    let backlog: Vec<String> = explain::backlog(node).iter().map(Text::to_string).collect();
    titled(screen, &id.to_string(), &format!("{}, term {}", node.condition(), node.term))
        .maybe((!backlog.is_empty()).then(|| text("p", "lead", &backlog.join(" "))))
        .maybe(halt)
        .child(controls(screen, node))
        .child(membership(screen, id))
        .maybe((node.is_up() && screen.allows(Control::Write)).then(|| write_form(screen, id)))
        .maybe((node.is_up() && screen.allows(Control::Read)).then(|| read_form(screen, id)))
        .child(heading("State"))
        .child(state(screen, node))
        .maybe(
            (!node.progress.is_empty())
                .then(|| el("div", "").child(heading("Its record of each follower")).child(progress(node))),
        )
        .child(heading("The crate's log"))
        .child(crate_log(screen, id))
}

fn controls(screen: &Screen, node: &NodeView) -> El {
    let (id, only) = (node.id, NodeSet::from(node.id));
    let is_cut_off = (screen.view.nodes_where(|_| true) - only).iter().all(|other| screen.view.is_cut(id, other));
    let rejecting = |label, how| screen.command(label, Action::Reject(only, how));
    actions([
        match node.rejecting {
            Some(_) => screen.command("Accept appends", Action::Accept(only)),
            None => rejecting("Reject appends", Rejecting::Discarding),
        },
        rejecting("Store but reject", Rejecting::Storing).filter(|_| node.rejecting != Some(Rejecting::Storing)),
        screen.command("Campaign", Action::Campaign(id)),
        screen
            .command("Tick", Action::Tick { count: 1, on: Some(only) })
            .map(|button| button.attr("aria-label", &format!("Tick {id}"))),
        if node.is_up() {
            screen.command("Crash", Action::Crash(only))
        } else {
            screen.command("Restart", Action::Restart(only))
        },
        if is_cut_off { screen.command("Heal", Action::Heal) } else { screen.command("Isolate", Action::Isolate(id)) },
        screen.command("Compact", Action::Compact { nodes: only, to: None }),
        screen.command("Wipe disk", Action::Wipe(only)),
        node.needs_recovery
            .then(|| {
                screen.command("Recover", Action::Operate(OperatorCommand::Recover { nodes: only, attempts: None }))
            })
            .flatten(),
    ])
}

/// The changes that make sense for this node in the leader's configuration.
fn membership(screen: &Screen, id: NodeId) -> El {
    let judge = screen.view.leader().or(screen.view.node(id));
    let membership = judge.map(|node| node.membership).unwrap_or_default();
    let (is_voter, is_member) = (membership.voters.contains(id), membership.members().contains(id));
    let change = |applies: bool, label, kind| {
        screen
            .through_leader(label, Control::Membership, &|leader| Action::Conf(leader, ConfChange::single(kind, id)))
            .filter(|_| applies)
    };
    let is_leader = screen.view.leader().is_some_and(|leader| leader.id == id);
    actions([
        change(!is_member, "Add as learner", ChangeKind::AddLearner),
        change(!is_member, "Add as voter", ChangeKind::AddVoter),
        change(is_member && !is_voter, "Promote", ChangeKind::AddVoter),
        change(is_voter, "Demote", ChangeKind::AddLearner),
        change(is_member, "Remove", ChangeKind::Remove),
        screen
            .through_leader("Make leader", Control::Membership, &|from| Action::Transfer { from, to: id })
            .filter(|_| is_voter && !is_leader),
    ])
}

fn write_form(screen: &Screen, id: NodeId) -> El {
    let compose = Rc::new(move |fields: &crate::components::forms::Fields| {
        let typed = fields.get("write");
        let (key, value) = typed.split_once('=').ok_or("Write it as key=value, such as x=1.")?;
        Ok(format!("propose {} {}={}", id.0, quoted(key.trim()), quoted(value.trim())))
    });
    form(screen, compose)
        .child(text_box("write", "Key and value to write", &next_proposal(screen.past).to_string()))
        .child(submit("Write"))
}

fn read_form(screen: &Screen, id: NodeId) -> El {
    const READ_LOCALLY: &str = "local";
    let compose = Rc::new(move |fields: &crate::components::forms::Fields| {
        Ok(format!(
            "read {} {}{}",
            id.0,
            quoted(fields.get("key").trim()),
            if fields.button == READ_LOCALLY { " local" } else { "" }
        ))
    });
    form(screen, compose)
        .child(text_box("key", "Key to read", "x"))
        .child(submit("Read"))
        .child(submit("Read locally").attr("value", READ_LOCALLY))
}

fn state(screen: &Screen, node: &NodeView) -> El {
    const MOST_KEYS: usize = 12;
    let who = |node: Option<NodeId>| node.map_or("none".into(), |node| node.to_string());
    let mut store: Vec<String> =
        node.store.iter().take(MOST_KEYS).map(|(key, value)| words::clipped(&format!("{key}={value}"), 40)).collect();
    store.extend((node.store.len() > MOST_KEYS).then(|| format!("{} more", node.store.len() - MOST_KEYS)));
    let timer = match node.role {
        _ if !node.is_up() => "not running".into(),
        _ if !node.is_voter() => "never campaigns".into(),
        Role::Leader => "leaders have none".into(),
        _ if node.is_timeout_pinned => format!("{} of {} ticks, pinned", node.election_elapsed, node.election_timeout),
        _ => format!("{} of {} ticks", node.election_elapsed, node.election_timeout),
    };
    let disk = format!(
        "term {}, vote {}, snapshot at {}, log ends at index {}",
        node.saved.term,
        who(node.saved.vote),
        node.saved.log.snapshot.last.index,
        node.saved.log.last().index
    );
    let tracked =
        screen.view.leader().filter(|leader| leader.id != node.id).and_then(|leader| leader.progress_of(node.id));
    let tracked = tracked.map_or(String::new(), |progress| {
        format!("{}, match {}, next {}", sending_state(progress), progress.matched, progress.next)
    });
    let past = screen.past;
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
        ("Store", &if store.is_empty() { "empty".into() } else { store.join(", ") }),
        ("Commit", &node.commit.to_string()),
        ("Applied", &node.applied.to_string()),
        ("Leader", &who(node.leader)),
        ("Election timer", &timer),
        ("Disk", &disk),
        ("Members", &words::configuration(&node.membership).to_string()),
        ("Leader's record", &tracked),
        ("Latest reads", &words::list(reads.map(|read| read.as_str().into())).to_string()),
        ("Last Ready", &node.last_ready.map_or("none".into(), ready)),
    ])
}

fn sending_state(progress: &Progress) -> String {
    let name = ["Probe", "Replicate", "Snapshot"][progress.state as usize];
    format!("{name}{}", if progress.paused && progress.state != ProgressState::Snapshot { " (paused)" } else { "" })
}

fn ready(ready: ReadySummary) -> String {
    let sizes = [
        (ready.hard_state.into(), "hard state", ""),
        (ready.snapshot.into(), "snapshot", ""),
        (ready.entries, "entry to save", "entries to save"),
        (ready.committed_entries, "entry to apply", "entries to apply"),
        (ready.messages, "message", "messages"),
        (ready.read_states, "read state", "read states"),
    ];
    let parts =
        sizes.iter().filter(|(size, ..)| *size > 0).map(|(size, one, many)| words::counted(*size as u32, one, many));
    format!("tick {}: {}", ready.tick, words::list(parts.map(|part| part.as_str().into())))
}

fn progress(leader: &NodeView) -> El {
    let followers = leader.progress.iter().filter(|progress| progress.node != leader.id);
    let line = |progress: &Progress| {
        row(&[
            &progress.node.to_string(),
            &sending_state(progress),
            &progress.matched.to_string(),
            &progress.next.to_string(),
        ])
    };
    table(&["Node", "State", "Match", "Next"], followers.map(line).collect())
}

fn crate_log(screen: &Screen, id: NodeId) -> El {
    const MOST_LINES: usize = 8;
    const REACH: usize = 50_000;
    let lines = screen.past.without_heartbeats(0).rev().take(REACH).filter_map(|(_, event)| match &event.kind {
        EventKind::CrateLog { node, line } if *node == id => {
            Some(text("li", "", &format!("tick {}: {}", event.tick, printable(line))))
        }
        _ => None,
    });
    el("ul", "crate-log").children(lines.take(MOST_LINES).collect())
}
