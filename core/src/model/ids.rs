use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

pub type Index = u32;
pub type Term = u32;
pub type Tick = u32;
/// An event's position in its run's history.
pub type EventId = usize;

/// A node, from 1 to [`super::limits::MAX_NODE`]. Shown as `n1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u8);

impl NodeId {
    /// This node's place in a per-node array.
    pub fn slot(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "n{}", self.0)
    }
}

/// One value for each possible node, indexed by [`NodeId::slot`].
pub type PerNode<T> = [T; super::limits::MAX_NODE as usize + 1];

/// Counts from 1 in sending order. Shown as `m1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub u32);

impl fmt::Display for MessageId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "m{}", self.0)
    }
}

/// Tells entries apart even where index and term cannot, as after a wipe.
/// Counts from 0 in the order in which leaders made them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryKey(pub u32);

/// A place in a log. Shown as `index@term`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub index: Index,
    pub term: Term,
}

impl Position {
    /// Orders the ends of logs as an election does: by term, then by length.
    pub fn rank(self) -> (Term, Index) {
        (self.term, self.index)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}@{}", self.index, self.term)
    }
}

/// A set of nodes that iterates in id order. Shown as in scripts: `2,3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeSet(u16);

impl NodeSet {
    pub const EMPTY: Self = Self(0);

    pub fn contains(self, node: NodeId) -> bool {
        self.0 & (1 << node.0) != 0
    }

    pub fn insert(&mut self, node: NodeId) {
        self.0 |= 1 << node.0;
    }

    pub fn remove(&mut self, node: NodeId) {
        self.0 &= !(1 << node.0);
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn first(self) -> Option<NodeId> {
        (!self.is_empty()).then(|| NodeId(self.0.trailing_zeros() as u8))
    }

    /// The node, if there is exactly one.
    pub fn only(self) -> Option<NodeId> {
        self.first().filter(|_| self.len() == 1)
    }

    pub fn if_any(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn iter(mut self) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::from_fn(move || self.first().inspect(|&node| self.remove(node)))
    }

    /// How many of these nodes make a majority.
    pub fn majority(self) -> usize {
        self.len() / 2 + 1
    }
}

impl From<NodeId> for NodeSet {
    fn from(node: NodeId) -> Self {
        Self(1 << node.0)
    }
}

impl FromIterator<NodeId> for NodeSet {
    fn from_iter<I: IntoIterator<Item = NodeId>>(nodes: I) -> Self {
        nodes.into_iter().fold(Self::EMPTY, |set, node| set | node.into())
    }
}

impl BitOr for NodeSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for NodeSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for NodeSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for NodeSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (nth, node) in self.iter().enumerate() {
            write!(f, "{}{}", if nth == 0 { "" } else { "," }, node.0)?;
        }
        Ok(())
    }
}
