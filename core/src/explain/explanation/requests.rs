use super::harm::Blame;
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::explain::rule::Rule;
use crate::model::{
    ClientEvent, Ending, Entry, EventId, Index, Kinds, Membership, NoEffect, NodeId, Operation, Proposal,
    ProposalOutcome, Read, ReadOutcome, Tick,
};
use smol_str::SmolStr;
use std::rc::Rc;

/// Writes and reads, and what their clients hear.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Requesting {
    Proposed {
        node: NodeId,
        proposal: Rc<Proposal>,
        #[kinds]
        outcome: ProposalOutcome,
        was_forwarded: bool,
    },
    Answers(Rc<Proposal>, #[kinds] WriteAnswer),
    Client(#[kinds] ClientEvent),
    /// A client's operation succeeds, and not at once.
    AnsweredLate {
        operation: Rc<Operation>,
        ending: Ending,
        timing: Timing,
    },
    ReadAsked {
        node: NodeId,
        read: Rc<Read>,
        #[kinds]
        outcome: ReadOutcome,
    },
    ReadWaits {
        read: Rc<Read>,
        index: Index,
        applied: Index,
    },
    ReadAnswered {
        read: Rc<Read>,
        value: Option<SmolStr>,
        #[kinds]
        source: ReadSource,
        #[kinds]
        freshness: Freshness,
        #[kinds]
        causes: Vec<Blame>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub ticks: Tick,
    pub tries: u32,
    pub trip: Option<RoundTrip>,
}

/// The way to the voter whose reply completed the majority, and back, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundTrip {
    pub leader: NodeId,
    pub voter: NodeId,
    pub there: Tick,
    /// From storing the entry to sending that reply.
    pub pause: Tick,
    pub back: Tick,
}

/// What the client of a `propose` or a `conf` is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum WriteAnswer {
    Applied,
    Failed,
    /// The node has broken a rule to say so.
    ClaimedSuccess,
    ConnectionLost,
}

/// What let a node answer a read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum ReadSource {
    OwnStore,
    Lease,
    OnlyVoter(NodeId),
    /// The read was waiting for replies when the leader applied this membership.
    BecameOnlyVoter {
        leader: NodeId,
        change: EventId,
        membership: Membership,
    },
    Majority,
    /// The run does not show who confirmed the leader, or when.
    Unclear,
}

/// An answer is judged by the run, and not by how the node got it.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Freshness {
    /// The node has applied all that was committed before this event.
    Current(EventId),
    Stale(Rc<Entry>),
    /// The node has applied another entry in the place of this committed write.
    Diverged(Rc<Entry>),
    /// The node has not applied this committed entry, which does not change the key.
    Lucky(Rc<Entry>),
    Unproved,
}

impl Requesting {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::Proposed { .. } => Rule::Proposal,
            Self::ReadAnswered { causes, .. } if !causes.is_empty() => causes[causes.len() - 1].rule(),
            Self::ReadAnswered { source: ReadSource::Lease, .. } => Rule::Lease,
            Self::ReadAsked { .. } | Self::ReadWaits { .. } | Self::ReadAnswered { .. } => Rule::ReadIndex,
            Self::Client(
                ClientEvent::HadNoEffect { why: NoEffect::Refused(_), .. }
                | ClientEvent::Ended { ending: Ending::Refused, .. },
            ) => Rule::StoreRefuses,
            Self::Client(ClientEvent::HadNoEffect { .. }) => Rule::Session,
            Self::Client(ClientEvent::Configured(_, settings)) if settings.session => Rule::Session,
            Self::Client(ClientEvent::Tried { operation, attempt: 2.., .. }) if !operation.request.verb.is_read() => {
                Rule::Session
            }
            Self::Answers(..) | Self::Client(_) | Self::AnsweredLate { .. } => Rule::Client,
        }
    }

    pub(super) fn entry(&self) -> Option<&Rc<Entry>> {
        if let Self::Client(ClientEvent::HadNoEffect { entry, .. }) = self { Some(entry) } else { None }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match self {
            Self::ReadWaits { read, applied, .. } => facts.measure(Measure::Applied(read.asked), *applied),
            Self::ReadAnswered { read, value, source, freshness, causes } => {
                facts.add(Fact::Value(read.asked, (*read.key).into(), value.clone()));
                if let ReadSource::BecameOnlyVoter { leader, change, membership } = *source {
                    facts.at(change, |facts| facts.add(Fact::Configured(leader, membership)));
                }
                match freshness {
                    Freshness::Current(began) => facts.add(Fact::UpToDate(read.asked, *began)),
                    Freshness::Stale(entry) | Freshness::Diverged(entry) | Freshness::Lucky(entry) => {
                        facts.add(Fact::Committed(entry.key));
                        facts.add(Fact::Outside(Group::Applied(entry.key), read.asked.into()));
                    }
                    Freshness::Unproved => {}
                }
                causes.iter().for_each(|cause| cause.state(facts));
            }
            _ => {}
        }
    }
}
