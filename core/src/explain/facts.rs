//! What an explanation states of the run, in a form that `raftlens chaos` can check against the nodes.

use crate::model::{BreakableRule, EntryKey, EventId, Index, Kinds, Membership, MessageKind, NodeId, NodeSet, Term};
use crate::search::StallCause;
use smol_str::SmolStr;

/// A fact, and the moment that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DatedFact {
    pub fact: Fact,
    /// None for the event that is being explained, or else the present.
    pub event: Option<EventId>,
    /// Whether it is about the state that the event met, and not the one that it left.
    pub is_before: bool,
}

/// `judge` is the node whose configuration says who votes.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Fact {
    /// These nodes, and no others, are in the group.
    Named(Group, NodeSet),
    /// The same, of the voters alone.
    NamedVoters {
        group: Group,
        judge: NodeId,
        nodes: NodeSet,
    },
    /// These are among the group.
    Among(Group, NodeSet),
    /// None of these is.
    Outside(Group, NodeSet),
    Counted {
        group: Group,
        judge: NodeId,
        share: Share,
    },
    /// The size of a quorum.
    Needed {
        judge: NodeId,
        new: usize,
        old: Option<usize>,
    },
    Configured(NodeId, Membership),
    Measured(#[kinds] Measure, u32),
    /// The node has been the leader of this term.
    Led(NodeId, Term),
    /// Some node has committed it.
    Committed(EntryKey),
    Uncommitted(EntryKey),
    /// Nothing shows that it can never commit.
    MayCommit(EntryKey),
    /// This stands between the first node and each of the others.
    Obstructed(NodeId, #[kinds] StallCause, NodeSet),
    /// The node's store has this value for this key.
    Value(NodeId, SmolStr, Option<SmolStr>),
    /// The node has applied all that any node had committed before this event.
    UpToDate(NodeId, EventId),
    /// The node has lost its disk at some time.
    Wiped(NodeId),
    Breaks(NodeId, BreakableRule),
    /// Such a message has been in flight.
    Sent {
        from: NodeId,
        to: NodeId,
        kind: MessageKind,
        term: Term,
    },
    /// These nodes are running, and are not voters for `judge`.
    Uncounted {
        judge: NodeId,
        nodes: NodeSet,
    },
    /// The other running nodes are no majority for `judge`.
    Essential {
        judge: NodeId,
        nodes: NodeSet,
    },
    /// None of these has a log that is ahead of the candidate's.
    WouldVote {
        candidate: NodeId,
        voters: NodeSet,
    },
}

/// So many of so many voters. `old` are the outgoing voters, while joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub new: (usize, usize),
    pub old: Option<(usize, usize)>,
}

/// The nodes that have something in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Holding(EntryKey),
    /// They hold it, and a crash would take it from them.
    Unsynced(EntryKey),
    Applied(EntryKey),
    /// `leader` knows them to hold `index`.
    Acknowledged {
        leader: NodeId,
        index: Index,
    },
    /// `candidate` has their votes, or their pre-votes, in its present campaign.
    Voted {
        candidate: NodeId,
        pre_vote: bool,
    },
}

/// A number that a node has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Measure {
    Term(NodeId),
    /// The id of the node that has its vote.
    Vote(NodeId),
    LastIndex(NodeId),
    LastTerm(NodeId),
    TermAt(NodeId, Index),
    Commit(NodeId),
    Applied(NodeId),
    Snapshot(NodeId),
    Match {
        leader: NodeId,
        node: NodeId,
    },
}

/// Collects an explanation's facts.
#[derive(Default)]
pub struct Facts {
    pub all: Vec<DatedFact>,
    event: Option<EventId>,
}

impl Facts {
    pub fn add(&mut self, fact: Fact) {
        self.all.push(DatedFact { fact, event: self.event, is_before: false });
    }

    /// A fact about the state that the event met.
    pub fn add_earlier(&mut self, fact: Fact) {
        self.all.push(DatedFact { fact, event: self.event, is_before: true });
    }

    pub fn measure(&mut self, measure: Measure, value: u32) {
        self.add(Fact::Measured(measure, value));
    }

    /// The facts that `add` adds are about `event`.
    pub fn at(&mut self, event: EventId, add: impl FnOnce(&mut Self)) {
        let outer = self.event.replace(event);
        add(self);
        self.event = outer;
    }
}
