//! A node's `Ready`, in the four phases in which the host deals with it.

use crate::components::common::command;
use crate::components::common::host_source::{PHASES, host_line};
use crate::platform::SessionHandle;
use raftlens::explain::words::{counted, list};
use raftlens::model::{NodeView, ReadySummary};
use raftlens::offers;
use yew::prelude::*;

pub fn ready_phases(handle: &SessionHandle, node: &NodeView) -> Html {
    let phases = [
        (
            "Take what the crate wants done",
            node.last_ready.map_or("It has had no Ready since it started.".into(), taken),
        ),
        ("Sync, then send the promises", syncing(node)),
        ("Apply what is committed", applying(node)),
        (
            "Answer reads",
            format!("A read can be answered if the index that the leader gave it is at most {}.", node.applied),
        ),
    ];
    html! {
        <>
            <ol class="phases">
                for ((name, state), (method, piece)) in phases.into_iter().zip(PHASES) {
                    <li>
                        <strong>{ name }</strong>
                        <p>{ state }</p>
                        { host_line(method, piece) }
                    </li>
                }
            </ol>
            <div class="actions">{ for offers::for_queues(node).into_iter().map(|offer| command(handle, offer)) }</div>
        </>
    }
}

fn taken(ready: ReadySummary) -> String {
    let sizes = [
        (ready.hard_state.into(), "hard state", ""),
        (ready.snapshot.into(), "snapshot", ""),
        (ready.entries, "entry to save", "entries to save"),
        (ready.committed_entries, "entry to apply", "entries to apply"),
        (ready.messages, "message", "messages"),
        (ready.read_states, "read state", "read states"),
    ];
    let parts = sizes.iter().filter(|(size, ..)| *size > 0).map(|(size, one, many)| counted(*size as u32, one, many));
    let parts: Vec<_> = parts.map(|part| part.as_str().into()).collect();
    let held = if parts.is_empty() { "nothing to save, send or apply".into() } else { list(parts) };
    format!("Its latest Ready, at tick {}, had {held}.", ready.tick)
}

fn syncing(node: &NodeView) -> String {
    match node.unsynced_writes as u32 {
        0 => "Nothing waits for the disk.".into(),
        writes => format!(
            "The disk has yet to sync {}, which holds back {}.",
            counted(writes, "write", "writes"),
            counted(node.withheld_messages as u32, "message", "messages")
        ),
    }
}

fn applying(node: &NodeView) -> String {
    match node.commit.saturating_sub(node.applied) {
        0 => format!("The store has all that this node knows to be committed, up to index {}.", node.applied),
        _ => format!("The store is at index {}, and the commit index is {}.", node.applied, node.commit),
    }
}
