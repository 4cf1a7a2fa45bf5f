//! Counts how often runs reach each kind of event.

use crate::explain::{Fact, Measure, Rule};
use crate::history::{HarmCause, Past, Property};
use crate::model::{
    Breach, CampaignTrigger, ClientEvent, Content, Ending, EventKind, Frozen, Guard, Halt, HealthProblem, Ignored,
    IgnoredBecause, LinkChange, Loss, MemberRefusal, MessageKind, NoCampaign, NoEffect, NodeCommand, OperatorEvent,
    Promise, ProposalOutcome, Queue, ReadOutcome, Reception, Rejecting, Replacement, Round, RoundStep, Skip,
    SnapshotIgnored, StepDown, TransferOutcome, TryOutcome, VoteRefusal,
};
use crate::search::{PermanentStall, Proof, StallCause, StallKind};

/// Kinds that no run can reach. docs/testing.md gives the arguments.
const UNREACHABLE: [&str; 3] = ["Guard::CompactedHint", "Guard::PreVoteAtTermZero", "Property::LeaderAppendOnly"];

pub trait Kind {
    /// The places of its enum in `FAMILIES`, and of its variant in that.
    fn place(&self) -> (usize, usize);
}

/// Each `match` is exhaustive, so a new variant does not compile until it is listed.
macro_rules! families {
    ($($family:ident: $($variant:ident)+;)+) => {
        enum Family { $($family),+ }
        const FAMILIES: &[(&str, &[&str])] = &[$((stringify!($family), &[$(stringify!($variant)),+])),+];
        $(impl Kind for $family {
            fn place(&self) -> (usize, usize) {
                enum Variant { $($variant),+ }
                (Family::$family as usize, match self { $(Self::$variant { .. } => Variant::$variant as usize),+ })
            }
        })+
    };
}

