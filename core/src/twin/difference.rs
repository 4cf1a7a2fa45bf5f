//! What sets a run and its twin apart after one step of each.

use crate::model::{Action, Breach, EventKind, MessageKind, NodeId, NodeView, View};
use crate::timeline::{Timeline, World};
use std::collections::BTreeMap;
use std::ops::Range;
use strum::VariantArray;

/// In each pair, the original's comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    /// Two branches are given other commands, or one has none left in this line.
    Commands([Option<Action>; 2]),
    /// The node does something in the original only because it breaks a rule.
    Breach(NodeId, Breach),
    Node(Aspect, Box<[NodeView; 2]>),
    InFlight {
        from: NodeId,
        to: NodeId,
        kind: MessageKind,
        reject: bool,
        counts: [u32; 2],
    },
    /// Only one of the two has this node.
    Existence {
        node: NodeId,
        is_in_twin: bool,
    },
}

/// The most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Aspect {
    Condition,
    Term,
    Vote,
    LogEnd,
    Commit,
    Applied,
    Frozen,
    SavedVote,
}

impl Aspect {
    fn differs(self, one: &NodeView, other: &NodeView) -> bool {
        match self {
            Self::Condition => one.condition() != other.condition(),
            Self::Term => one.term != other.term,
            Self::Vote => one.vote != other.vote,
            Self::LogEnd => one.log.last() != other.log.last(),
            Self::Commit => one.commit != other.commit,
            Self::Applied => one.applied != other.applied,
            Self::Frozen => one.frozen != other.frozen,
            Self::SavedVote => one.saved.vote != other.saved.vote,
        }
    }
}

/// One of the two, after `steps`. Those are one step, or none if it waits.
pub(super) struct TwinSide<'a> {
    pub timeline: &'a Timeline,
    pub world: &'a World,
    pub steps: Range<usize>,
}

impl TwinSide<'_> {
    fn action(&self) -> Option<&Action> {
        self.timeline.action_of(self.steps.end).filter(|_| !self.steps.is_empty())
    }

    /// A fixed timeout makes no difference where the twin happens to draw the same.
    fn breach(&self) -> Option<Difference> {
        let ids = self.action().map(|_| self.timeline.events_of(self.steps.end))?;
        self.timeline.past_at(self.steps.end).events_in(ids).find_map(|event| match event.kind {
            EventKind::Breached(_, Breach::SameTimeout(..)) => None,
            EventKind::Breached(node, breach) => Some(Difference::Breach(node, breach)),
            _ => None,
        })
    }
}

impl Difference {
    pub(super) fn between(ours: &TwinSide, theirs: &TwinSide, are_branches: bool) -> Option<Self> {
        if are_branches && !are_alike(ours.action(), theirs.action()) {
            return Some(Self::Commands([ours.action().cloned(), theirs.action().cloned()]));
        }
        let views = [ours.world.view(), theirs.world.view()];
        let breach = ours.breach().filter(|_| theirs.breach().is_none());
        breach.or_else(|| of_nodes(&views)).or_else(|| of_messages(&views))
    }
}

/// Whether one step of each is the same.
fn are_alike(one: Option<&Action>, other: Option<&Action>) -> bool {
    match (one, other) {
        (Some(ours), Some(theirs)) if ours.is_run() && theirs.is_run() => true,
        (Some(Action::Tick { on, .. }), Some(Action::Tick { on: same, .. })) => on == same,
        _ => one == other,
    }
}

fn of_nodes([ours, theirs]: &[View; 2]) -> Option<Difference> {
    let (our_nodes, their_nodes) = (ours.nodes_where(|_| true), theirs.nodes_where(|_| true));
    if let Some(node) = ((our_nodes | their_nodes) - (our_nodes & their_nodes)).first() {
        return Some(Difference::Existence { node, is_in_twin: their_nodes.contains(node) });
    }
    Aspect::VARIANTS.iter().find_map(|&aspect| {
        let (one, other) = ours.nodes.iter().zip(&theirs.nodes).find(|(one, other)| aspect.differs(one, other))?;
        Some(Difference::Node(aspect, Box::new([one.clone(), other.clone()])))
    })
}

fn of_messages(views: &[View; 2]) -> Option<Difference> {
    let mut counts: BTreeMap<_, [u32; 2]> = BTreeMap::new();
    for (side, view) in views.iter().enumerate() {
        for message in view.messages.iter().map(|flight| flight.message) {
            counts.entry((message.from, message.to, message.kind, message.reject)).or_default()[side] += 1;
        }
    }
    let ((from, to, kind, reject), counts) = counts.into_iter().find(|(_, [ours, theirs])| ours != theirs)?;
    Some(Difference::InFlight { from, to, kind, reject, counts })
}
