use super::{Index, NodeId, NodeSet, Term, Tick};
use std::ops::RangeInclusive;
use std::rc::Rc;
use strum::{Display, IntoStaticStr, VariantArray};

/// The `cluster` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub size: u8,
    pub seed: u64,
    /// The shortest election timeout.
    pub election_tick: Tick,
    /// None for the crate's own choice, which is one tick less than twice the shortest.
    pub longest_timeout: Option<Tick>,
    pub heartbeat_tick: Tick,
    pub pre_vote: bool,
    pub check_quorum: bool,
    pub batching: bool,
    pub snapshots: SnapshotSource,
    pub max_learners: u32,
    pub ready_loop: ReadyLoop,
    pub reads: ReadMode,
    pub max_inflight: u32,
    pub boot: Boot,
    pub names: Names,
    /// How long a tick is said to be. With 0, times are shown only in ticks.
    pub tick_ms: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: 3,
            seed: 1,
            election_tick: 10,
            longest_timeout: None,
            heartbeat_tick: 3,
            pre_vote: false,
            check_quorum: false,
            batching: true,
            snapshots: SnapshotSource::Fresh,
            max_learners: 1,
            ready_loop: ReadyLoop::Async,
            reads: ReadMode::Index,
            max_inflight: 256,
            boot: Boot::Snapshot,
            names: Names::Plain,
            tick_ms: 0,
        }
    }
}

impl Settings {
    pub fn timeouts(&self) -> RangeInclusive<Tick> {
        self.election_tick..=self.longest_timeout.unwrap_or(2 * self.election_tick - 1)
    }

    /// In so many ticks every election timer runs out, and so does a leader that has lost its quorum.
    pub fn long_wait(&self) -> Tick {
        (2 * self.election_tick).max(self.timeouts().end() + 1)
    }

    /// " (140 ms)", to follow a number of ticks. It is empty unless the length of a tick is set.
    pub fn in_millis(&self, ticks: Tick) -> String {
        if self.tick_ms == 0 { String::new() } else { format!(" ({} ms)", u64::from(ticks) * u64::from(self.tick_ms)) }
    }

    /// The first voters.
    pub fn founders(&self) -> NodeSet {
        (1..=self.size).map(NodeId).collect()
    }
}

/// What the founders' disks hold at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Boot {
    /// A snapshot at index 1 and term 1, as in TiKV.
    Snapshot,
    /// Nothing, as in the paper. Every node is told who the founders are.
    Empty,
}

/// Which words a run is shown in. The run itself is the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Names {
    #[default]
    Plain,
    Paper,
}

impl Names {
    pub fn node(self, id: NodeId) -> String {
        format!("{}{}", self.pick("n", "S"), id.0)
    }

    pub fn pick<T>(self, plain: T, paper: T) -> T {
        if self == Self::Paper { paper } else { plain }
    }
}

/// What a `log` line says of one node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatedLog {
    /// The term of each entry, from index 1.
    Terms(Vec<Term>),
    /// A verdict may choose any log. A run starts with an empty log.
    Any,
}

impl StatedLog {
    pub const EMPTY: Self = Self::Terms(Vec::new());

    pub fn terms(&self) -> &[Term] {
        if let Self::Terms(terms) = self { terms } else { &[] }
    }
}

/// All that a run starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beginning {
    pub settings: Settings,
    /// One for each founder, or none.
    pub logs: Rc<[StatedLog]>,
}

impl Beginning {
    pub fn with_settings(&self, settings: Settings) -> Self {
        let boot = if self.logs.is_empty() { settings.boot } else { Boot::Empty };
        Self { settings: Settings { boot, ..settings }, logs: self.logs.clone() }
    }

    pub fn stating(settings: Settings, logs: &[StatedLog]) -> Self {
        Self { settings, logs: logs.into() }.with_settings(settings)
    }
}

impl From<Settings> for Beginning {
    fn from(settings: Settings) -> Self {
        Self::stating(settings, &[])
    }
}

/// Which snapshot a leader sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum SnapshotSource {
    Fresh,
    Saved,
}

/// Whether a node goes on while it waits for its disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ReadyLoop {
    Async,
    Blocking,
}

/// How a leader knows that it may answer a read: by asking a quorum, or by its lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ReadMode {
    Index,
    Lease,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutopilotSettings {
    pub every: Tick,
    pub cleanup: bool,
    pub min_quorum: u32,
    pub contact: Tick,
    pub max_lag: Index,
    pub stable_for: Tick,
    pub fail_after: Tick,
}

impl Default for AutopilotSettings {
    fn default() -> Self {
        Self { every: 10, cleanup: true, min_quorum: 0, contact: 10, max_lag: 5, stable_for: 20, fail_after: 30 }
    }
}
