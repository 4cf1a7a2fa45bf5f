use crate::model::{NodeSet, Write};
use crate::timeline::Timeline;
use std::hash::DefaultHasher;

/// What a search looks for.
pub trait Predicate {
    /// Whether it holds at the cursor, and the work of finding out.
    fn check(&self, timeline: &Timeline) -> (bool, u64);

    /// Two states count as the same only if they agree on all that it reads.
    fn hash_readings(&self, timeline: &Timeline, hasher: &mut DefaultHasher);

    fn interests(&self) -> Interests;
}

/// What a predicate speaks of, which decides the moves that are worth trying.
#[derive(Clone, Default)]
pub struct Interests {
    /// Whether it reads anything but the violations.
    pub goes_beyond_safety: bool,
    /// If not, two states that differ only in the nodes' names are one.
    pub tells_nodes_apart: bool,
    pub nodes: NodeSet,
    pub writes: Vec<Write>,
}
