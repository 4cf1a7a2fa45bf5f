//! Logs as paths in one tree. Two logs share an entry only if they also share all the entries before it.

use crate::model::{NodeId, Position, StatedLog, Term};
use std::collections::BTreeMap;

/// An entry's place in [`Tree::entries`].
pub type Place = usize;
/// A whole log, named by its last entry. None is the empty log.
pub type LogEnd = Option<Place>;

pub struct TreeEntry {
    pub position: Position,
    pub parent: LogEnd,
    pub first_holder: NodeId,
}

pub struct Tree {
    /// In the order in which the logs first have them.
    pub entries: Vec<TreeEntry>,
    /// One for each log.
    pub paths: Vec<Vec<Place>>,
    children: BTreeMap<LogEnd, Vec<Place>>,
}

pub fn node_of(row: usize) -> NodeId {
    NodeId(row as u8 + 1)
}

impl Tree {
    pub fn of(logs: &[StatedLog]) -> Self {
        let mut tree = Self { entries: Vec::new(), paths: Vec::new(), children: BTreeMap::new() };
        for (row, log) in logs.iter().enumerate() {
            let mut path = Vec::new();
            for (index, &term) in (1..).zip(log.terms()) {
                let parent = path.last().copied();
                let known = tree.children(parent).iter().copied().find(|&child| tree.term(child) == term);
                path.push(known.unwrap_or_else(|| {
                    tree.children.entry(parent).or_default().push(tree.entries.len());
                    tree.entries.push(TreeEntry {
                        position: Position { index, term },
                        parent,
                        first_holder: node_of(row),
                    });
                    tree.entries.len() - 1
                }));
            }
            tree.paths.push(path);
        }
        tree
    }

    pub fn last_term(&self) -> Term {
        self.entries.iter().map(|entry| entry.position.term).max().unwrap_or(0)
    }

    pub(super) fn term(&self, place: Place) -> Term {
        self.entries[place].position.term
    }

    pub(super) fn position(&self, end: LogEnd) -> Position {
        end.map(|place| self.entries[place].position).unwrap_or_default()
    }

    pub(super) fn children(&self, end: LogEnd) -> &[Place] {
        self.children.get(&end).map_or(&[], Vec::as_slice)
    }

    pub(super) fn ends(&self) -> Vec<LogEnd> {
        self.paths.iter().map(|path| path.last().copied()).collect()
    }

    /// The entries of a log, from index 1.
    pub(super) fn path_to(&self, end: LogEnd) -> Vec<Place> {
        let mut path: Vec<_> = std::iter::successors(end, |&place| self.entries[place].parent).collect();
        path.reverse();
        path
    }

    pub(super) fn first_of_term(&self, term: Term) -> Option<Place> {
        self.entries.iter().position(|entry| entry.position.term == term)
    }
}
