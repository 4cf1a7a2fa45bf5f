use super::{Index, Tick};
use strum::{Display, IntoStaticStr, VariantArray};

/// The `cluster` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub size: u8,
    pub seed: u64,
    pub election_tick: Tick,
    pub heartbeat_tick: Tick,
    pub pre_vote: bool,
    pub check_quorum: bool,
    pub batching: bool,
    pub snapshots: SnapshotSource,
    pub max_learners: u32,
    pub ready_loop: ReadyLoop,
    pub reads: ReadMode,
    pub max_inflight: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: 3,
            seed: 1,
            election_tick: 10,
            heartbeat_tick: 3,
            pre_vote: false,
            check_quorum: false,
            batching: true,
            snapshots: SnapshotSource::Fresh,
            max_learners: 1,
            ready_loop: ReadyLoop::Async,
            reads: ReadMode::Index,
            max_inflight: 256,
        }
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
