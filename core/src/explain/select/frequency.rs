//! Which lines the short story tells, and how often.

use super::importance::Importance;
use crate::explain::explanation::{
    Explanation, Replication, Requesting, Setup, SnapshotCause, Tampering, Traffic, Voting,
};
use crate::history::Past;
use crate::model::{
    ClientEvent, Ending, EventKind, Loss, MessageKind, NodeId, OperatorEvent, ProposalOutcome, ReadOutcome, StepDown,
    VoteRefusal,
};

/// How often a kind gets a line of its own. The rest is folded into the line before it.
pub enum Frequency {
    Never,
    OnceInStory,
    /// Once for each write or change.
    OnceInChapter,
    /// Once in a chapter for this candidate.
    OnceForNode(NodeId),
    Always,
}

use Frequency::{Always, Never, OnceInChapter, OnceInStory};

/// `past` ends with the chapter.
pub fn frequency(past: Past, explanation: &Explanation) -> Frequency {
    let is_about_a_request = explanation.entry().is_some_and(|entry| entry.proposal().is_some());
    match explanation {
        Explanation::Voting(kind) => match *kind {
            Voting::Refuses { candidate, term, .. } if past.election(candidate, term).is_some() => Never,
            Voting::Refuses { why: VoteRefusal::AlreadyVoted(_), .. }
            | Voting::StepsDown { was_leader: true, why: StepDown::HigherTerm(_), .. } => OnceInStory,
            Voting::Refuses { candidate, why: VoteRefusal::LogBehind { .. }, .. } => Frequency::OnceForNode(candidate),
            Voting::DoesNotCampaign { .. } => OnceInChapter,
            _ => by_importance(explanation),
        },
        // A change is told when it is applied.
        Explanation::Replication(Replication::Commits { news, applies, .. }) => {
            let is_news =
                news.named.iter().any(|entry| entry.conf_change().is_none() || !applies || !is_ordinary(explanation));
            if is_news { Always } else { Never }
        }
        Explanation::Traffic(kind) => match kind {
            // The crash or the partition has been told already.
            Traffic::Lost { why: Loss::LinkCut | Loss::NotRunning, message, .. } if !message.kind.is_sent_once() => {
                Never
            }
            Traffic::Tampered { how: Tampering::Drop, messages, entries, .. }
                if !is_about_a_request
                    && entries.count() > 0
                    && messages.iter().all(|it| it.kind == MessageKind::Append) =>
            {
                OnceInStory
            }
            Traffic::Retries { is_again: true, .. } if is_about_a_request => OnceInStory,
            Traffic::Retries { .. } | Traffic::LogTooShort { last: 0, .. } => Never,
            Traffic::GoesBack { .. }
            | Traffic::LogTooShort { .. }
            | Traffic::LogDiffers { .. }
            | Traffic::SendsSnapshot { why: SnapshotCause::LogStartsLater, .. } => OnceInStory,
            Traffic::SnapshotOmitsNode { .. } => OnceInChapter,
            _ => by_importance(explanation),
        },
        Explanation::Requesting(
            Requesting::Proposed { outcome: ProposalOutcome::Forwarded(_), .. }
            | Requesting::ReadAsked {
                outcome:
                    ReadOutcome::Confirming(_) | ReadOutcome::Forwarded(_) | ReadOutcome::Alone | ReadOutcome::Leased,
                ..
            },
        )
        | Explanation::Operator(OperatorEvent::Proposing { .. }) => Never,
        Explanation::Requesting(Requesting::Client(ClientEvent::Ended { ending: Ending::Refused, .. })) => Always,
        // The sending is told. The arrival is news only if an earlier snapshot failed.
        Explanation::Setup(Setup::Restores { node, waits: false, .. }) if snapshots_sent(past, *node) == 1 => Never,
        Explanation::Setup(Setup::Restores { .. }) | Explanation::Obstacle(_) => OnceInStory,
        Explanation::Requesting(Requesting::AnsweredLate { timing, .. }) if timing.trip.is_some() => OnceInChapter,
        Explanation::Harm(_) | Explanation::Operator(OperatorEvent::RecoveryRefused { gives_up: false, .. }) => {
            OnceInChapter
        }
        _ => by_importance(explanation),
    }
}

fn snapshots_sent(past: Past, to: NodeId) -> usize {
    let is_one =
        |kind: &EventKind| matches!(kind, EventKind::Sent(sent) if (sent.kind, sent.to) == (MessageKind::Snapshot, to));
    past.without_heartbeats(0).filter(|(_, event)| is_one(&event.kind)).count()
}

fn by_importance(explanation: &Explanation) -> Frequency {
    match Importance::of(explanation) {
        Importance::Routine | Importance::Detail | Importance::Progress => Never,
        Importance::Setback => OnceInChapter,
        Importance::Request | Importance::Outcome | Importance::Surprise => Always,
    }
}

/// Whether its headline says enough.
pub fn is_ordinary(explanation: &Explanation) -> bool {
    match explanation {
        Explanation::Voting(kind) => !matches!(
            kind,
            Voting::CampaignTogether { .. }
                | Voting::CampaignsOnOldReply { .. }
                | Voting::DoesNotCampaign { .. }
                | Voting::Transfer { .. }
                | Voting::StepsDown { dropped_reads: 1.., .. }
        ),
        Explanation::Replication(Replication::Commits { last, news, lacking, waits, .. }) => {
            lacking.is_empty() && waits.is_none() && news.named.iter().all(|entry| entry.term == last.term)
        }
        Explanation::Replication(Replication::Appends { .. })
        | Explanation::Traffic(
            Traffic::Tampered { .. }
            | Traffic::Lost { .. }
            | Traffic::LogTooShort { .. }
            | Traffic::GoesBack { .. }
            | Traffic::SendsSnapshot { why: SnapshotCause::LogStartsLater, .. },
        ) => true,
        Explanation::Setup(kind) => !matches!(kind, Setup::Break(..)),
        _ => false,
    }
}
