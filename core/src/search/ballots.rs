//! Who would vote for whom, on their logs alone.

use crate::model::{NodeId, NodeSet, NodeView, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ballot {
    pub candidate: NodeId,
    /// The voters whose logs are no more up to date than the candidate's, itself included.
    pub supporters: NodeSet,
    pub wins: bool,
}

/// One for each node that may campaign. Nodes that are down count, since they can restart.
pub fn ballots(view: &View) -> Vec<Ballot> {
    let ballot = |candidate: &NodeView| {
        let supporters = view.nodes_where(|voter| !voter.outranks(candidate)) & candidate.membership.all_voters();
        Ballot { candidate: candidate.id, supporters, wins: candidate.membership.is_quorum(supporters) }
    };
    view.nodes.iter().filter(|node| node.is_voter()).map(ballot).collect()
}
