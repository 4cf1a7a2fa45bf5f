use crate::model::{ClientEvent, Content, EventKind, MessageKind, OperatorEvent, Reception, Role};
use strum::{Display, IntoStaticStr, VariantArray};

/// A kind of event that a history keeps count of, for `expect count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Tag {
    Campaigns,
    Elections,
    StepDowns,
    VotesGranted,
    VotesRefused,
    AppendsSent,
    MessagesLost,
    StaleMessages,
    Mismatches,
    ForcedRejections,
    HeldBack,
    Overwrites,
    DroppedProposals,
    IgnoredChanges,
    SnapshotsSent,
    SnapshotsRestored,
    SnapshotsIgnored,
    Halts,
    Wipes,
    BackupsRestored,
    Forces,
    MemberRefusals,
    Recoveries,
    AutopilotRounds,
    DelayedWrites,
    Syncs,
    LateApplies,
    LostWrites,
    DelayedCommands,
    IgnoredCampaigns,
    UnreachableReports,
    Retries,
    LostAnswers,
    IndexReads,
    #[strum(to_string = "lapses")]
    Breaches,
}

impl Tag {
    pub fn of(kind: &EventKind) -> Option<Self> {
        Some(match kind {
            EventKind::Campaigned { .. } => Self::Campaigns,
            EventKind::Elected { .. } => Self::Elections,
            EventKind::SteppedDown { was: Role::Leader, .. } => Self::StepDowns,
            EventKind::Delivered(_, Reception::VoteGranted { .. }) => Self::VotesGranted,
            EventKind::Delivered(_, Reception::VoteRefused(_)) => Self::VotesRefused,
            EventKind::Sent(message) if message.entry_count > 0 => Self::AppendsSent,
            EventKind::Lost(..) => Self::MessagesLost,
            EventKind::Delivered(_, Reception::StaleTerm { .. }) => Self::StaleMessages,
            EventKind::Delivered(_, Reception::Mismatch { .. }) => Self::Mismatches,
            EventKind::Delivered(_, Reception::Forced(_)) => Self::ForcedRejections,
            EventKind::ReadAnswered { read, by_lease: false, .. } if !read.local => Self::IndexReads,
            EventKind::HeldBack { .. } => Self::HeldBack,
            EventKind::Overwritten { .. } => Self::Overwrites,
            EventKind::Proposed { outcome, .. } if outcome.is_dropped() => Self::DroppedProposals,
            EventKind::Appended { entry, .. } if matches!(entry.content, Content::Ignored(..)) => Self::IgnoredChanges,
            EventKind::Sent(message) if message.kind == MessageKind::Snapshot => Self::SnapshotsSent,
            EventKind::Restored { .. } => Self::SnapshotsRestored,
            EventKind::Delivered(_, Reception::SnapshotIgnored(_)) => Self::SnapshotsIgnored,
            EventKind::Halted(..) => Self::Halts,
            EventKind::Wiped(_) => Self::Wipes,
            EventKind::BackupRestored { .. } => Self::BackupsRestored,
            EventKind::Forced { .. } => Self::Forces,
            EventKind::Operator(OperatorEvent::Refused(..) | OperatorEvent::RecoveryRefused { .. }) => {
                Self::MemberRefusals
            }
            EventKind::Operator(OperatorEvent::Recovered { .. }) => Self::Recoveries,
            EventKind::Operator(OperatorEvent::Round(_)) => Self::AutopilotRounds,
            EventKind::WriteWaits { .. } => Self::DelayedWrites,
            EventKind::Synced { .. } => Self::Syncs,
            EventKind::Applied { .. } => Self::LateApplies,
            EventKind::WritesLost { .. } => Self::LostWrites,
            EventKind::CommandWaits { .. } => Self::DelayedCommands,
            EventKind::CampaignIgnored { .. } => Self::IgnoredCampaigns,
            EventKind::Unreachable { .. } => Self::UnreachableReports,
            EventKind::Client(ClientEvent::Tried { attempt: 2.., .. }) => Self::Retries,
            EventKind::Client(ClientEvent::AnswerLost { .. }) => Self::LostAnswers,
            EventKind::Delivered(message, Reception::WronglyAgreed) if message.kind != MessageKind::Append => {
                Self::VotesGranted
            }
            EventKind::Breached(..) => Self::Breaches,
            _ => return None,
        })
    }
}
