use super::parts::EntryList;
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::explain::rule::Rule;
use crate::model::{Entry, Index, Kinds, Membership, NodeId, NodeSet, Term};
use crate::search::Cure;
use std::rc::Rc;

/// Backups, forced memberships, and what they cost.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Disaster {
    BacksUp {
        node: NodeId,
        last: Index,
    },
    /// `gone` are those of the `lost` entries that were acknowledged to a client, and that no node has now.
    RestoresBackup {
        node: NodeId,
        lost: EntryList,
        gone: EntryList,
        /// The term that it goes back to, if it forgets a term or a vote.
        term: Option<Term>,
        counted_by: Option<(NodeId, Index)>,
    },
    Forces {
        voters: NodeSet,
        survivor: Survivor,
        later_change: Option<Rc<Entry>>,
    },
    TwoClusters([NodeSet; 2]),
    /// The cure has worked on a copy of the run.
    LastResort(Survivor, Cure),
}

/// A node that a cluster may start again from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivor {
    pub node: NodeId,
    /// The committed writes that it lacks, and those of them that a client was told of.
    pub missing: EntryList,
    pub acknowledged: EntryList,
}

impl Disaster {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::BacksUp { .. } | Self::RestoresBackup { .. } => Rule::OldBackup,
            _ => Rule::ForcedMembership,
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match self {
            Self::RestoresBackup { node, lost, gone, term, counted_by } => {
                lost.named.iter().for_each(|entry| facts.add(Fact::Outside(Group::Holding(entry.key), (*node).into())));
                gone.named.iter().for_each(|entry| facts.add(Fact::Named(Group::Holding(entry.key), NodeSet::EMPTY)));
                term.iter().for_each(|term| facts.measure(Measure::Term(*node), *term));
                if let Some((leader, index)) = *counted_by {
                    facts.measure(Measure::Match { leader, node: *node }, index);
                }
            }
            Self::Forces { voters, survivor, .. } => {
                facts.add(Fact::Configured(survivor.node, Membership { voters: *voters, ..Membership::default() }));
                survivor.state(facts);
            }
            Self::LastResort(survivor, _) => survivor.state(facts),
            Self::BacksUp { .. } | Self::TwoClusters(_) => {}
        }
    }
}

impl Survivor {
    fn state(&self, facts: &mut Facts) {
        for entry in self.missing.named.iter().chain(&self.acknowledged.named) {
            facts.add(Fact::Committed(entry.key));
            facts.add(Fact::Outside(Group::Holding(entry.key), self.node.into()));
        }
    }
}
