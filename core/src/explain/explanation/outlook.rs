use super::entries::Rival;
use super::harm::Blame;
use super::parts::Headcount;
use crate::explain::facts::{Fact, Facts, Group};
use crate::model::{Entry, IgnoredBecause, Kinds, NodeId, NodeSet, Proposal, Term, Tick};
use std::rc::Rc;

/// Where an entry stands now.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Whereabouts {
    Nowhere {
        was_committed: bool,
    },
    /// No log has it, but these disks do.
    OnlyOnDisk(NodeSet),
    Committed {
        holders: NodeSet,
        applied: NodeSet,
    },
    CommittedButRefused {
        holders: NodeSet,
    },
    /// `is_enough` counts only the copies that are synced.
    Uncommitted {
        copies: Headcount,
        is_enough: bool,
    },
    OnNonVoters(NodeSet),
    Unsynced(NodeSet),
    LeaderLacksIt(NodeId),
    Outdone(#[kinds] Rival),
    WaitsForOwnTerm {
        leader: NodeId,
        term: Term,
    },
    Unheard {
        leader: NodeId,
        holders: NodeSet,
    },
    NoLeader,
    ClientAnswered,
    ClientToldOfFailure,
    ClientUnanswered,
    ChangeIgnored {
        proposal: Rc<Proposal>,
        why: IgnoredBecause,
        would_be_taken_now: bool,
    },
}

/// What can still become of an entry.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Prospect {
    Final {
        tick: Tick,
    },
    /// It is committed, but a lost disk or a broken rule has weakened that.
    Weakened {
        tick: Tick,
        wiped: Option<NodeId>,
    },
    /// It is committed, and yet the candidate could win without it.
    Endangered {
        candidate: NodeId,
        voters: NodeSet,
        wiped: Option<NodeId>,
    },
    /// The keepers would refuse every log without it. Their logs all end in `later_term` or after, if that is why.
    Safe {
        keepers: NodeSet,
        later_term: Option<Term>,
    },
    Gone,
    Displaced {
        by: Rc<Entry>,
        is_committed: bool,
    },
    Outranked {
        blockers: NodeSet,
        best: Term,
    },
    Open,
    OnlyCommitFound,
    OnlyOverwriteFound,
    NeitherFound,
    ProofsDoNotApply,
    /// The same, because of a restored backup or a forced membership.
    DiskWasEdited(Blame),

    // These say what threatens an open entry.
    BeingReplaced,
    OnlyInFlight,
    LeaderWithoutIt {
        leader: NodeId,
        term: Term,
    },
    CandidateWithoutIt {
        candidate: NodeId,
        voters: NodeSet,
    },
}

impl Whereabouts {
    pub(super) fn state(&self, entry: &Entry, facts: &mut Facts) {
        let (key, holding) = (entry.key, Group::Holding(entry.key));
        match *self {
            Self::Nowhere { .. } | Self::OnlyOnDisk(_) => facts.add(Fact::Named(holding, NodeSet::EMPTY)),
            Self::Committed { holders, .. } | Self::CommittedButRefused { holders } => {
                facts.add(Fact::Committed(key));
                facts.add(Fact::Named(holding, holders));
                if let Self::Committed { applied, .. } = *self {
                    facts.add(Fact::Named(Group::Applied(key), applied));
                }
            }
            Self::Uncommitted { copies, .. } => {
                facts.add(Fact::Uncommitted(key));
                copies.state_with_names(holding, facts);
            }
            Self::OnNonVoters(nodes) => facts.add(Fact::Among(holding, nodes)),
            Self::Unsynced(nodes) => facts.add(Fact::Named(Group::Unsynced(key), nodes)),
            Self::LeaderLacksIt(leader) => facts.add(Fact::Outside(holding, leader.into())),
            Self::Outdone(ref rival) => rival.state(entry, facts),
            Self::Unheard { leader, holders } => {
                facts.add(Fact::Among(holding, holders));
                facts.add(Fact::Outside(Group::Acknowledged { leader, index: entry.index }, holders));
            }
            _ => {}
        }
    }
}

impl Prospect {
    pub(super) fn state(&self, entry: &Entry, facts: &mut Facts) {
        let holding = Group::Holding(entry.key);
        if let Self::Weakened { wiped: Some(node), .. } | Self::Endangered { wiped: Some(node), .. } = *self {
            facts.add(Fact::Wiped(node));
        }
        match *self {
            Self::Final { .. } | Self::Weakened { .. } => facts.add(Fact::Committed(entry.key)),
            Self::Endangered { candidate, voters, .. } | Self::CandidateWithoutIt { candidate, voters } => {
                facts.add(Fact::Outside(holding, candidate.into()));
                facts.add(Fact::WouldVote { candidate, voters });
            }
            Self::Safe { keepers, .. } => facts.add(Fact::Among(holding, keepers)),
            Self::Gone | Self::BeingReplaced | Self::OnlyInFlight => facts.add(Fact::Named(holding, NodeSet::EMPTY)),
            Self::Displaced { ref by, is_committed: true } => facts.add(Fact::Committed(by.key)),
            Self::LeaderWithoutIt { leader, term } => {
                facts.add(Fact::Outside(holding, leader.into()));
                facts.add(Fact::Led(leader, term));
            }
            _ => {}
        }
    }
}
