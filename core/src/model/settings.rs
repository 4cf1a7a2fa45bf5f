use super::{Index, Tick, keywords};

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
        }
    }
}

keywords! {
    /// Which snapshot a leader sends.
    SnapshotSource { Fresh = "fresh", Saved = "saved" }
}

/// What `run` does to messages. `deliver` and `settle` ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weather {
    pub loss_percent: u32,
    pub min_delay: Tick,
    pub max_delay: Tick,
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
