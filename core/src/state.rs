//! The state as JSON: what `raftlens run --json` prints and the embed's `state()` returns.
//! Fields may be added. None may be removed or change its meaning.

use crate::history::is_linearizable;
use crate::model::{
    Entry, Fate, Frozen, InFlight, Index, KeyValues, Keyword, NodeSet, NodeView, OperationStatus, Term, Tick,
};
use crate::timeline::Timeline;
use serde::Serialize;

#[derive(Serialize)]
struct State<'a> {
    tick: Tick,
    nodes: Vec<NodeState<'a>>,
    messages: Vec<MessageState>,
    entries: Vec<EntryState>,
    reads: Vec<ReadState<'a>>,
    violations: Vec<ViolationState>,
    operations: Vec<OperationState<'a>>,
    linearizable: Option<bool>,
}

#[derive(Serialize)]
struct NodeState<'a> {
    id: u8,
    status: &'static str,
    role: &'static str,
    term: Term,
    commit: Index,
    applied: Index,
    synced: Index,
    paused: bool,
    broken: Vec<&'static str>,
    snapshot_index: Index,
    voters: Vec<u8>,
    outgoing: Vec<u8>,
    learners: Vec<u8>,
    #[serde(serialize_with = "as_object")]
    values: &'a KeyValues,
    log: Vec<EntryState>,
}

#[derive(Serialize)]
struct MessageState {
    id: String,
    from: u8,
    to: u8,
    kind: &'static str,
    held: bool,
}

#[derive(Serialize)]
struct EntryState {
    index: Index,
    term: Term,
    data: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<&'static str>,
}

#[derive(Serialize)]
struct ReadState<'a> {
    /// None for a `get` that has found no node running.
    node: Option<u8>,
    key: &'a str,
    value: Option<&'a str>,
    answered: bool,
}

#[derive(Serialize)]
struct OperationState<'a> {
    client: Option<String>,
    request: String,
    tries: usize,
    took: Option<Tick>,
    value: Option<&'a str>,
    status: &'static str,
}

#[derive(Serialize)]
struct ViolationState {
    property: &'static str,
    nodes: Vec<u8>,
    tick: Tick,
}

fn as_object<S: serde::Serializer>(store: &KeyValues, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(store.iter().map(|(key, value)| (&**key, &**value)))
}

fn ids(nodes: NodeSet) -> Vec<u8> {
    nodes.iter().map(|node| node.0).collect()
}

fn entry_state(entry: &Entry, fate: Option<Fate>) -> EntryState {
    let data = entry.write().map(|write| write.to_string()).unwrap_or_default();
    EntryState { index: entry.index, term: entry.term, data, fate: fate.map(Fate::word) }
}

fn node_state(node: &NodeView) -> NodeState<'_> {
    NodeState {
        id: node.id.0,
        status: node.status.word(),
        role: node.role.word(),
        term: node.term,
        commit: node.commit,
        applied: node.applied,
        synced: node.synced,
        paused: node.frozen == Some(Frozen::Paused),
        broken: node.broken.iter().map(Keyword::word).collect(),
        snapshot_index: node.log.snapshot.last.index,
        voters: ids(node.membership.voters),
        outgoing: ids(node.membership.outgoing),
        learners: ids(node.membership.learners),
        values: &node.store,
        log: node.log.entries.iter().map(|entry| entry_state(entry, None)).collect(),
    }
}

/// The state at the timeline's cursor, on one line.
pub fn to_json(timeline: &Timeline) -> String {
    let (view, past) = (timeline.view(), timeline.past());
    let messages = view.messages.iter().map(|InFlight { message, held, .. }| MessageState {
        id: message.id.to_string(),
        from: message.from.0,
        to: message.to.0,
        kind: message.kind.word(),
        held: *held,
    });
    let reads = past.reads().map(|record| ReadState {
        node: past.tries(record).last().and_then(|(_, node)| node).map(|node| node.0),
        key: &record.request.key,
        value: past.value(record).map(|value| &**value),
        answered: past.status(record) == OperationStatus::Ok,
    });
    let operations = past.operations().iter().map(|record| OperationState {
        client: record.client.map(|client| client.to_string()),
        request: record.request.to_string(),
        tries: past.tries(record).count(),
        took: past.took(record),
        value: past.value(record).map(|value| &**value),
        status: past.status(record).word(),
    });
    let violations = past.violations().iter().map(|violation| ViolationState {
        property: violation.property.word(),
        nodes: ids([violation.node, violation.other].into_iter().collect()),
        tick: past.event(violation.at).tick,
    });
    let state = State {
        tick: view.tick,
        nodes: view.nodes.iter().map(node_state).collect(),
        messages: messages.collect(),
        entries: past
            .entries()
            .iter()
            .map(|record| entry_state(&record.entry, Some(past.fate(&record.entry))))
            .collect(),
        reads: reads.collect(),
        violations: violations.collect(),
        operations: operations.collect(),
        linearizable: is_linearizable(past),
    };
    serde_json::to_string(&state).expect("the state has only string keys")
}
