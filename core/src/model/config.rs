use super::{NodeId, NodeSet, keywords};
use std::fmt;

/// One node's view of who belongs to the cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Config {
    pub voters: NodeSet,
    /// The old voters while the configuration is joint; otherwise empty.
    pub outgoing: NodeSet,
    pub learners: NodeSet,
    /// Outgoing voters that become learners when the joint configuration ends.
    pub learners_next: NodeSet,
    pub auto_leave: bool,
}

impl Config {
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

keywords! {
    ChangeKind { AddVoter = "add-voter", AddLearner = "add-learner", Remove = "remove" }
}

/// One `ConfChangeV2`. With no changes it leaves a joint configuration.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ConfChange {
    pub changes: Vec<(ChangeKind, NodeSet)>,
    pub explicit: bool,
}

impl ConfChange {
    pub fn single(kind: ChangeKind, node: NodeId) -> Self {
        Self { changes: vec![(kind, node.into())], explicit: false }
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
        f.write_str(if self.explicit { " explicit" } else { "" })
    }
}
