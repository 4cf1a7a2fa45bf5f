//! Ranks events, so that one sentence can speak for a whole step.

use super::messages::never_resent;
use crate::history::Past;
use crate::model::{
    Breach, Cause, ClientEvent, Content, Event, EventKind, Ignored, LinkChange, Loss, Message, MessageKind,
    OperatorEvent, ProposalOutcome, Reception, Role, Round, SnapshotIgnored, TryOutcome,
};
use strum::{Display, IntoStaticStr, VariantArray};

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    Silent,
    RoutineSend,
    RoutineArrival,
    IdleRound,
    RoutineLoss,
    RoutineReply,
    EmptyCommitLearned,
    MinorLoss,
    StaleMessage,
    ClientAnswer,
    Probe,
    AcknowledgementShortOfQuorum,
    MessageWithheld,
    CommitLearned,
    CallDone,
    ChangeAppliedByFollower,
    RoundThatSkips,
    VoteCounted,
    RejectionHeard,
    EntriesLost,
    StaleEntries,
    HandOver,
    EntriesSent,
    LateApply,
    EntryStored,
    SnapshotNotNeeded,
    VoteGranted,
    Rejection,
    Sync,
    WriteWaits,
    SnapshotOrRequestLost,
    SnapshotSent,
    MessageTamperedWith,
    EntriesDroppedOrAgentAtWork,
    VoteRefused,
    CampaignEnded,
    MessageGuarded,
    ReadAsked,
    ReadWaits,
    Campaign,
    CampaignOnFixedTimeout,
    EntryAppended,
    LoopBlocked,
    RequestDiverted,
    CallProposed,
    Commit,
    ChangeAppliedByAuthor,
    ClientNews,
    SnapshotOmitsNode,
    ReadAnswered,
    SnapshotRestored,
    Command,
    CommitHeldBack,
    LeaderStepsDown,
    OperatorNews,
    RoundThatActs,
    Election,
    ChangeIgnored,
    ChangeRefused,
    WritesLost,
    Overwrite,
    Breach,
    Halt,
}

impl Importance {
    /// Events below this are routine, and never push a sentence off the screen.
    pub const NOTABLE: Self = Self::MinorLoss;
    /// From here up, a story tells the most important consequence of each message or timer.
    pub const WORTH_TELLING: Self = Self::AcknowledgementShortOfQuorum;
    /// From here up, it tells them all.
    pub const ALWAYS_TOLD: Self = Self::ChangeAppliedByAuthor;
}

