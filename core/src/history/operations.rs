//! Follows the events to know what each client asked and heard, and what the log made of it.

use crate::model::{
    ClientEvent, ClientId, Ending, Entry, EventId, EventKind, Index, KeyRequest, NoEffect, NodeCommand, NodeId,
    PerNode, Proposal, ProposalOutcome, Request, Verb,
};
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A `write` or a `get`, or a `propose` or a `read`, each of which has a client of its own.
#[derive(Clone, Debug)]
pub struct OperationRecord {
    pub client: Option<ClientId>,
    pub request: KeyRequest,
    pub began: EventId,
    /// The event of each try, and the node that it asked.
    pub(super) tries: Vec<(EventId, Option<NodeId>)>,
    pub(super) ended: Option<(EventId, Ending)>,
    /// The committed entries in which a write ran. A second means that it ran twice.
    pub(super) ran: Vec<(EventId, Index)>,
    /// For a read, how far the store had come when it was last answered.
    pub(super) read_at: Index,
}

/// A committed write that its key's store took, and the value that it left.
#[derive(Clone)]
pub struct Version {
    pub committed: EventId,
    pub entry: Rc<Entry>,
    pub value: Option<SmolStr>,
}

#[derive(Clone, Default)]
pub struct Operations {
    /// In the order begun.
    pub records: Vec<OperationRecord>,
    /// Oldest first.
    pub versions: BTreeMap<SmolStr, Vec<Version>>,
    /// Places in `records`, by the id of an operation, a proposal or a read.
    by_operation: Vec<usize>,
    by_proposal: BTreeMap<u32, usize>,
    by_read: Vec<usize>,
    /// The places of the `read`s that each node has been asked since it last stopped.
    reads_at: PerNode<Vec<usize>>,
    /// The ids of proposals that have left the node that was asked.
    forwarded: BTreeSet<u32>,
    /// The event in which a store last refused a `propose`, and its id. Any answer to its client comes next.
    latest_refusal: Option<(EventId, u32)>,
    /// The latest operation of each session that the committed log has run.
    sessions: BTreeMap<ClientId, u32>,
}

impl Operations {
    pub fn of_proposal(&self, proposal: &Proposal) -> Option<usize> {
        match &proposal.request {
            Request::Operation(operation) => self.by_operation.get(operation.id as usize).copied(),
            _ => self.by_proposal.get(&proposal.id).copied(),
        }
    }

    pub fn of_read(&self, id: u32) -> Option<usize> {
        self.by_read.get(id as usize).copied()
    }

    pub fn observe(&mut self, id: EventId, kind: &EventKind) {
        match kind {
            EventKind::Client(event) => self.observe_client(id, event),
            EventKind::CommandWaits { command: NodeCommand::Propose(proposal), .. } => {
                self.begin_proposal(id, proposal)
            }
            EventKind::Proposed { proposal, outcome, .. } => {
                self.begin_proposal(id, proposal);
                let is_dropped = outcome.is_dropped();
                // Only the node that was asked can tell the client, and only before it has forwarded anything.
                if is_dropped && !self.forwarded.contains(&proposal.id) {
                    self.end(id, self.by_proposal.get(&proposal.id).copied(), Ending::Failed);
                } else if let ProposalOutcome::Forwarded(_) = outcome {
                    self.forwarded.insert(proposal.id);
                }
            }
            EventKind::ClientTold { proposal, success } => {
                let answer =
                    if self.latest_refusal == Some((id - 1, proposal.id)) { Ending::Refused } else { Ending::Ok(None) };
                let ending = if *success { answer } else { Ending::Unknown };
                self.end(id, self.by_proposal.get(&proposal.id).copied(), ending);
            }
            EventKind::CommandLost { command: NodeCommand::Propose(proposal), .. } => {
                self.end(id, self.by_proposal.get(&proposal.id).copied(), Ending::Unknown);
            }
            EventKind::ReadAsked { read, .. } | EventKind::CommandWaits { command: NodeCommand::Read(read), .. }
                if read.id as usize == self.by_read.len() =>
            {
                let request = KeyRequest { key: (*read.key).into(), verb: Verb::Get { local: read.local } };
                let place = self.begin(id, None, request, Some(read.asked));
                self.by_read.push(place);
                self.reads_at[read.asked.slot()].push(place);
            }
            EventKind::ReadAnswered { read, value, applied, .. } => {
                let place = self.by_read[read.id as usize];
                if self.records[place].ended.is_none() {
                    self.records[place].read_at = *applied;
                }
                self.end(id, read.operation.is_none().then_some(place), Ending::Ok(value.clone()));
            }
            EventKind::Crashed { node, .. } | EventKind::Wiped(node) | EventKind::Halted(node, _) => {
                for place in std::mem::take(&mut self.reads_at[node.slot()]) {
                    self.end(id, Some(place), Ending::Unknown);
                }
            }
            _ => {}
        }
    }

    fn observe_client(&mut self, id: EventId, event: &ClientEvent) {
        match event {
            ClientEvent::Tried { operation, attempt: 1, node, .. } => {
                let place = self.begin(id, Some(operation.client), operation.request.clone(), *node);
                self.by_operation.push(place);
                self.by_read.extend(operation.read.map(|_| place));
            }
            ClientEvent::Tried { operation, node, .. } => {
                self.records[self.by_operation[operation.id as usize]].tries.push((id, *node))
            }
            ClientEvent::Ended { operation, ending, .. } => {
                self.end(id, Some(self.by_operation[operation.id as usize]), ending.clone())
            }
            ClientEvent::HadNoEffect { why: NoEffect::Refused(_), entry, .. } if entry.operation().is_none() => {
                self.latest_refusal = entry.proposal().map(|proposal| (id, proposal.id))
            }
            _ => {}
        }
    }

    /// `entry` is the next in the committed log.
    pub fn committed(&mut self, id: EventId, entry: &Rc<Entry>) {
        let Some(place) = entry.effect().and(entry.proposal()).and_then(|proposal| self.of_proposal(proposal)) else {
            return;
        };
        if let Some(operation) = entry.operation().filter(|operation| operation.settings.session) {
            if self.sessions.get(&operation.client).is_some_and(|&latest| latest >= operation.id) {
                return;
            }
            self.sessions.insert(operation.client, operation.id);
        }
        let record = &mut self.records[place];
        record.ran.push((id, entry.index));
        let versions = self.versions.entry(record.request.key.clone()).or_default();
        if let (value, Ending::Ok(_)) = record.request.verb.on(&versions.last().and_then(|latest| latest.value.clone()))
        {
            versions.push(Version { committed: id, entry: entry.clone(), value });
        }
    }

    fn begin_proposal(&mut self, id: EventId, proposal: &Proposal) {
        if let (Request::Write(request), None) = (&proposal.request, self.by_proposal.get(&proposal.id)) {
            let place = self.begin(id, None, request.clone(), Some(proposal.asked));
            self.by_proposal.insert(proposal.id, place);
        }
    }

    fn begin(&mut self, began: EventId, client: Option<ClientId>, request: KeyRequest, node: Option<NodeId>) -> usize {
        let tries = vec![(began, node)];
        self.records.push(OperationRecord { client, request, began, tries, ended: None, ran: Vec::new(), read_at: 0 });
        self.records.len() - 1
    }

    fn end(&mut self, id: EventId, place: Option<usize>, ending: Ending) {
        if let Some(place) = place {
            self.records[place].ended.get_or_insert((id, ending));
        }
    }
}
