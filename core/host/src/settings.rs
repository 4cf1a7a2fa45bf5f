//! How a node behaves. The defaults are safe, and put a bound on everything that can grow.

#[derive(Clone)]
pub struct Settings {
    /// The crate's own settings, which include the node's id.
    pub raft: raft::Config,
    pub limits: Limits,
    pub snapshots: SnapshotSource,
    /// Whether your program syncs the whole [`Store`](crate::Store) after each entry that it applies.
    /// If not, a restart rebuilds the store from the log, and membership changes need an extra sync.
    pub store_is_synced: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub command_bytes: usize,
    /// The number of requests that can wait for an answer.
    pub waiting_requests: usize,
    /// The crate can drop a request silently, so a request times out after this many ticks.
    pub request_ticks: u64,
    pub entries_between_snapshots: u64,
    /// How many entries a compaction keeps, so that a follower that is a little behind needs no snapshot.
    pub entries_kept: u64,
}

/// Which snapshot a leader sends to a follower that needs compacted entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotSource {
    /// A new snapshot of the store.
    Fresh,
    /// The snapshot from the last compaction. It costs nothing to make. But a node that joined
    /// later is not in this snapshot's membership, and ignores it.
    Saved,
}

impl Settings {
    pub fn new(id: u64) -> Self {
        let raft = raft::Config {
            id,
            election_tick: 10,
            heartbeat_tick: 1,
            // With these two, a node that has been away cannot replace a healthy leader.
            pre_vote: true,
            check_quorum: true,
            max_size_per_msg: 1 << 20,
            // A leader that cannot commit refuses new entries once it holds this many bytes of them.
            max_uncommitted_size: 16 << 20,
            ..raft::Config::default()
        };
        let limits = Limits {
            command_bytes: 64 << 10,
            waiting_requests: 4096,
            request_ticks: 20,
            entries_between_snapshots: 10_000,
            entries_kept: 5_000,
        };
        Self { raft, limits, snapshots: SnapshotSource::Fresh, store_is_synced: false }
    }
}
