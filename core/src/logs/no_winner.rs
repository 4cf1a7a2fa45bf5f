//! An election that nobody could have won, and the count that shows most such elections with no search.

use super::tree::{Place, Tree, node_of};
use crate::model::{Index, Kinds, NodeId, NodeSet, Position, Term};
use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub struct NoWinner {
    pub term: Term,
    /// Where the log of that term's leader ended when it campaigned.
    pub candidate_end: Position,
    /// A node that has the term's first entry.
    pub holder: NodeId,
    pub nodes: NodeSet,
    pub most_votes: u32,
    #[kinds]
    pub why: Outvoted,
}

/// How it is known that too many logs were ahead of the candidate's.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Outvoted {
    /// Each of these entries was on some node by then, and no log can have two of them.
    Branches(Vec<(NodeId, Position)>),
    /// The search finds that in every history which meets the `demands`, and has fair elections before this one.
    Always {
        demands: Vec<Demand>,
        /// Each node that is ahead in all of them, with an entry that it always has, if one entry shows that.
        ahead: Vec<(NodeId, Option<Position>)>,
    },
}

/// What one log must be at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demand {
    pub node: NodeId,
    /// It has its stated entries up to this one.
    pub up_to: Position,
    /// It has no entry after that one.
    pub ends_there: bool,
}

impl NoWinner {
    pub(super) fn of(tree: &Tree, first_entry: Place, most_votes: usize, why: Outvoted) -> Self {
        let first = &tree.entries[first_entry];
        Self {
            term: first.position.term,
            candidate_end: tree.position(first.parent),
            holder: first.first_holder,
            nodes: (0..tree.paths.len()).map(node_of).collect(),
            most_votes: most_votes as u32,
            why,
        }
    }

    /// The entries that show it.
    pub fn cells(&self) -> Vec<(NodeId, Index)> {
        let entries = match &self.why {
            Outvoted::Branches(entries) => entries.clone(),
            Outvoted::Always { demands, ahead } => {
                let ahead = ahead.iter().filter_map(|&(node, entry)| Some((node, entry?)));
                demands.iter().map(|demand| (demand.node, demand.up_to)).chain(ahead).collect()
            }
        };
        let cells = entries.into_iter().map(|(node, entry)| (node, entry.index));
        cells.chain([(self.holder, self.candidate_end.index + 1)]).filter(|(_, index)| *index > 0).collect()
    }
}

/// The first term whose leader was behind entries on too many different branches.
pub fn behind_too_many_branches(tree: &Tree) -> Option<NoWinner> {
    let (places, most_votes) = (0..tree.entries.len(), tree.paths.len() / 2);
    let enough = tree.paths.len() - most_votes;
    places.clone().map(|place| tree.term(place)).sorted().dedup().find_map(|term| {
        let first = tree.first_of_term(term)?;
        let rank = |end| tree.position(end).rank();
        let is_ahead =
            |place: &Place| tree.term(*place) < term && rank(Some(*place)) > rank(tree.entries[first].parent);
        let tips = places.clone().filter(|place| is_ahead(place) && !tree.children(Some(*place)).iter().any(is_ahead));
        let branches = tips.take(enough).map(|tip| tree.path_to(Some(tip))).collect_vec();
        let is_on_one_branch = |place: &Place| branches.iter().filter(|branch| branch.contains(place)).count() == 1;
        let earliest =
            branches.iter().filter_map(|branch| branch.iter().find(|it| is_ahead(it) && is_on_one_branch(it)));
        let entries =
            earliest.map(|&place| (tree.entries[place].first_holder, tree.entries[place].position)).collect_vec();
        (entries.len() == enough).then(|| NoWinner::of(tree, first, most_votes, Outvoted::Branches(entries)))
    })
}