pub fn importance(past: Past, event: &Event) -> Importance {
    match &event.kind {
        EventKind::Halted(..) => Importance::Halt,
        EventKind::Breached(_, Breach::SameTimeout(_)) => Importance::CampaignOnFixedTimeout,
        EventKind::Breached(..) => Importance::Breach,
        EventKind::Overwritten { .. } => Importance::Overwrite,
        EventKind::ConfFailed { .. } => Importance::ChangeRefused,
        EventKind::Appended { entry, .. } if matches!(entry.content, Content::Ignored(..)) => Importance::ChangeIgnored,
        EventKind::Elected { .. } => Importance::Election,
        EventKind::Operator(operator) => operator_importance(operator),
        EventKind::SteppedDown { was: Role::Leader, .. } => Importance::LeaderStepsDown,
        EventKind::HeldBack { .. } => Importance::CommitHeldBack,
        EventKind::Crashed { .. } | EventKind::Wiped(_) | EventKind::Restarted { .. } | EventKind::Started(_)
            if event.cause == Cause::Command =>
        {
            Importance::Command
        }
        EventKind::Links(_)
        | EventKind::ConditionsSet(..)
        | EventKind::PaceSet(..)
        | EventKind::Paused(_)
        | EventKind::Resumed(_)
        | EventKind::TimeoutSet { .. }
        | EventKind::Unreachable { .. }
        | EventKind::NothingWaits { .. }
        | EventKind::RejectingSet(..)
        | EventKind::RuleBroken(..)
        | EventKind::RuleMended(..)
        | EventKind::Compacted { .. }
        | EventKind::AlreadyLeads { .. } => Importance::Command,
        EventKind::Restored { .. } | EventKind::StoreRestored { .. } => Importance::SnapshotRestored,
        EventKind::ReadAnswered { .. } => Importance::ReadAnswered,
        EventKind::Committed { quorum: Some(_), .. } => Importance::Commit,
        EventKind::ConfApplied { entry, node, .. } => {
            if entry.author == *node {
                Importance::ChangeAppliedByAuthor
            } else {
                Importance::ChangeAppliedByFollower
            }
        }
        EventKind::Proposed { outcome: ProposalOutcome::Appended, .. } => Importance::Silent,
        EventKind::Proposed { .. }
        | EventKind::Transfer { .. }
        | EventKind::CommandWaits { .. }
        | EventKind::CommandLost { .. } => Importance::RequestDiverted,
        EventKind::Appended { .. } => Importance::EntryAppended,
        EventKind::Campaigned { .. } | EventKind::CampaignIgnored { .. } => Importance::Campaign,
        EventKind::ReadAsked { .. } => Importance::ReadAsked,
        EventKind::SteppedDown { .. } => Importance::CampaignEnded,
        EventKind::Crashed { .. } | EventKind::Wiped(_) | EventKind::Restarted { .. } | EventKind::Started(_) => {
            Importance::EntriesDroppedOrAgentAtWork
        }
        EventKind::Duplicated { .. } | EventKind::Held(_) | EventKind::Released(_) => Importance::MessageTamperedWith,
        EventKind::Lost(message, why) => loss_importance(message, *why),
        EventKind::Delivered(message, reception) => reception_importance(message, *reception),
        EventKind::Sent(message) => match message.kind {
            MessageKind::Snapshot => Importance::SnapshotSent,
            MessageKind::Append if message.entry_count > 0 => Importance::EntriesSent,
            MessageKind::Append
                if past.cause_of(event).is_some_and(|cause| cause.kind == MessageKind::HeartbeatReply) =>
            {
                Importance::Probe
            }
            MessageKind::TimeoutNow => Importance::HandOver,
            _ => Importance::RoutineSend,
        },
        EventKind::Stored { .. } => Importance::EntryStored,
        EventKind::Committed { first, last, .. } if *first == last.index && last.content == Content::Empty => {
            Importance::EmptyCommitLearned
        }
        EventKind::Committed { .. } => Importance::CommitLearned,
        EventKind::ClientTold { .. } => Importance::ClientAnswer,
        EventKind::WritesLost { .. } => Importance::WritesLost,
        EventKind::WriteWaits { freezes: true, .. } => Importance::LoopBlocked,
        EventKind::WriteWaits { .. } => Importance::WriteWaits,
        EventKind::Synced { .. } => Importance::Sync,
        EventKind::Applied { .. } => Importance::LateApply,
        EventKind::ReadWaits { .. } => Importance::ReadWaits,
        EventKind::Withheld { kind, .. } if kind.is_heartbeat_traffic() => Importance::RoutineSend,
        EventKind::Withheld { .. } => Importance::MessageWithheld,
        EventKind::Client(event) => client_importance(event),
        EventKind::CrateLog { .. } => Importance::Silent,
    }
}

fn client_importance(event: &ClientEvent) -> Importance {
    match event {
        ClientEvent::Configured(..) | ClientEvent::Isolated(_) => Importance::Command,
        ClientEvent::Tried { attempt: 1, outcome: TryOutcome::Arrived, .. } => Importance::CallDone,
        ClientEvent::HadNoEffect { node, entry, .. } if *node != entry.author => Importance::CallDone,
        ClientEvent::Tried { .. }
        | ClientEvent::HadNoEffect { .. }
        | ClientEvent::AnswerLost { .. }
        | ClientEvent::Ended { .. } => Importance::ClientNews,
    }
}

