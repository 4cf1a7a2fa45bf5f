use super::parts::{EntryList, Headcount};
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::explain::rule::Rule;
use crate::model::{
    Entry, EventId, IgnoredBecause, Kinds, Membership, NodeId, NodeSet, Proposal, Queue, Replacement, Term,
};
use std::rc::Rc;

/// Entries are appended, stored, committed, applied and overwritten.
///
/// `lacking` are nodes that a leader counts, though they have lost the entry since they acknowledged it.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Replication {
    /// A new leader appends its own entry.
    OpensTerm(Rc<Entry>),
    LeavesJoint {
        entry: Rc<Entry>,
        is_alone: bool,
    },
    IgnoresChange {
        entry: Rc<Entry>,
        proposal: Rc<Proposal>,
        #[kinds]
        why: IgnoredBecause,
    },
    Appends {
        entry: Rc<Entry>,
        copies: Headcount,
    },
    /// It does not know that `successor` has won a later term.
    AppendsTooLate {
        entry: Rc<Entry>,
        successor: NodeId,
        term: Term,
    },
    AppendsSeveral {
        leader: NodeId,
        entries: EntryList,
    },
    /// The rest is about the `last` of the entries.
    Stores {
        nodes: NodeSet,
        entries: EntryList,
        last: Rc<Entry>,
        holders: NodeSet,
        is_committed: bool,
        #[kinds]
        rival: Option<Rival>,
    },
    /// The rest is about the first of the entries.
    Overwrites {
        nodes: NodeSet,
        entries: EntryList,
        #[kinds]
        by: Replacement,
        leader: NodeId,
        term: Term,
        #[kinds]
        why: Lacking,
        #[kinds]
        client: Option<ClientBelief>,
    },
    /// A broken rule makes the nodes delete entries that are in conflict with nothing.
    CutsOff {
        nodes: NodeSet,
        entries: EntryList,
    },
    /// A majority has the entry, but the entry is older than the leader's `term`.
    HeldBack {
        entry: Rc<Entry>,
        term: Term,
        acks: Headcount,
        lacking: NodeSet,
    },
    /// The leader has counted `last`. `news` are the writes, changes and older entries that nobody had committed.
    Commits {
        last: Rc<Entry>,
        news: EntryList,
        acks: Headcount,
        lacking: NodeSet,
        applies: bool,
        #[kinds]
        waits: Option<Queue>,
    },
    CommitsSeveral {
        leader: NodeId,
        entries: EntryList,
    },
    LearnsOfCommit {
        nodes: NodeSet,
        last: Rc<Entry>,
        count: u32,
        applies: bool,
        #[kinds]
        waits: Option<Queue>,
    },
    AppliesLate {
        node: NodeId,
        last: Rc<Entry>,
        count: u32,
        has_failed: bool,
    },
    ChangeApplied {
        nodes: NodeSet,
        entry: Rc<Entry>,
        membership: Membership,
    },
    ChangeFails {
        nodes: NodeSet,
        entry: Rc<Entry>,
        error: Rc<str>,
    },
}

/// What a later leader has put in the way of an uncommitted entry.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Rival {
    /// No log can hold both entries.
    Committed(Rc<Entry>),
    Elected {
        leader: NodeId,
        term: Term,
        election: EventId,
    },
}

/// How a leader came to lead without an entry.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Lacking {
    /// The leader is out of date, and the entry was committed in this later term.
    CommittedLater(Term),
    /// The leader had the entry when it won.
    OnceHeld {
        election: EventId,
    },
    AppendedLater,
    CommittedEarlier,
    /// No holder of the entry voted for the leader.
    NoHolderVoted {
        election: EventId,
        copies: Headcount,
        voters: NodeSet,
    },
    /// `convinced` held the entry and voted for the leader, whose log ended in a later term.
    LaterLog {
        election: EventId,
        copies: Headcount,
        convinced: NodeSet,
        last_term: Term,
    },
    Unexplained,
}

/// What the client of an overwritten entry has been told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum ClientBelief {
    NeverTold,
    ToldOfSuccess,
}

impl Replication {
    pub(super) fn rule(&self) -> Rule {
        match self {
            Self::OpensTerm(_) | Self::HeldBack { .. } => Rule::OwnTerm,
            Self::LeavesJoint { .. } => Rule::Joint,
            Self::IgnoresChange { .. } => Rule::OneChange,
            Self::Appends { .. } | Self::AppendsTooLate { .. } | Self::AppendsSeveral { .. } => Rule::Proposal,
            Self::Stores { .. } => Rule::Replication,
            Self::Overwrites { .. } | Self::CutsOff { .. } => Rule::Overwrite,
            Self::Commits { last, news, .. } if news.lead().is_some_and(|lead| lead.term < last.term) => Rule::OwnTerm,
            Self::Commits { waits: Some(Queue::Disk), .. } => Rule::LeaderDisk,
            Self::Commits { waits: Some(_), .. }
            | Self::LearnsOfCommit { waits: Some(_), .. }
            | Self::AppliesLate { .. } => Rule::ApplyQueue,
            Self::Commits { .. } | Self::CommitsSeveral { .. } | Self::LearnsOfCommit { .. } => Rule::Commit,
            Self::ChangeApplied { membership, .. } if membership.is_joint() => Rule::Joint,
            Self::ChangeApplied { .. } | Self::ChangeFails { .. } => Rule::ConfOnApply,
        }
    }

