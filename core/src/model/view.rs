//! The cluster at one moment, as plain data that is cheap to make.

use super::{
    BreakableRule, BrokenRules, ClientId, ClientView, ConfChange, Entry, Frozen, Halt, IgnoredBecause, Index,
    KeyValues, LinkConditions, Log, Membership, Message, MessageFilter, Names, NodeCommand, NodeId, NodeSet, Pace,
    PerNode, Proposal, Read, Rejecting, Saved, Settings, Snapshot, Term, Tick,
};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Up,
    Down,
    Halted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Follower,
    PreCandidate,
    Candidate,
    Leader,
}

/// A node's status, role and place in its own membership, in the one word that people would use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Condition {
    Leader,
    Candidate,
    PreCandidate,
    Follower,
    Learner,
    Blank,
    Removed,
    /// It knows the founders, and has not been added.
    #[strum(to_string = "not a member")]
    Outside,
    Down,
    Wiped,
    Halted,
    #[strum(to_string = "not started")]
    NotStarted,
}

/// How a leader is sending to one follower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ProgressState {
    Probe,
    Replicate,
    Snapshot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub tick: Tick,
    pub settings: Settings,
    /// False for stated logs that no run could go on from.
    pub is_playable: bool,
    /// In id order.
    pub nodes: Vec<NodeView>,
    /// Oldest first.
    pub messages: Vec<InFlight>,
    /// For each sender, the nodes that it cannot reach.
    pub cuts: PerNode<NodeSet>,
    pub conditions: LinkConditions,
    /// Those that a script has used.
    pub clients: BTreeMap<ClientId, ClientView>,
}

impl View {
    pub fn node(&self, id: NodeId) -> Option<&NodeView> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn names(&self) -> Names {
        self.settings.names
    }

    /// "n2", or the paper's "S2".
    pub fn name(&self, id: NodeId) -> String {
        self.names().node(id)
    }

    pub fn nodes_where(&self, test: impl Fn(&NodeView) -> bool) -> NodeSet {
        self.nodes.iter().filter(|node| test(node)).map(|node| node.id).collect()
    }

    /// The leader with the highest term. Deposed ones may not know it yet.
    pub fn leader(&self) -> Option<&NodeView> {
        self.nodes.iter().filter(|node| node.role == Role::Leader).max_by_key(|node| node.term)
    }

    /// Copies that are not yet synced count too.
    pub fn holders(&self, entry: &Entry) -> NodeSet {
        self.nodes_where(|node| node.log.holds(entry))
    }

    /// The nodes that would still hold the entry after a crash.
    pub fn synced_on(&self, entry: &Entry) -> NodeSet {
        self.nodes_where(|node| node.saved.log.holds(entry))
    }

    pub fn applied_on(&self, entry: &Entry) -> NodeSet {
        self.nodes_where(|node| node.applied >= entry.index && node.saved.log.holds(entry))
    }

    /// Those that have been started, are in some configuration, or have a message on its way.
    pub fn named_nodes(&self) -> NodeSet {
        let recipients = self.messages.iter().map(|flight| flight.message.to).collect();
        self.nodes.iter().fold(recipients, |all: NodeSet, node| all | node.membership.members() | node.id.into())
    }

    /// Whether the leader has removed a follower that still takes itself for a member.
    pub fn is_removed_unawares(&self, node: &NodeView) -> bool {
        // A forced leader has removed nobody: it has left them.
        let has_removed = |leader: &NodeView| {
            !leader.membership.members().contains(node.id) && leader.commit >= node.commit && !leader.ever_forced
        };
        node.role == Role::Follower
            && node.membership.members().contains(node.id)
            && self.leader().is_some_and(has_removed)
    }

    /// After a forced membership: two groups of running nodes, each of which is a majority by its own voters.
    pub fn rival_clusters(&self) -> Option<[NodeSet; 2]> {
        let running = || self.nodes.iter().filter(|node| node.is_up());
        let cluster_of = |node: &NodeView| {
            let agreeing = self.nodes_where(|other| other.is_up() && other.membership == node.membership);
            (node.is_voter() && node.membership.is_quorum(agreeing)).then_some(agreeing)
        };
        let (forced, own) =
            running().filter(|node| node.ever_forced).find_map(|node| Some((node, cluster_of(node)?)))?;
        let strangers = running().filter(|node| !forced.membership.members().contains(node.id));
        let other = strangers.filter_map(cluster_of).find(|other| (*other & forced.membership.members()).is_empty())?;
        Some([other, own])
    }

    /// The rules that some node breaks.
    pub fn broken_rules(&self) -> BrokenRules {
        self.nodes.iter().flat_map(|node| node.broken.iter()).collect()
    }

    pub fn frozen(&self) -> NodeSet {
        self.nodes_where(|node| node.frozen.is_some())
    }

    pub fn is_cut(&self, from: NodeId, to: NodeId) -> bool {
        self.cuts[from.slot()].contains(to)
    }
}

