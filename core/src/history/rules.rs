//! Follows the events to know which rules were broken when.

use crate::model::{BreakableRule, BrokenRules, EventId, EventKind, NodeSet, PerNode};

#[derive(Clone, Default)]
pub struct RuleRecord {
    /// What each node breaks after each event that changed that.
    changes: Vec<(EventId, PerNode<BrokenRules>)>,
    /// The first event that may have left a mark on a log, a vote or a disk, which mending does not undo.
    first_harm: Option<EventId>,
}

impl RuleRecord {
    pub fn observe(&mut self, id: EventId, kind: &EventKind) {
        let is_harm = match *kind {
            EventKind::RuleBroken(nodes, rule) => {
                self.change(id, nodes, |broken| broken.with(rule));
                // A vote that is left off the disk shows only at the next crash.
                rule == BreakableRule::SaveVote
            }
            EventKind::RuleMended(nodes, rule) => return self.change(id, nodes, |broken| broken.mending(rule)),
            EventKind::Breached(_, ref breach) => breach.rule().protects_logs(),
            _ => return,
        };
        self.first_harm = self.first_harm.or(is_harm.then_some(id));
    }

    pub fn before(&self, id: EventId) -> PerNode<BrokenRules> {
        self.changes[..self.changes.partition_point(|&(at, _)| at < id)]
            .last()
            .map(|&(_, broken)| broken)
            .unwrap_or_default()
    }

    pub fn is_any_broken_before(&self, id: EventId) -> bool {
        self.changes.iter().take_while(|&&(at, _)| at < id).any(|(_, broken)| *broken != PerNode::default())
    }

    pub fn endangers_logs_before(&self, id: EventId) -> bool {
        self.first_harm.is_some_and(|harm| harm < id)
            || self
                .before(id)
                .into_iter()
                .any(|broken| !broken.is_empty() && broken.iter().any(BreakableRule::protects_logs))
    }

    fn change(&mut self, id: EventId, nodes: NodeSet, change: impl Fn(BrokenRules) -> BrokenRules) {
        let mut broken = self.before(id);
        nodes.iter().for_each(|node| broken[node.slot()] = change(broken[node.slot()]));
        self.changes.push((id, broken));
    }
}
