use crate::model::{BreakableRule, Kinds};

/// The general rule behind an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Kinds)]
pub enum Rule {
    Terms,
    Election,
    UpToDate,
    PreVote,
    CheckQuorum,
    Heartbeat,
    Proposal,
    Replication,
    LogMatching,
    Retry,
    NoVeto,
    ForcedReject,
    Commit,
    OwnTerm,
    Overwrite,
    Client,
    Session,
    StoreRefuses,
    Linearizability,
    ReadIndex,
    Disk,
    SyncFirst,
    LeaderDisk,
    ApplyQueue,
    BlockingLoop,
    Pause,
    Lease,
    Timeouts,
    Unreachable,
    UnappliedChange,
    UnsyncedLeader,
    LostDisk,
    Network,
    Snapshot,
    SnapshotMembership,
    Learner,
    ConfOnApply,
    OneChange,
    Joint,
    RemovedLeader,
    Transfer,
    Guards,
    BrokenRule,
    KnownFault,
    ServerRules,
    Recovery,
    Autopilot,
}

impl Rule {
    /// The rule that says why a rule which can be broken exists.
    pub fn behind(rule: BreakableRule) -> Self {
        match rule {
            BreakableRule::VoteOnce => Self::Election,
            BreakableRule::VoteByLog => Self::UpToDate,
            BreakableRule::MatchPreviousEntry => Self::LogMatching,
            BreakableRule::CommitOwnTerm => Self::OwnTerm,
            BreakableRule::RandomTimeouts => Self::Timeouts,
            BreakableRule::SyncBeforeSend => Self::SyncFirst,
            BreakableRule::SaveVote => Self::Disk,
            BreakableRule::ReportSnapshots => Self::Snapshot,
            BreakableRule::ApplyEmptyEntries => Self::Joint,
            BreakableRule::ApplyBeforeRead => Self::ReadIndex,
            BreakableRule::StepDownWhenRemoved => Self::RemovedLeader,
            BreakableRule::AnswerAfterApply => Self::Proposal,
            BreakableRule::AnswerById => Self::Client,
        }
    }
}