/// A running node shows what it reads. One that is not running shows its disk, as a follower.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeView {
    pub id: NodeId,
    pub status: Status,
    /// The tick at which it last started or stopped.
    pub since: Tick,
    pub halt: Option<Halt>,
    pub ever_wiped: bool,
    pub has_backup: bool,
    /// Whether its membership has been forced at some time.
    pub ever_forced: bool,
    /// Whether its own configuration has listed it, since it last had an empty disk.
    pub was_member: bool,
    /// It has been wiped, and no restore agent has brought it back since.
    pub needs_recovery: bool,
    pub rejecting: Option<Rejecting>,
    pub broken: BrokenRules,
    pub role: Role,
    pub term: Term,
    pub vote: Option<NodeId>,
    pub leader: Option<NodeId>,
    pub commit: Index,
    /// How far the crate has been told that the log is on disk.
    pub synced: Index,
    /// The index that `membership` and `store` are as of.
    pub applied: Index,
    pub log: Log,
    pub saved: Saved,
    pub unsynced_writes: usize,
    /// Whether any of those replaces entries, which a crash would then bring back.
    pub has_unsynced_overwrite: bool,
    /// How many messages wait for those writes.
    pub withheld_messages: usize,
    pub disk_pace: Pace,
    pub apply_pace: Pace,
    pub frozen: Option<Frozen>,
    /// What it has been asked while frozen, oldest first.
    pub waiting_commands: Rc<Vec<NodeCommand>>,
    pub membership: Membership,
    pub store: Arc<KeyValues>,
    pub election_elapsed: Tick,
    pub election_timeout: Tick,
    pub is_timeout_pinned: bool,
    /// The votes that a candidate or pre-candidate has.
    pub votes: NodeSet,
    /// A leader's record of every member, itself included, in id order.
    pub progress: Vec<Progress>,
    pub transferee: Option<NodeId>,
    /// The index that a leader must apply before it takes a conf change.
    pub pending_change: Option<Index>,
    /// When it last received a message from each node, since it started.
    pub heard: PerNode<Option<Tick>>,
    pub last_ready: Option<ReadySummary>,
}

impl NodeView {
    pub fn is_up(&self) -> bool {
        self.status == Status::Up
    }

    pub fn condition(&self) -> Condition {
        match (self.status, self.role) {
            (Status::Up, Role::Leader) => Condition::Leader,
            (Status::Up, Role::Candidate) => Condition::Candidate,
            (Status::Up, Role::PreCandidate) => Condition::PreCandidate,
            (Status::Up, _) if self.membership.learners.contains(self.id) => Condition::Learner,
            (Status::Up, _) if self.membership.members().is_empty() => Condition::Blank,
            (Status::Up, _) if !self.was_member => Condition::Outside,
            (Status::Up, _) if !self.is_voter() => Condition::Removed,
            (Status::Up, _) => Condition::Follower,
            (Status::Down, _) if self.term == 0 && self.ever_wiped => Condition::Wiped,
            (Status::Down, _) => Condition::Down,
            (Status::Halted, _) => Condition::Halted,
        }
    }

    /// Whether it has work in hand that it cannot do yet.
    pub fn has_backlog(&self) -> bool {
        self.frozen.is_some() || self.unsynced_writes > 0 || (self.is_up() && self.applied < self.commit)
    }

    /// Whether `resume` has anything to end.
    pub fn can_resume(&self) -> bool {
        self.frozen == Some(Frozen::Paused) || self.disk_pace != Pace::INSTANT || self.apply_pace != Pace::INSTANT
    }

    /// Whether, asked now, it would put `change` in its log.
    pub fn would_take(&self, change: &ConfChange) -> bool {
        self.role == Role::Leader
            && self.frozen.is_none()
            && self.transferee.is_none()
            && IgnoredBecause::of(change, self.pending_change, &self.log, &self.membership).is_none()
    }

    pub fn breaks(&self, rule: BreakableRule) -> bool {
        self.broken.contains(rule)
    }

    /// Whether it would refuse `candidate` its vote on their logs alone.
    pub fn outranks(&self, candidate: &Self) -> bool {
        self.log.last().rank() > candidate.log.last().rank() && !self.breaks(BreakableRule::VoteByLog)
    }

    pub fn is_voter(&self) -> bool {
        self.membership.all_voters().contains(self.id)
    }

    pub fn progress_of(&self, node: NodeId) -> Option<&Progress> {
        self.progress.iter().find(|progress| progress.node == node)
    }

    /// The members that this leader knows to hold `index`.
    pub fn acks(&self, index: Index) -> NodeSet {
        self.progress.iter().filter(|progress| progress.matched >= index).map(|progress| progress.node).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub node: NodeId,
    pub state: ProgressState,
    pub matched: Index,
    pub next: Index,
    pub paused: bool,
}

/// The sizes of a `Ready`'s parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadySummary {
    pub tick: Tick,
    pub hard_state: bool,
    pub snapshot: bool,
    pub entries: usize,
    pub committed_entries: usize,
    pub messages: usize,
    pub read_states: usize,
}

/// A message in flight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InFlight {
    pub message: Message,
    pub held: bool,
    pub payload: Payload,
}

impl InFlight {
    /// Whether `deliver` takes it. A held message goes only when named by its id.
    pub fn is_deliverable_by(&self, filter: &MessageFilter) -> bool {
        filter.matches(&self.message) && (!self.held || matches!(filter, MessageFilter::Id(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Payload {
    None,
    Entries(Rc<[Rc<Entry>]>),
    Snapshot(Rc<Snapshot>),
    Proposal(Rc<Proposal>),
    Read(Rc<Read>),
}

impl Payload {
    pub fn carries(&self, entry: &Entry) -> bool {
        match self {
            Self::Snapshot(snapshot) => snapshot.covers(entry),
            other => other.entries().iter().any(|carried| carried.key == entry.key),
        }
    }

    pub fn entries(&self) -> &[Rc<Entry>] {
        match self {
            Self::Entries(entries) => entries,
            _ => &[],
        }
    }
}