families! {
    EventKind: Sent Duplicated Delivered Lost Held Released Links ConditionsSet RejectingSet Campaigned AlreadyLeads Elected
        SteppedDown Transfer Proposed Appended Stored Overwritten HeldBack Committed ConfApplied ConfFailed ClientTold
        ReadAsked ReadAnswered Crashed Restarted Started Wiped Halted Compacted Restored CrateLog Operator
        Unreachable CampaignIgnored TimeoutSet Applied ReadWaits PaceSet WriteWaits Withheld Synced NothingWaits WritesLost
        Paused Resumed CommandWaits CommandLost StoreRestored Client RuleBroken RuleMended Breached;
    Breach: VoteCleared VotedForWorseLog AcceptedMismatch CommittedByCount SameTimeout SentUnsynced VoteLost
        SnapshotUnreported SkippedLeaveJoint ReadEarly StaysLeader AnsweredEarly AnsweredByIndex;
    ClientEvent: Configured Isolated Tried AnswerLost Ended HadNoEffect;
    TryOutcome: Arrived Lost NotRunning;
    Ending: Ok Refused Failed Unknown;
    NoEffect: Refused Repeat Superseded;
    Promise: Acknowledgement Vote VoteRequests Leadership Reply;
    Frozen: Paused OnDisk OnSnapshot;
    NodeCommand: Campaign Propose Read Transfer Compact Finish ReportUnreachable ReportSnapshot;
    NoCampaign: UnappliedChange NotAVoter;
    Halt: CommitOutOfRange UnsyncedLeader CountOutOfRange RemovedLeader EndlessLoop;
    Queue: Disk Apply;
    MessageKind: Append AppendReply Heartbeat HeartbeatReply Vote VoteReply PreVote PreVoteReply Snapshot Propose
        TimeoutNow TransferLeader ReadIndex ReadIndexReply;
    Reception: Handled StaleTerm UnknownSender Guarded Accepted Mismatch Forced Acknowledged BackedUp RejectionIgnored
        VoteGranted VoteRefused VoteCounted SnapshotRestored SnapshotIgnored Ignored WronglyAgreed;
    Ignored: NoVote NotFollowing NotLeading CountOver NothingNew BelowCommit;
    Guard: FalseMatch CompactedHint ForwardedTransfer PreVoteAtTermZero;
    Rejecting: Discarding Storing;
    VoteRefusal: LogBehind AlreadyVoted FollowsLeader Lease;
    SnapshotIgnored: NotListed AlreadyHeld;
    Loss: Dropped LinkCut NotRunning Random Purged;
    LinkChange: Partitioned Isolated Cut Healed;
    CampaignTrigger: Timeout Command Transfer PreVoteWon;
    StepDown: HigherTerm HeardLeader LostElection QuorumInactive NoLongerVoter Overstayed LearnedOfChange;
    TransferOutcome: Started Repeated Forwarded NoLeader ToItself Cancels NotAVoter Abandoned;
    ProposalOutcome: Appended Forwarded NoLeader Transferring Removed;
    ReadOutcome: Local Confirming Alone OtherIsAlone Leased Forwarded NoLeader TermNotCommitted;
    Content: Empty Proposed Ignored AutoLeave;
    IgnoredBecause: Pending AlreadyJoint NotJoint;
    Replacement: Entry ConflictAt Snapshot;
    OperatorEvent: Queued Proposing Done Refused RecoveryBegan RecoveryRefused Recovered AutopilotSet Wanted Forgotten Round;
    MemberRefusal: Unhealthy TooManyLearners NotInSync AlreadyMember NotAMember NotALearner LastVoter;
    Round: NoLeader LeaderFrozen Busy Held;
    RoundStep: Promote Demote Transfer Prune;
    Skip: Unhealthy NotStable NotWanted BeingPruned AfterPromotions AwaitingPromotion AfterDemotions IsLeader
        UnknownLeader NotAVoter CleanupOff BudgetSpent MinQuorum;
    HealthProblem: NeverHeard Silent LastTerm Lagging;
    Property: ElectionSafety LeaderAppendOnly LogMatching LeaderCompleteness StateMachineSafety;
    PermanentStall: AllBlank NobodyElectable SnapshotOmits SilentlyAhead Halted;
    HarmCause: LocalRead LeaseRead Retry CopiedProposal LostDisk CopiedRead BrokenRule;
    Proof: Committed Kept Gone Displaced Outranked;
    StallKind: NoLeader NoCommit NoAnswer CallWaits;
    StallCause: NotStarted Down Halted Paused LinkCut CannotHear CannotAnswer LinkLosesAll DiskStopped LogAhead
        LaterTerm Rejecting Forgot SnapshotHeld SnapshotUnreported SnapshotOmits;
    Fact: Named NamedVoters Among Outside Counted Needed Configured Measured Led Committed Uncommitted MayCommit Obstructed
        Value UpToDate;
    Measure: Term Vote LastIndex LastTerm TermAt Commit Applied Snapshot Match;
    Rule: Terms Election UpToDate PreVote CheckQuorum Heartbeat Proposal Replication LogMatching Retry NoVeto
        ForcedReject Commit OwnTerm Overwrite Client Session StoreRefuses Linearizability ReadIndex Disk SyncFirst
        LeaderDisk ApplyQueue BlockingLoop Pause Lease Timeouts Unreachable UnappliedChange UnsyncedLeader LostDisk
        Network Snapshot SnapshotMembership Learner ConfOnApply OneChange Joint RemovedLeader Transfer Guards
        BrokenRule KnownFault ServerRules Recovery Autopilot;
}

pub struct Tally {
    /// Those played, leaving out any that were refused.
    pub actions: u64,
    pub events: u64,
    /// The facts in explanations that were checked, and those whose moment no two views pin down.
    pub facts: u64,
    pub unchecked_facts: u64,
    counts: Vec<Vec<u64>>,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            actions: 0,
            events: 0,
            facts: 0,
            unchecked_facts: 0,
            counts: FAMILIES.iter().map(|(_, variants)| vec![0; variants.len()]).collect(),
        }
    }
}

impl Tally {
    /// Each kind, as `Loss::Dropped`, with its count.
    pub fn kinds(&self) -> impl Iterator<Item = (String, u64)> {
        FAMILIES.iter().zip(&self.counts).flat_map(|((family, variants), counts)| {
            variants.iter().zip(counts).map(move |(variant, count)| (format!("{family}::{variant}"), *count))
        })
    }