    pub(super) fn entry(&self) -> Option<&Rc<Entry>> {
        match self {
            Self::OpensTerm(entry)
            | Self::LeavesJoint { entry, .. }
            | Self::IgnoresChange { entry, .. }
            | Self::Appends { entry, .. }
            | Self::AppendsTooLate { entry, .. }
            | Self::HeldBack { entry, .. }
            | Self::LearnsOfCommit { last: entry, .. }
            | Self::AppliesLate { last: entry, .. }
            | Self::ChangeApplied { entry, .. }
            | Self::ChangeFails { entry, .. } => Some(entry),
            Self::AppendsSeveral { entries, .. }
            | Self::Stores { entries, .. }
            | Self::Overwrites { entries, .. }
            | Self::CutsOff { entries, .. }
            | Self::CommitsSeveral { entries, .. } => entries.lead(),
            Self::Commits { last, news, .. } => news.lead().or(Some(last)),
        }
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        let applied_by = |entry: &Entry, nodes, applies| {
            Fact::Among(Group::Applied(entry.key), if applies { nodes } else { NodeSet::EMPTY })
        };
        match self {
            Self::Appends { entry, copies } => copies.state(Group::Holding(entry.key), facts),
            Self::AppendsTooLate { successor, term, .. } => facts.add(Fact::Led(*successor, *term)),
            Self::Stores { last, holders, is_committed, rival, .. } => {
                facts.add(Fact::Named(Group::Holding(last.key), *holders));
                match (is_committed, rival) {
                    (true, _) => return facts.add(Fact::Committed(last.key)),
                    (false, Some(rival)) => rival.state(last, facts),
                    (false, None) => facts.add(Fact::MayCommit(last.key)),
                }
                facts.add_earlier(Fact::Uncommitted(last.key));
            }
            Self::Overwrites { nodes, entries, leader, why, .. } => {
                let first = &entries.named[0];
                nodes.only().iter().for_each(|&node| facts.add(Fact::Outside(Group::Holding(first.key), node.into())));
                why.state(first, *leader, facts);
            }
            Self::HeldBack { entry, acks, lacking, .. } => acks.state_acknowledged(entry, *lacking, facts),
            Self::Commits { last, news, acks, lacking, applies, .. } => {
                acks.state_acknowledged(last, *lacking, facts);
                acks.state_with_names(Group::Acknowledged { leader: acks.judge, index: last.index }, facts);
                news.named.iter().chain([last]).for_each(|entry| facts.add(Fact::Committed(entry.key)));
                facts.add(applied_by(last, acks.judge.into(), *applies));
            }
            Self::CommitsSeveral { entries, .. } => {
                entries.named.iter().for_each(|entry| facts.add(Fact::Committed(entry.key)))
            }
            Self::LearnsOfCommit { nodes, last, applies, .. } => {
                facts.add(Fact::Committed(last.key));
                facts.add(applied_by(last, *nodes, *applies));
            }
            Self::AppliesLate { node, last, .. } => facts.add(applied_by(last, (*node).into(), true)),
            Self::ChangeApplied { nodes, membership, .. } => {
                nodes.only().iter().for_each(|&node| facts.add(Fact::Configured(node, *membership)))
            }
            _ => {}
        }
    }
}

impl Rival {
    pub(super) fn state(&self, entry: &Entry, facts: &mut Facts) {
        match *self {
            Self::Committed(ref rival) => facts.add(Fact::Committed(rival.key)),
            Self::Elected { leader, term, election } => facts.at(election, |facts| {
                facts.add(Fact::Outside(Group::Holding(entry.key), leader.into()));
                facts.measure(Measure::Term(leader), term);
            }),
        }
    }
}

impl Lacking {
    pub(super) fn state(&self, entry: &Entry, leader: NodeId, facts: &mut Facts) {
        let holding = Group::Holding(entry.key);
        match *self {
            Self::CommittedLater(_) | Self::CommittedEarlier => facts.add(Fact::Committed(entry.key)),
            Self::OnceHeld { election } => facts.at(election, |facts| facts.add(Fact::Among(holding, leader.into()))),
            Self::NoHolderVoted { election, copies, voters } => facts.at(election, |facts| {
                copies.state(holding, facts);
                facts.add(Fact::Outside(holding, voters));
                let voted = Group::Voted { candidate: leader, pre_vote: false };
                facts.add(Fact::NamedVoters { group: voted, judge: leader, nodes: voters });
            }),
            Self::LaterLog { election, copies, convinced, last_term } => facts.at(election, |facts| {
                copies.state(holding, facts);
                facts.add(Fact::Among(holding, convinced));
                facts.add_earlier(Fact::Measured(Measure::LastTerm(leader), last_term));
            }),
            Self::AppendedLater | Self::Unexplained => {}
        }
    }
}
