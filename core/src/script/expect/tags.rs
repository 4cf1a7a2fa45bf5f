//! The kinds of event that `expect count` can count.

use crate::model::*;

pub const TAGS: &[&str] = &[
    "campaigns",
    "elections",
    "step-downs",
    "votes-granted",
    "votes-refused",
    "appends-sent",
    "messages-lost",
    "stale-messages",
    "mismatches",
    "forced-rejections",
    "held-back",
    "overwrites",
    "dropped-proposals",
    "ignored-changes",
    "snapshots-sent",
    "snapshots-restored",
    "snapshots-ignored",
    "halts",
    "wipes",
    "member-refusals",
    "recoveries",
    "autopilot-rounds",
];

pub fn tag_of(what: &What) -> Option<&'static str> {
    Some(match what {
        What::Campaigned { .. } => "campaigns",
        What::Elected { .. } => "elections",
        What::SteppedDown { was: Role::Leader, .. } => "step-downs",
        What::Delivered(_, Reception::VoteGranted) => "votes-granted",
        What::Delivered(_, Reception::VoteRefused(_)) => "votes-refused",
        What::Sent(message) if message.entry_count > 0 => "appends-sent",
        What::Lost(..) => "messages-lost",
        What::Delivered(_, Reception::StaleTerm { .. }) => "stale-messages",
        What::Delivered(_, Reception::Mismatch { .. }) => "mismatches",
        What::Delivered(_, Reception::Forced(_)) => "forced-rejections",
        What::HeldBack { .. } => "held-back",
        What::Overwritten { .. } => "overwrites",
        What::Proposed { outcome: ProposalOutcome::NoLeader | ProposalOutcome::Transferring(_), .. } => {
            "dropped-proposals"
        }
        What::Appended { entry, .. } if matches!(entry.payload, Payload::Ignored(..)) => "ignored-changes",
        What::Sent(message) if message.kind == MessageKind::Snapshot => "snapshots-sent",
        What::Restored { .. } => "snapshots-restored",
        What::Delivered(_, Reception::SnapshotIgnored(_)) => "snapshots-ignored",
        What::Halted(..) => "halts",
        What::Wiped(_) => "wipes",
        What::Operator(OperatorEvent::Refused(..) | OperatorEvent::RecoveryRefused { .. }) => "member-refusals",
        What::Operator(OperatorEvent::Recovered(_)) => "recoveries",
        What::Operator(OperatorEvent::Round(_)) => "autopilot-rounds",
        _ => return None,
    })
}
