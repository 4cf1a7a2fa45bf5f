use super::parts::EntryList;
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::model::{Entry, KeyRequest, Kinds, Membership, NodeId, NodeSet, Term};
use std::rc::Rc;

/// How a run ends, and what has become of its writes and changes.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Summary {
    NothingYet,
    Leads {
        leader: NodeId,
        term: Term,
    },
    /// The leader's configuration, which is not the first one.
    Members(NodeId, Membership),
    Committed(EntryList),
    /// Its client had no result when `leader` won `term`, in which `leader` committed it.
    CommittedBySuccessor {
        entry: Rc<Entry>,
        leader: NodeId,
        term: Term,
    },
    CommittedAndLost(EntryList),
    /// The latest leader lacks them.
    CommittedAndMissed(EntryList),
    Uncommitted(EntryList),
    Gone(EntryList),
    /// Changes that a leader ignored, or that the crate would not apply.
    Ineffective(EntryList),
    /// The first of `count` writes that are in no entry.
    NeverLogged {
        request: KeyRequest,
        count: u32,
    },
}

impl Summary {
    pub(super) fn state(&self, facts: &mut Facts) {
        match self {
            Self::Leads { leader, term } => facts.measure(Measure::Term(*leader), *term),
            Self::Members(leader, membership) => facts.add(Fact::Configured(*leader, *membership)),
            Self::Committed(entries) | Self::CommittedAndLost(entries) | Self::CommittedAndMissed(entries) => {
                entries.named.iter().for_each(|entry| facts.add(Fact::Committed(entry.key)))
            }
            Self::CommittedBySuccessor { entry, leader, term } => {
                facts.add(Fact::Committed(entry.key));
                facts.add(Fact::Led(*leader, *term));
            }
            Self::Uncommitted(entries) => {
                entries.named.iter().for_each(|entry| facts.add(Fact::Uncommitted(entry.key)))
            }
            Self::Gone(entries) => {
                for entry in &entries.named {
                    facts.add(Fact::Uncommitted(entry.key));
                    facts.add(Fact::Named(Group::Holding(entry.key), NodeSet::EMPTY));
                }
            }
            _ => {}
        }
    }
}
