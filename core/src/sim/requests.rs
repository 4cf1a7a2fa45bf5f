//! Takes requests to nodes, and again when their clients time out.

use super::cluster::Cluster;
use super::node::Node;
use crate::model::{
    ClientEvent, ClientId, Ending, EventKind, KeyRequest, NodeCommand, NodeId, Operation, PendingOperation, Proposal,
    Read, Request, TryOutcome, Verb,
};
use std::rc::Rc;

impl Cluster {
    pub(super) fn propose(&mut self, asked: NodeId, request: Request) {
        let proposal = Proposal { id: self.recorder.next_proposal(), asked, request };
        self.command(asked, NodeCommand::Propose(Rc::new(proposal)));
    }

    pub(super) fn read(&mut self, asked: NodeId, key: Rc<str>, local: bool, operation: Option<Rc<Operation>>) {
        let id = operation.as_ref().and_then(|operation| operation.read).unwrap_or_else(|| self.recorder.next_read());
        let read = Read { id, asked, key, local, context: self.recorder.next_context(), operation };
        self.command(asked, NodeCommand::Read(Rc::new(read)));
    }

    pub(super) fn begin(&mut self, request: &KeyRequest, by: Option<ClientId>, at: Option<NodeId>) {
        let Some(client) = by.or(self.clients.first_idle()) else { return };
        let operation = self.clients.new_operation(client, request.clone(), &mut self.recorder);
        self.try_operation(operation, 1, at);
    }

    pub(super) fn time_out_clients(&mut self) {
        for PendingOperation { operation, tries, .. } in self.clients.timed_out(self.tick()) {
            // An earlier client's retry may have committed this one's write.
            if self.clients.pending(operation.client).is_none() {
                continue;
            }
            match tries <= operation.settings.retries {
                true => self.try_operation(operation, tries + 1, None),
                false => self.clients.end(&operation, Ending::Unknown, &mut self.recorder),
            }
        }
    }

    fn try_operation(&mut self, operation: Rc<Operation>, attempt: u32, at: Option<NodeId>) {
        let (node, deadline) = (at.or_else(|| self.best_node()), self.tick() + operation.settings.timeout);
        let running = node.filter(|&node| self.node(node).and_then(Node::process).is_some());
        let client = self.clients.get_mut(operation.client);
        client.pending = Some(PendingOperation { operation: operation.clone(), tries: attempt, asked: node, deadline });
        let outcome = match running {
            _ if client.is_isolated => TryOutcome::Lost,
            Some(_) => TryOutcome::Arrived,
            None => TryOutcome::NotRunning,
        };
        self.recorder.record(EventKind::Client(ClientEvent::Tried {
            operation: operation.clone(),
            attempt,
            node,
            outcome,
        }));
        match (outcome, running, &operation.request.verb) {
            (TryOutcome::Lost, ..) => {}
            (_, None, _) => self.clients.turned_away(&operation, &mut self.recorder),
            (_, Some(node), &Verb::Get { local }) => {
                self.read(node, (*operation.request.key).into(), local, Some(operation))
            }
            (_, Some(node), _) => self.propose(node, Request::Operation(operation)),
        }
    }

    /// The leader with the highest term, or else the first running node.
    fn best_node(&self) -> Option<NodeId> {
        let view = self.view_of_nodes();
        view.leader().or(view.nodes.iter().find(|node| node.is_up())).map(|node| node.id)
    }
}
