//! What a newcomer might try next, given the state of the run.

use raftlens::explain::words;
use raftlens::history::Past;
use raftlens::model::{Action, Rejecting, Status, View, Write};

/// `x=1`, then `x=2`, and so on.
pub fn next_write(past: Past) -> Write {
    let writes = past.entries().iter().filter(|record| record.entry.write().is_some()).count();
    Write { key: "x".into(), value: (writes + 1).to_string().into() }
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
        pending.is_none().then(|| (format!("Send {id} the write {write}"), Action::Propose(id, write.clone()))),
        (!rejecting.is_empty())
            .then(|| (format!("Let {} accept again", words::names(rejecting)), Action::Accept(rejecting))),
        rival.zip(pending).map(|(rival, entry)| {
            (format!("Have {rival}, which lacks {}, campaign", words::short_label(entry, 10)), Action::Campaign(rival))
        }),
        Some((format!("Crash the leader, {id}"), Action::Crash(id.into()))),
    ];
    ideas.into_iter().flatten().take(3).collect()
}