    /// The kinds that were not reached though they can be, or the other way round.
    pub fn surprises(&self) -> Vec<String> {
        let surprising = self.kinds().filter(|(kind, count)| (*count == 0) != UNREACHABLE.contains(&kind.as_str()));
        surprising.map(|(kind, count)| format!("{kind} was reached {count} times")).collect()
    }

    pub(super) fn add_run(&mut self, past: Past, actions: usize) {
        self.actions += actions as u64;
        self.events += past.event_count() as u64;
        past.events().for_each(|event| self.add_event(&event.kind));
        past.violations().iter().for_each(|violation| self.count(&violation.property));
    }

    pub(super) fn add_statement(&mut self, fact: &Fact, is_checked: bool) {
        *(if is_checked { &mut self.facts } else { &mut self.unchecked_facts }) += 1;
        self.count(fact);
        match fact {
            Fact::Measured(measure, _) => self.count(measure),
            Fact::Obstructed(_, cause, _) => self.count(cause),
            _ => {}
        }
    }

    pub(super) fn count(&mut self, kind: &impl Kind) {
        let (family, variant) = kind.place();
        self.counts[family][variant] += 1;
    }

    fn add_event(&mut self, kind: &EventKind) {
        self.count(kind);
        match kind {
            EventKind::Sent(message) => self.count(&message.kind),
            EventKind::Delivered(_, reception) => self.add_reception(reception),
            EventKind::Lost(_, why) => self.count(why),
            EventKind::Links(change) => self.count(change),
            EventKind::Campaigned { trigger, .. } => self.count(trigger),
            EventKind::SteppedDown { why, .. } => self.count(why),
            EventKind::Transfer { outcome, .. } => self.count(outcome),
            EventKind::Proposed { outcome, .. } => self.count(outcome),
            EventKind::ReadAsked { outcome, .. } => self.count(outcome),
            EventKind::Overwritten { by, .. } => self.count(by),
            EventKind::Appended { entry, .. } => {
                self.count(&entry.content);
                if let Content::Ignored(_, why) = &entry.content {
                    self.count(why);
                }
            }
            EventKind::WriteWaits { promise: Some(promise), .. } => self.count(promise),
            EventKind::Committed { waits: Some(queue), .. } => self.count(queue),
            EventKind::CampaignIgnored { why, .. } => self.count(why),
            EventKind::Breached(_, breach) => self.count(breach),
            EventKind::Halted(_, halt) => self.count(halt),
            EventKind::CommandWaits { command, why, .. } => {
                self.count(command);
                self.count(why);
            }
            EventKind::Client(event) => self.add_client(event),
            EventKind::Operator(event) => self.add_operator(event),
            _ => {}
        }
    }

    fn add_reception(&mut self, reception: &Reception) {
        self.count(reception);
        match reception {
            Reception::Guarded(guard) => self.count(guard),
            Reception::Forced(how) => self.count(how),
            Reception::VoteRefused(why) => self.count(why),
            Reception::SnapshotIgnored(why) => self.count(why),
            Reception::Ignored(why) => self.count(why),
            _ => {}
        }
    }

    fn add_client(&mut self, event: &ClientEvent) {
        self.count(event);
        match event {
            ClientEvent::Tried { outcome, .. } => self.count(outcome),
            ClientEvent::Ended { ending, .. } => self.count(ending),
            ClientEvent::HadNoEffect { why, .. } => self.count(why),
            _ => {}
        }
    }

    fn add_operator(&mut self, event: &OperatorEvent) {
        self.count(event);
        match event {
            OperatorEvent::Refused(_, why) | OperatorEvent::RecoveryRefused { why, .. } => self.count(why),
            OperatorEvent::Round(round) => {
                self.count(&**round);
                let Round::Held { servers, decisions, .. } = &**round else { return };
                servers
                    .iter()
                    .filter_map(|server| server.health.err())
                    .for_each(|health_problem| self.count(&health_problem));
                for decision in decisions {
                    match &decision.skipped {
                        Some(skip) => self.count(skip),
                        None => self.count(&decision.step),
                    }
                }
            }
            _ => {}
        }
    }
}
