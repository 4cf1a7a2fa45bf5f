use super::waits::frozen;
use crate::model::{Frozen, Message, MessageNeed, Refusal};
use itertools::Itertools;

/// Why a command is refused, and what to do. These are parts of an error message, so they are not sentences.
pub fn refusal(why: &Refusal) -> (String, String) {
    macro_rules! refuse {
        ($cause:tt, $fix:tt $(,)?) => {
            (format!($cause), format!($fix))
        };
    }
    let number = why.node().map_or(0, |node| node.0);
    match why {
        Refusal::NoSuchNode { nodes, .. } => {
            refuse!("there is no node {number}", "the nodes are {nodes}; `start {number}` makes a new one")
        }
        Refusal::NotNew(node) => refuse!("{node} is already running", "`start` is for new nodes: pick an unused id"),
        Refusal::AlreadyExists(node) => refuse!("{node} already exists", "`restart {number}` starts it from its disk"),
        Refusal::NotRunning(node, status) => refuse!("{node} is {status}", "`restart {number}` first"),
        Refusal::AlreadyDown(node) => refuse!("{node} is already down", "`restart {number}` brings it back"),
        Refusal::AlreadyRunning(node) => refuse!("{node} is already running", "`crash {number}` first"),
        Refusal::NotAVoter { node, is_learner } => {
            let what = if *is_learner { "a learner" } else { "not a voter in its own configuration" };
            refuse!("{node} is {what}, and only voters campaign", "pick a voter, or first make this node a voter")
        }
        Refusal::ClientIsBusy(client) => {
            refuse!(
                "{client} is still waiting for an answer",
                "leave out `by`, or let the client get its answer or time out, with `settle` or `run`"
            )
        }
        Refusal::AllClientsAreBusy => refuse!(
            "all nine clients are waiting for an answer",
            "let a client get its answer or time out, with `settle` or `run`"
        ),
        Refusal::TimeoutOutOfRange { ticks, least, most } => {
            refuse!(
                "with this cluster's settings, raft-rs allows no timeout of {ticks}",
                "use a whole number from {least} to {most}"
            )
        }
        Refusal::StillRunning(node) => {
            refuse!("{node} is running, and this changes its disk", "`crash {number}` first")
        }
        Refusal::NoBackup(node) => refuse!("{node} has no backup", "`backup {number}` makes one"),
        Refusal::NothingApplied(node) => {
            refuse!(
                "{node} has applied nothing, so it has no state to start a cluster from",
                "force a node that has data"
            )
        }
        Refusal::NotApplied { node, applied } => {
            refuse!(
                "{node} has applied only up to index {applied}, and a snapshot is made of the store",
                "`compact {number}` goes as far as it can"
            )
        }
        Refusal::AlreadyCompacted { node, index } => {
            refuse!("{node} already has a snapshot at index {index}", "`compact {number}` goes as far as it can")
        }
        Refusal::RecipientIsFrozen { node, message, why } => {
            let (state, cure) = (frozen(*why), if *why == Frozen::Paused { "resume" } else { "sync" });
            refuse!("{message} cannot arrive while {node} {state}", "`{cure} {number}` first")
        }
        Refusal::AlreadyRecovered(node) => {
            refuse!("{node} has already been recovered", "recovering it again would erase a good disk")
        }
        Refusal::DiskIsNotLost(node) => refuse!(
            "{node} has not lost its disk",
            "`wipe {number}` erases the disk; after only a crash, use `restart {number}`"
        ),
        Refusal::NoSuchMessage { filter, wanted, in_flight, count } => {
            let cause = match wanted {
                None => format!("no message in flight matches `{filter}`"),
                Some(MessageNeed::Free) => format!("every message that matches `{filter}` is held"),
                Some(MessageNeed::Held) => format!("no message that matches `{filter}` is held"),
                Some(MessageNeed::WithEntries) => {
                    format!("no message that matches `{filter}` is an append with entries")
                }
            };
            (cause, listing(in_flight, *count))
        }
        Refusal::UnplayableLogs => refuse!(
            "these logs cannot be played, because Raft could never make them",
            "`raftlens logs`, or the page “Could these logs exist?”, says why"
        ),
        Refusal::TooManyTicks { left } => {
            refuse!("this goes past the limit of 100,000 ticks a run", "{left} ticks are left")
        }
        Refusal::TooManyMessages => refuse!(
            "this goes past the limit of 10,000 messages in flight",
            "let some arrive with `deliver` or `run`, or `drop` them"
        ),
        Refusal::TooManyWaitingMessages => refuse!(
            "this goes past the limit of 10,000 messages in flight or waiting for a disk",
            "let the disks catch up with `sync` or `resume`, or use fewer ticks",
        ),
        Refusal::TooMuchWork => refuse!(
            "this goes past the limit of 5,000,000 units of work a run (about one for each event, and each entry sent)",
            "use fewer ticks, writes or nodes",
        ),
        Refusal::TooManyWaves => refuse!(
            "messages were still answering each other at the limit of 2,000 waves in one `settle`",
            "use `run N`, which lets time pass and always ends",
        ),
    }
}

fn listing(first_few: &[(Message, bool)], count: usize) -> String {
    let describe = |(Message { id, from, to, kind, .. }, is_held): &(Message, bool)| {
        format!("{id} {}->{} {kind}{}", from.0, to.0, if *is_held { " (held)" } else { "" })
    };
    match (first_few.iter().map(describe).join(", "), count - first_few.len()) {
        _ if count == 0 => "nothing is in flight".into(),
        (listed, 0) => format!("in flight: {listed}"),
        (listed, more) => format!("in flight: {listed} and {more} more"),
    }
}