fn operator_importance(event: &OperatorEvent) -> Importance {
    match event {
        OperatorEvent::Round(round) => match &**round {
            Round::Held { decisions, .. } if decisions.iter().any(|decision| decision.skipped.is_none()) => {
                Importance::RoundThatActs
            }
            Round::Held { decisions, .. } if !decisions.is_empty() => Importance::RoundThatSkips,
            _ => Importance::IdleRound,
        },
        OperatorEvent::Done(_) => Importance::CallDone,
        OperatorEvent::Proposing { .. } => Importance::CallProposed,
        _ => Importance::OperatorNews,
    }
}

fn loss_importance(message: &Message, why: Loss) -> Importance {
    match (why, message.kind) {
        (Loss::Dropped, _) if message.entry_count > 0 => Importance::EntriesDroppedOrAgentAtWork,
        (Loss::Dropped, _) => Importance::MessageTamperedWith,
        (_, kind) if kind == MessageKind::Snapshot || never_resent(kind).is_some() => Importance::SnapshotOrRequestLost,
        _ if message.entry_count > 0 => Importance::EntriesLost,
        (_, MessageKind::Heartbeat | MessageKind::HeartbeatReply | MessageKind::Append) => Importance::RoutineLoss,
        _ => Importance::MinorLoss,
    }
}

fn reception_importance(message: &Message, reception: Reception) -> Importance {
    match reception {
        Reception::SnapshotIgnored(SnapshotIgnored::NotListed) => Importance::SnapshotOmitsNode,
        Reception::Guarded(_) => Importance::MessageGuarded,
        Reception::VoteRefused(_) => Importance::VoteRefused,
        Reception::Forced(_) | Reception::Mismatch { .. } => Importance::Rejection,
        Reception::VoteGranted => Importance::VoteGranted,
        Reception::SnapshotIgnored(_) => Importance::SnapshotNotNeeded,
        Reception::RejectionIgnored | Reception::BackedUp { .. } => Importance::RejectionHeard,
        Reception::VoteCounted { .. } => Importance::VoteCounted,
        Reception::StaleTerm { .. } if message.entry_count > 0 => Importance::StaleEntries,
        Reception::StaleTerm { .. } if !message.kind.is_heartbeat_traffic() => Importance::StaleMessage,
        Reception::Ignored(_) if never_resent(message.kind).is_some() => Importance::RequestDiverted,
        Reception::Ignored(Ignored::BelowCommit { .. }) => Importance::StaleEntries,
        Reception::Ignored(Ignored::NoVote { .. } | Ignored::NotFollowing(_) | Ignored::NotLeading) => {
            Importance::RoutineReply
        }
        Reception::Ignored(Ignored::CountOver(_) | Ignored::NothingNew { .. }) => Importance::RoutineArrival,
        Reception::Acknowledged { acks, membership, .. } if !membership.is_quorum(acks) => {
            Importance::AcknowledgementShortOfQuorum
        }
        Reception::Acknowledged { .. } | Reception::StaleTerm { .. } | Reception::UnknownSender => {
            Importance::RoutineReply
        }
        Reception::Handled | Reception::Accepted | Reception::WronglyAgreed | Reception::SnapshotRestored => {
            Importance::RoutineArrival
        }
    }
}

/// The events that the timeline marks and that the reader can jump to, from the least weighty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    Write,
    Fault,
    Commit,
    Election,
    Overwrite,
}

pub fn mark(kind: &EventKind) -> Option<Mark> {
    match kind {
        EventKind::Appended { entry, .. } if entry.write().is_some() => Some(Mark::Write),
        EventKind::Elected { .. } => Some(Mark::Election),
        EventKind::Committed { quorum: Some(_), .. } => Some(Mark::Commit),
        EventKind::Overwritten { .. } => Some(Mark::Overwrite),
        EventKind::Crashed { .. } | EventKind::Wiped(_) | EventKind::Halted(..) => Some(Mark::Fault),
        EventKind::Breached(_, breach) if !matches!(breach, Breach::SameTimeout(_)) => Some(Mark::Fault),
        EventKind::Links(change) => match change {
            LinkChange::Partitioned(_) | LinkChange::Isolated(_) | LinkChange::Cut { .. } => Some(Mark::Fault),
            LinkChange::Healed => None,
        },
        _ => None,
    }
}
