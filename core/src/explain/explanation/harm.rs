use super::parts::Headcount;
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::explain::rule::Rule;
use crate::history::Property;
use crate::model::{Breach, ClientId, Ending, Entry, EventId, Halt, Index, KeyRequest, Kinds, NodeId, Position, Tick};
use std::rc::Rc;

/// Broken rules, halts, and the promises that they break.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Harm {
    Breach(NodeId, #[kinds] Breach),
    Halts {
        node: NodeId,
        #[kinds]
        halt: Halt,
        lost: Option<LostAcknowledgement>,
    },
    /// `entry` is the one that `other` committed or applied at `position`.
    Violation {
        #[kinds]
        property: Property,
        node: NodeId,
        other: NodeId,
        position: Position,
        entry: Option<Rc<Entry>>,
        #[kinds]
        cause: Option<Blame>,
    },
    /// Each `earlier` answer comes with whether it ended before the answer before it in the list began.
    NotLinearizable {
        misfit: Heard,
        earlier: Vec<(Heard, bool)>,
        #[kinds]
        causes: Vec<Blame>,
    },
    TooManyOperations,
}

/// What a halted node had acknowledged, as the leader knew when it sent the heartbeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LostAcknowledgement {
    pub index: Index,
    pub heartbeat: EventId,
    pub is_blamed_on_a_rule: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub client: Option<ClientId>,
    pub request: KeyRequest,
    pub ending: Ending,
}

/// The cause of some harm in this run.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Blame {
    LocalRead(NodeId),
    LeaseRead,
    Retry(KeyRequest),
    CopiedProposal(KeyRequest),
    LostDisk(NodeId, Tick),
    OldBackup(NodeId, Tick),
    ForcedMembership(NodeId, Tick),
    CopiedRead,
    BrokenRule { node: NodeId, event: EventId, tick: Tick, breach: Breach },
}

impl Harm {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::Breach(_, breach) => Rule::behind(breach.rule()),
            Self::Halts { halt: Halt::UnsyncedLeader { .. }, .. } => Rule::UnsyncedLeader,
            Self::Halts { halt: Halt::RemovedLeader { .. }, .. } => Rule::RemovedLeader,
            Self::Halts { lost: Some(lost), .. } if lost.is_blamed_on_a_rule => Rule::SyncFirst,
            Self::Halts { lost: Some(_), .. } => Rule::LostDisk,
            Self::Halts { .. } => Rule::BrokenRule,
            Self::Violation { cause, .. } => cause.as_ref().map_or(Rule::LostDisk, Blame::rule),
            Self::NotLinearizable { .. } | Self::TooManyOperations => Rule::Linearizability,
        }
    }

    pub(super) fn entry(&self) -> Option<&Rc<Entry>> {
        match self {
            Self::Breach(_, Breach::CommittedByCount { entry, .. } | Breach::SkippedLeaveJoint(entry)) => Some(entry),
            _ => None,
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match *self {
            Self::Breach(node, ref breach) => state_breach(node, breach, facts),
            Self::Halts { node, halt: Halt::CommitOutOfRange { leader, .. }, lost: Some(lost) } => {
                facts.at(lost.heartbeat, |facts| facts.measure(Measure::Match { leader, node }, lost.index))
            }
            Self::Violation { property, node, other, position, ref entry, ref cause } => {
                match (property, entry) {
                    (Property::ElectionSafety, _) => {
                        [node, other].into_iter().for_each(|winner| facts.add(Fact::Led(winner, position.term)))
                    }
                    (Property::LeaderCompleteness, Some(entry)) => {
                        facts.add(Fact::Committed(entry.key));
                        facts.add(Fact::Outside(Group::Holding(entry.key), node.into()));
                    }
                    _ => {}
                }
                cause.iter().for_each(|cause| cause.state(facts));
            }
            Self::NotLinearizable { ref causes, .. } => causes.iter().for_each(|cause| cause.state(facts)),
            _ => {}
        }
    }
}

fn state_breach(node: NodeId, breach: &Breach, facts: &mut Facts) {
    match *breach {
        Breach::VoteCleared { earlier, had_voted: true, .. } => {
            facts.add_earlier(Fact::Measured(Measure::Vote(node), earlier.0.into()))
        }
        Breach::VotedForWorseLog { own, .. } => {
            facts.measure(Measure::LastIndex(node), own.index);
            facts.measure(Measure::LastTerm(node), own.term);
        }
        Breach::AcceptedMismatch { wanted, found, .. } => {
            facts.add_earlier(Fact::Measured(Measure::TermAt(node, wanted.index), found))
        }
        Breach::CommittedByCount { ref entry, acks, ref membership, .. } => {
            Headcount::of(node, membership, acks).state(Group::Acknowledged { leader: node, index: entry.index }, facts)
        }
        Breach::VoteLost { term, .. } => facts.measure(Measure::Term(node), term),
        Breach::ReadEarly { applied, .. } => facts.measure(Measure::Applied(node), applied),
        _ => {}
    }
}

impl Blame {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::LocalRead(_) => Rule::ReadIndex,
            Self::LeaseRead => Rule::Lease,
            Self::Retry(_) | Self::CopiedProposal(_) => Rule::Session,
            Self::LostDisk(..) => Rule::LostDisk,
            Self::OldBackup(..) => Rule::OldBackup,
            Self::ForcedMembership(..) => Rule::ForcedMembership,
            Self::CopiedRead => Rule::KnownFault,
            Self::BrokenRule { breach, .. } => Rule::behind(breach.rule()),
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match *self {
            Self::LostDisk(node, _) => facts.add(Fact::Wiped(node)),
            Self::BrokenRule { node, event, ref breach, .. } => {
                facts.at(event, |facts| facts.add(Fact::Breaks(node, breach.rule())))
            }
            _ => {}
        }
    }
}
