use super::{NodeId, NodeSet};
use std::fmt;
use strum::{Display, IntoStaticStr, VariantArray};

/// One node's view of who belongs to the cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Membership {
    pub voters: NodeSet,
    /// The old voters while the configuration is joint; otherwise empty.
    pub outgoing: NodeSet,
    pub learners: NodeSet,
    /// Outgoing voters that become learners when the joint configuration ends.
    pub learners_next: NodeSet,
    pub auto_leave: bool,
}

impl Membership {
    pub fn is_joint(&self) -> bool {
        !self.outgoing.is_empty()
    }

    pub fn all_voters(&self) -> NodeSet {
        self.voters | self.outgoing
    }

    pub fn members(&self) -> NodeSet {
        self.all_voters() | self.learners
    }

    /// Whether `nodes` include a majority of the voters, and of the outgoing voters if joint.
    pub fn is_quorum(&self, nodes: NodeSet) -> bool {
        let carries = |voters: NodeSet| (voters & nodes).len() >= voters.majority();
        carries(self.voters) && (!self.is_joint() || carries(self.outgoing))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ChangeKind {
    AddVoter,
    AddLearner,
    Remove,
}

/// Whether a change goes through a joint configuration, and what ends that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transition {
    /// Only if it changes several nodes, and then as `Implicit`.
    #[default]
    Auto,
    /// Always, and the leader leaves it by itself.
    Implicit,
    /// Always, until `leave-joint` is proposed.
    Explicit,
}

/// One `ConfChangeV2`. With no changes it leaves a joint configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ConfChange {
    pub changes: Vec<(ChangeKind, NodeSet)>,
    pub transition: Transition,
}

impl ConfChange {
    pub const LEAVE: Self = Self { changes: Vec::new(), transition: Transition::Auto };

    pub fn single(kind: ChangeKind, node: NodeId) -> Self {
        Self { changes: vec![(kind, node.into())], transition: Transition::Auto }
    }

    pub fn is_leave(&self) -> bool {
        self.changes.is_empty()
    }
}

impl fmt::Display for ConfChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_leave() {
            return f.write_str("leave-joint");
        }
        for (nth, (kind, nodes)) in self.changes.iter().enumerate() {
            write!(f, "{}{kind} {nodes}", if nth == 0 { "" } else { " " })?;
        }
        f.write_str(match self.transition {
            Transition::Auto => "",
            Transition::Implicit => " implicit",
            Transition::Explicit => " explicit",
        })
    }
}
