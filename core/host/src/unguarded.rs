//! Ways around the node's guards, for a simulator or a test that shows what the crate does without them.

use crate::{Backlog, Node, StateMachine, Storage};
use raft::RawNode;

impl<M: StateMachine> Node<M> {
    pub fn raw(&self) -> &RawNode<Storage<M>> {
        &self.raw
    }

    pub fn backlog(&self) -> &Backlog {
        &self.backlog
    }

    pub fn unguarded_raw(&mut self) -> &mut RawNode<Storage<M>> {
        &mut self.raw
    }

    pub fn unguarded_backlog(&mut self) -> &mut Backlog {
        &mut self.backlog
    }

    /// A node with this node's settings, and other contents.
    pub fn unguarded_copy(&self, raw: RawNode<Storage<M>>, backlog: Backlog) -> Self {
        Self { raw, backlog, ..*self }
    }
}
