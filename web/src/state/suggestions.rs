//! What a newcomer might try next, given the state of the run.

use raftlens::explain::words;
use raftlens::history::Past;
use raftlens::model::limits::MAX_CLIENT;
use raftlens::model::{Action, KeyRequest, Rejecting, Status, Verb, View, Write};

/// `x=1`, then `x=2`, and so on.
pub fn next_proposal(past: Past) -> Write {
    let writes = past.entries().iter().filter(|record| record.entry.write().is_some()).count();
    Write { key: "x".into(), value: (writes + 1).to_string().into() }
}

/// The label and the command of the Write button. A lesson's goals count on `propose`, which needs a leader.
pub fn write_button(view: &View, past: Past, is_lesson: bool) -> (String, Option<Action>) {
    if is_lesson {
        let write = next_proposal(past);
        return (format!("Write {write}"), view.leader().map(|leader| Action::Propose(leader.id, write)));
    }
    let deadlines: Vec<_> =
        view.clients.values().filter_map(|client| Some(client.pending.as_ref()?.deadline)).collect();
    if let Some(soonest) = deadlines.iter().min().filter(|_| deadlines.len() == usize::from(MAX_CLIENT)) {
        return ("No client is idle: let time pass".into(), Some(Action::Run(soonest - view.tick)));
    }
    let request = next_write(past);
    (format!("Write {}", words::key_request(&request)), Some(Action::Ask { request, by: None, at: None }))
}

/// Counts requests, and not entries, since one that is turned away makes none.
fn next_write(past: Past) -> KeyRequest {
    let value = 1 + past.operations().iter().filter(|record| !record.request.verb.is_read()).count();
    KeyRequest { key: "x".into(), verb: Verb::Set(value.to_string().into()) }
}

/// At most three labelled actions.
pub fn suggestions(view: &View, past: Past) -> Vec<(String, Action)> {
    let Some(leader) = view.leader() else {
        let stopped = view.nodes_where(|node| !node.is_up());
        let restart =
            (!stopped.is_empty()).then(|| (format!("Restart {}", words::names(stopped)), Action::Restart(stopped)));
        return [("Let 20 ticks pass".into(), Action::Run(20))].into_iter().chain(restart).collect();
    };
    let id = leader.id;
    let followers =
        view.nodes_where(|node| node.id != id && node.is_up() && leader.membership.voters.contains(node.id));
    let rejecting = view.nodes_where(|node| node.rejecting.is_some());
    let stopped = view.nodes_where(|node| node.status == Status::Down);
    let pending = leader.log.entries.last().filter(|entry| entry.index > leader.commit && entry.write().is_some());
    let write = next_write(past);
    let rival = followers.first().filter(|&rival| pending.is_some_and(|entry| !past.holders(entry).contains(rival)));
    let ideas = [
        view.cuts.iter().any(|cuts| !cuts.is_empty()).then(|| ("Heal the network".into(), Action::Heal)),
        (!stopped.is_empty()).then(|| (format!("Restart {}", words::names(stopped)), Action::Restart(stopped))),
        (pending.is_none() && rejecting.is_empty() && !followers.is_empty())
            .then(|| ("Make every follower reject".into(), Action::Reject(followers, Rejecting::Discarding))),
        pending.is_none().then(|| {
            (
                format!("Send {id} the write {}", words::key_request(&write)),
                Action::Ask { request: write, by: None, at: None },
            )
        }),
        (!rejecting.is_empty())
            .then(|| (format!("Let {} accept again", words::names(rejecting)), Action::Accept(rejecting))),
        rival.zip(pending).map(|(rival, entry)| {
            (format!("Have {rival}, which lacks {}, campaign", words::short_label(entry, 10)), Action::Campaign(rival))
        }),
        Some((format!("Crash the leader, {id}"), Action::Crash(id.into()))),
    ];
    ideas.into_iter().flatten().take(3).collect()
}
