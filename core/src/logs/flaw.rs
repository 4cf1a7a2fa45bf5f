//! What is wrong with logs at first sight, with no need to ask who won which election.

use super::tree::node_of;
use crate::model::{Index, Kinds, NodeId, StatedLog, Term};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Flaw {
    /// The entry at `index` has a lower term than the entry before it.
    TermsFall { node: NodeId, index: Index, from: Term, to: Term },
    /// Both logs have this `index` and `term`, and they differ at an earlier index.
    TwoPasts { nodes: [NodeId; 2], index: Index, term: Term, differ_at: Index },
    /// The first entry of `term` is at another index in each of two logs.
    TwoBeginnings { nodes: [NodeId; 2], indexes: [Index; 2], term: Term },
}

impl Flaw {
    /// The entries that show it.
    pub fn cells(&self) -> Vec<(NodeId, Index)> {
        match *self {
            Self::TermsFall { node, index, .. } => vec![(node, index - 1), (node, index)],
            Self::TwoPasts { nodes, index, differ_at, .. } => {
                nodes.into_iter().cartesian_product([differ_at, index]).collect()
            }
            Self::TwoBeginnings { nodes, indexes, .. } => nodes.into_iter().zip(indexes).collect(),
        }
    }
}

/// Logs with a flaw cannot be played.
pub fn flaw(logs: &[StatedLog]) -> Option<Flaw> {
    let rows = || logs.iter().enumerate().map(|(row, log)| (node_of(row), log.terms()));
    let pairs = || rows().tuple_combinations();
    let falling = rows().find_map(|(node, terms)| {
        let (index, pair) = (2..).zip(terms.windows(2)).find(|(_, pair)| pair[1] < pair[0])?;
        Some(Flaw::TermsFall { node, index, from: pair[0], to: pair[1] })
    });
    falling.or_else(|| pairs().find_map(two_pasts)).or_else(|| pairs().find_map(two_beginnings))
}

type Row<'a> = (NodeId, &'a [Term]);

fn two_pasts(((one, ours), (other, theirs)): (Row, Row)) -> Option<Flaw> {
    let mut cells = (1..).zip(ours.iter().zip(theirs));
    let (differ_at, _) = cells.find(|(_, (ours, theirs))| ours != theirs)?;
    let (index, (&term, _)) = cells.find(|(_, (ours, theirs))| ours == theirs)?;
    Some(Flaw::TwoPasts { nodes: [one, other], index, term, differ_at })
}

fn two_beginnings(((one, ours), (other, theirs)): (Row, Row)) -> Option<Flaw> {
    let beginning = |terms: &[Term], term| Some(terms.iter().position(|&own| own == term)? as Index + 1);
    ours.iter().find_map(|&term| {
        let indexes = [beginning(ours, term)?, beginning(theirs, term)?];
        (indexes[0] != indexes[1]).then_some(Flaw::TwoBeginnings { nodes: [one, other], indexes, term })
    })
}
