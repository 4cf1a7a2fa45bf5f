use crate::explain::facts::{Fact, Facts, Measure};
use crate::explain::rule::Rule;
use crate::model::{
    BreakableRule, EmptyDisk, Index, Kinds, LinkChange, Links, Membership, NetworkConditions, NodeId, NodeSet, Pace,
    Queue, Rejecting,
};

/// What is done to a cluster: crashes, disks, links, snapshots and broken rules.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Setup {
    Crash(NodeSet, #[kinds] Kept),
    Restart(NodeSet),
    RestartEmpty(NodeSet, #[kinds] EmptyDisk),
    Start(NodeSet, #[kinds] EmptyDisk),
    Wipe(NodeSet),
    Links(#[kinds] LinkChange),
    Conditions(Links, NetworkConditions),
    ConditionsBetween(Vec<NodeSet>, NetworkConditions),
    Reject(NodeSet, #[kinds] Rejecting),
    Accept(NodeSet),
    /// `probes` is whether the report stops a leader from streaming entries.
    Unreachable {
        node: NodeId,
        to: NodeId,
        probes: bool,
    },
    Compacts {
        nodes: NodeSet,
        index: Index,
    },
    Restores {
        node: NodeId,
        index: Index,
        membership: Membership,
        waits: bool,
    },
    LoadsSnapshot {
        node: NodeId,
        index: Index,
        membership: Membership,
    },
    Pace(NodeSet, #[kinds] Queue, Pace),
    Pause(NodeSet),
    Resume(NodeSet),
    Break(NodeSet, BreakableRule),
    /// None is every rule.
    Mend(NodeSet, Option<BreakableRule>),
}

/// What a disk keeps in a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Kept {
    Everything,
    AllButTheVote,
    OnlyWhatWasSynced,
}

impl Setup {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::Crash(_, Kept::OnlyWhatWasSynced) | Self::Pace(_, Queue::Disk, _) => Rule::SyncFirst,
            Self::Crash(..) | Self::Restart(_) | Self::RestartEmpty(_, EmptyDisk::KnowsFounders) => Rule::Disk,
            Self::RestartEmpty(..) | Self::Wipe(_) => Rule::LostDisk,
            Self::Start(..) => Rule::Learner,
            Self::Links(_) | Self::Conditions(..) | Self::ConditionsBetween(..) => Rule::Network,
            Self::Reject(..) | Self::Accept(_) => Rule::ForcedReject,
            Self::Unreachable { .. } => Rule::Unreachable,
            Self::Compacts { .. } | Self::Restores { .. } | Self::LoadsSnapshot { .. } => Rule::Snapshot,
            Self::Pace(..) => Rule::ApplyQueue,
            Self::Pause(_) | Self::Resume(_) => Rule::Pause,
            Self::Break(..) | Self::Mend(..) => Rule::BrokenRule,
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match *self {
            Self::Compacts { nodes, index } => {
                nodes.iter().for_each(|node| facts.measure(Measure::Snapshot(node), index))
            }
            Self::Restores { node, index, membership, waits } => {
                facts.measure(Measure::Snapshot(node), index);
                if !waits {
                    facts.add(Fact::Configured(node, membership));
                }
            }
            Self::LoadsSnapshot { node, membership, .. } => facts.add(Fact::Configured(node, membership)),
            _ => {}
        }
    }
}
