//! Ranks events, so that one sentence can speak for a whole step.

use crate::history::Past;
use crate::model::*;

/// Events below this are routine, and never push a sentence off the screen.
pub const NOTABLE: u8 = 10;

pub fn importance(past: Past, event: &Event) -> u8 {
    match &event.what {
        What::Halted(..) => 99,
        What::Overwritten { .. } => 95,
        What::ConfFailed { .. } => 93,
        What::Appended { entry, .. } if matches!(entry.payload, Payload::Ignored(..)) => 92,
        What::Elected { .. } => 90,
        What::Operator(operator) => operator_importance(operator),
        What::SteppedDown { was: Role::Leader, .. } => 86,
        What::HeldBack { .. } => 85,
        What::Crashed(_) | What::Wiped(_) | What::Restarted { .. } | What::Started(_)
            if event.cause == Cause::Command =>
        {
            84
        }
        What::Links(_)
        | What::WeatherSet(_)
        | What::RejectingSet(..)
        | What::Compacted { .. }
        | What::AlreadyLeads { .. } => 84,
        What::Restored { .. } => 83,
        What::ReadAnswered { .. } => 82,
        What::Committed { quorum: Some(_), .. } => 78,
        What::ConfApplied { entry, node, .. } => {
            if entry.author == *node {
                80
            } else {
                33
            }
        }
        What::Proposed { outcome: ProposalOutcome::Appended, .. } => 0,
        What::Proposed { .. } | What::Transfer { .. } => 76,
        What::Appended { .. } => 74,
        What::Campaigned { .. } => 72,
        What::ReadAsked { .. } => 70,
        What::SteppedDown { .. } => 64,
        What::Crashed(_) | What::Wiped(_) | What::Restarted { .. } | What::Started(_) => 60,
        What::Duplicated { .. } | What::Held(_) | What::Released(_) => 59,
        What::Lost(message, why) => loss_importance(message, *why),
        What::Delivered(message, reception) => reception_importance(message, *reception),
        What::Sent(message) => match message.kind {
            MessageKind::Snapshot => 58,
            MessageKind::Append if message.entry_count > 0 => 46,
            MessageKind::Append
                if past.cause_of(event).is_some_and(|cause| cause.kind == MessageKind::HeartbeatReply) =>
            {
                24
            }
            MessageKind::TimeoutNow => 45,
            _ => 1,
        },
        What::Stored { .. } => 48,
        What::Committed { first, last, .. } if *first == last.index && last.payload == Payload::Empty => 6,
        What::Committed { .. } => 30,
        What::ClientTold { .. } => 20,
        What::CrateLog { .. } => 0,
    }
}

fn operator_importance(event: &OperatorEvent) -> u8 {
    match event {
        OperatorEvent::Round(round) => match &**round {
            Round::Held { decisions, .. } if decisions.iter().any(|decision| decision.skipped.is_none()) => 89,
            Round::Held { decisions, .. } if !decisions.is_empty() => 35,
            _ => 3,
        },
        OperatorEvent::Done(_) => 32,
        OperatorEvent::Proposing { .. } => 77,
        _ => 88,
    }
}

fn loss_importance(message: &Message, why: Loss) -> u8 {
    match (why, message.kind) {
        (Loss::Dropped, _) => 59 + u8::from(message.entry_count > 0),
        (_, MessageKind::Snapshot | MessageKind::Propose) => 57,
        _ if message.entry_count > 0 => 42,
        (_, MessageKind::Heartbeat | MessageKind::HeartbeatReply | MessageKind::Append) => 4,
        _ => 14,
    }
}

fn reception_importance(message: &Message, reception: Reception) -> u8 {
    match reception {
        Reception::SnapshotIgnored(SnapshotIgnored::NotListed) => 81,
        Reception::Guarded(_) => 66,
        Reception::VoteRefused(_) => 62,
        Reception::Forced(_) | Reception::Mismatch { .. } => 54,
        Reception::VoteGranted => 52,
        Reception::SnapshotIgnored(_) => 50,
        Reception::RejectionIgnored | Reception::BackedUp { .. } => 40,
        Reception::VoteCounted { .. } => 38,
        Reception::StaleTerm { .. } if message.entry_count > 0 => 44,
        Reception::StaleTerm { .. } if !message.kind.is_heartbeat_traffic() => 16,
        Reception::Acknowledged { acks, config, .. } if !config.is_quorum(acks) => 28,
        Reception::Acknowledged { .. } | Reception::StaleTerm { .. } | Reception::UnknownSender => 5,
        Reception::Handled | Reception::Accepted | Reception::SnapshotRestored => 2,
    }
}

keywords! {
    /// The events that the timeline marks and that the reader can jump to.
    Mark { Election = "election", Commit = "commit", Overwrite = "overwrite", Fault = "fault" }
}

pub fn mark(what: &What) -> Option<Mark> {
    match what {
        What::Elected { .. } => Some(Mark::Election),
        What::Committed { quorum: Some(_), .. } => Some(Mark::Commit),
        What::Overwritten { .. } => Some(Mark::Overwrite),
        What::Crashed(_) | What::Wiped(_) | What::Halted(..) => Some(Mark::Fault),
        What::Links(change) if *change != LinkChange::Healed => Some(Mark::Fault),
        _ => None,
    }
}
