//! The cluster at one moment, as plain data that is cheap to make.

use super::*;
use std::rc::Rc;

keywords! {
    Status { Up = "up", Down = "down", Halted = "halted" }
}

keywords! {
    Role { Follower = "follower", PreCandidate = "pre-candidate", Candidate = "candidate", Leader = "leader" }
}

keywords! {
    /// How a leader is sending to one follower.
    Flow { Probe = "probe", Replicate = "replicate", Snapshot = "snapshot" }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub tick: Tick,
    pub settings: Settings,
    /// In id order.
    pub nodes: Vec<NodeView>,
    /// Oldest first.
    pub messages: Vec<Flight>,
    /// For each sender, the nodes that it cannot reach.
    pub cuts: PerNode<NodeSet>,
    pub weather: Weather,
}

impl View {
    pub fn node(&self, id: NodeId) -> Option<&NodeView> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn nodes_where(&self, test: impl Fn(&NodeView) -> bool) -> NodeSet {
        self.nodes.iter().filter(|node| test(node)).map(|node| node.id).collect()
    }

    /// The leader with the highest term. Deposed ones may not know it yet.
    pub fn leader(&self) -> Option<&NodeView> {
        self.nodes.iter().filter(|node| node.role == Role::Leader).max_by_key(|node| node.term)
    }

    pub fn holders(&self, entry: &Entry) -> NodeSet {
        self.nodes_where(|node| node.log.holds(entry))
    }

    pub fn is_cut(&self, from: NodeId, to: NodeId) -> bool {
        self.cuts[from.slot()].contains(to)
    }
}

/// A node that is not running shows its disk, as a follower.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeView {
    pub id: NodeId,
    pub status: Status,
    /// The tick at which it last started or stopped.
    pub since: Tick,
    pub halt: Option<Halt>,
    pub ever_wiped: bool,
    /// It has been wiped, and no restore agent has brought it back since.
    pub needs_recovery: bool,
    pub rejecting: Option<Rejecting>,
    pub role: Role,
    pub term: Term,
    pub vote: Option<NodeId>,
    pub leader: Option<NodeId>,
    /// Also the applied index: a node applies entries as soon as it commits them.
    pub commit: Index,
    pub log: Log,
    pub config: Config,
    pub store: Rc<Store>,
    pub election_elapsed: Tick,
    pub election_timeout: Tick,
    /// The votes that a candidate or pre-candidate has.
    pub votes: NodeSet,
    /// A leader's record of every member, itself included, in id order.
    pub progress: Vec<Progress>,
    pub transferee: Option<NodeId>,
    /// Whether a leader would ignore any conf change now.
    pub change_pending: bool,
    /// When it last received a message from each node, since it started.
    pub heard: PerNode<Option<Tick>>,
    pub last_ready: Option<ReadySummary>,
}

impl NodeView {
    pub fn is_up(&self) -> bool {
        self.status == Status::Up
    }

    pub fn is_voter(&self) -> bool {
        self.config.all_voters().contains(self.id)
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
    pub flow: Flow,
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
pub struct Flight {
    pub message: Message,
    pub held: bool,
    pub cargo: Cargo,
}

impl Flight {
    /// Whether `deliver` takes it. A held message goes only when named by its id.
    pub fn is_deliverable_by(&self, which: &Which) -> bool {
        which.matches(&self.message) && (!self.held || matches!(which, Which::Id(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cargo {
    None,
    Entries(Rc<[Rc<Entry>]>),
    Snapshot(Rc<Snapshot>),
    Proposal(Rc<Proposal>),
    Read(Rc<Read>),
}

impl Cargo {
    pub fn entries(&self) -> &[Rc<Entry>] {
        match self {
            Self::Entries(entries) => entries,
            _ => &[],
        }
    }
}
