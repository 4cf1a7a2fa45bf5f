//! The clients behind `write` and `get`. They are our model: requests and answers take no time,
//! and a client learns nothing of its node but an answer, or the lack of one.

use super::recorder::Recorder;
use crate::model::{
    ClientEvent, ClientId, ClientView, Ending, EventKind, KeyRequest, NodeId, Operation, PendingOperation, Tick, limits,
};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Clients {
    pub all: BTreeMap<ClientId, ClientView>,
    operations: u32,
}

impl Clients {
    pub fn get_mut(&mut self, id: ClientId) -> &mut ClientView {
        self.all.entry(id).or_default()
    }

    pub fn pending(&self, id: ClientId) -> Option<&PendingOperation> {
        self.all.get(&id)?.pending.as_ref()
    }

    pub fn first_idle(&self) -> Option<ClientId> {
        (1..=limits::MAX_CLIENT).map(ClientId).find(|&id| self.pending(id).is_none())
    }

    pub fn new_operation(&mut self, client: ClientId, request: KeyRequest, recorder: &mut Recorder) -> Rc<Operation> {
        let read = request.verb.is_read().then(|| recorder.next_read());
        self.operations += 1;
        Rc::new(Operation { id: self.operations - 1, client, request, settings: self.get_mut(client).settings, read })
    }

    pub fn timed_out(&self, now: Tick) -> Vec<PendingOperation> {
        self.all
            .values()
            .flat_map(|client| &client.pending)
            .filter(|pending| pending.deadline <= now)
            .cloned()
            .collect()
    }

    /// `node` has an answer to `operation`, from whichever try. Only the node last asked is heard.
    pub fn answer(&mut self, node: NodeId, operation: &Rc<Operation>, ending: Ending, recorder: &mut Recorder) {
        if !self.waits_on(node, operation) {
            return;
        }
        if self.get_mut(operation.client).is_isolated {
            recorder.record(EventKind::Client(ClientEvent::AnswerLost { operation: operation.clone(), node }));
        } else {
            self.end(operation, ending, recorder);
        }
    }

    /// Only if there was no other try, and will be none, is it certain that nothing happened.
    pub fn turned_away(&mut self, operation: &Rc<Operation>, recorder: &mut Recorder) {
        let is_heard = !self.get_mut(operation.client).is_isolated;
        if is_heard && operation.settings.retries == 0 && self.waiting_for(operation).is_some() {
            self.end(operation, Ending::Failed, recorder);
        }
    }

    pub fn end(&mut self, operation: &Rc<Operation>, ending: Ending, recorder: &mut Recorder) {
        let node = self.get_mut(operation.client).pending.take().and_then(|pending| pending.asked);
        recorder.record(EventKind::Client(ClientEvent::Ended { operation: operation.clone(), ending, node }));
    }

    pub fn waits_on(&self, node: NodeId, operation: &Operation) -> bool {
        self.waiting_for(operation).is_some_and(|pending| pending.asked == Some(node))
    }

    fn waiting_for(&self, operation: &Operation) -> Option<&PendingOperation> {
        self.pending(operation.client).filter(|pending| pending.operation.id == operation.id)
    }
}
