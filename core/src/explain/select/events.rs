//! The explanation of one event.

use super::{disasters, elections, entries, harm, messages, reads, timing};
use crate::explain::explanation::{Explanation, Harm, Kept, MessageLabel, Requesting, Setup, Wait, WriteAnswer};
use crate::history::Past;
use crate::model::{Cause, ClientEvent, Ending, EventId, EventKind, Proposal};

/// What event `id` means. It uses only what was known when the event happened.
pub fn of_event(past: Past, id: EventId) -> Option<Explanation> {
    let (event, before) = ((id < past.event_count()).then(|| past.event(id))?, past.before(id));
    // The crate's refusal of a change is recorded just after the event that hands the change over.
    let has_failed = |node, entry: &_| past.has_failed_on(node, entry);
    Some(match event.kind.clone() {
        EventKind::CrateLog { .. } | EventKind::Stated { .. } => return None,

        EventKind::Sent(message) => messages::sent(past.before(id + 1), &event, &message).into(),
        EventKind::Delivered(message, reception) => elections::of_ballot(&message, reception)
            .map_or_else(|| messages::delivered(before, &message, reception).into(), Explanation::from),
        EventKind::Lost(message, why) => messages::lost(before, &message, why).into(),
        EventKind::Duplicated { .. } | EventKind::Held(_) | EventKind::Released(_) => {
            messages::tampered(past.before(id + 1), &event.kind)?.into()
        }

        EventKind::Campaigned { .. }
        | EventKind::AlreadyLeads { .. }
        | EventKind::CampaignIgnored { .. }
        | EventKind::TimeoutSet { .. }
        | EventKind::Elected { .. }
        | EventKind::SteppedDown { .. }
        | EventKind::Transfer { .. } => elections::of_event(before, &event.kind)?.into(),

        EventKind::Appended { .. }
        | EventKind::Stored { .. }
        | EventKind::Overwritten { .. }
        | EventKind::HeldBack { .. }
        | EventKind::Committed { .. }
        | EventKind::Applied { .. }
        | EventKind::ConfApplied { .. }
        | EventKind::ConfFailed { .. } => entries::of_event(before, event.kind, has_failed)?.into(),

        EventKind::Proposed { node, proposal, outcome } => {
            Requesting::Proposed { node, proposal, outcome, was_forwarded: matches!(event.cause, Cause::Message(_)) }
                .into()
        }
        EventKind::ClientTold { proposal, success } => {
            let answer = if success { answer_to(before, &proposal) } else { WriteAnswer::ConnectionLost };
            Requesting::Answers(proposal, answer).into()
        }
        EventKind::Client(ClientEvent::Ended { operation, ending: ending @ Ending::Ok(_), node }) => {
            match timing::of_answer(past.before(id + 1), operation.client) {
                Some(timing) => Requesting::AnsweredLate { operation, ending, timing }.into(),
                None => Requesting::Client(ClientEvent::Ended { operation, ending, node }).into(),
            }
        }
        EventKind::Client(event) => Requesting::Client(event).into(),
        EventKind::ReadAsked { read, node, outcome } => Requesting::ReadAsked { node, read, outcome }.into(),
        EventKind::ReadWaits { read, index, applied } => Requesting::ReadWaits { read, index, applied }.into(),
        EventKind::ReadAnswered { read, value, applied, by_lease } => {
            reads::answered(before, read, value, applied, by_lease).into()
        }

        EventKind::Crashed { node, in_sync: false, .. } => Setup::Crash(node.into(), Kept::OnlyWhatWasSynced).into(),
        EventKind::Crashed { node, omits_vote: true, .. } => Setup::Crash(node.into(), Kept::AllButTheVote).into(),
        EventKind::Crashed { node, .. } => Setup::Crash(node.into(), Kept::Everything).into(),
        EventKind::Restarted { node, empty: None } => Setup::Restart(node.into()).into(),
        EventKind::Restarted { node, empty: Some(disk) } => Setup::RestartEmpty(node.into(), disk).into(),
        EventKind::Started(node, disk) => Setup::Start(node.into(), disk).into(),
        EventKind::Wiped(node) => Setup::Wipe(node.into()).into(),
        EventKind::BackupTaken { .. }
        | EventKind::BackupRestored { .. }
        | EventKind::Forced { .. }
        | EventKind::Split(_) => disasters::of_event(past.before(id + 1), event.kind)?.into(),
        EventKind::ConditionsSetBetween(groups, conditions) => Setup::ConditionsBetween(groups, conditions).into(),
        EventKind::Links(change) => Setup::Links(change).into(),
        EventKind::ConditionsSet(links, conditions) => Setup::Conditions(links, conditions).into(),
        EventKind::RejectingSet(nodes, how) => how.map_or(Setup::Accept(nodes), |how| Setup::Reject(nodes, how)).into(),
        EventKind::Unreachable { node, to, probes } => Setup::Unreachable { node, to, probes }.into(),
        EventKind::Compacted { node, index } => Setup::Compacts { nodes: node.into(), index }.into(),
        EventKind::Restored { node, snapshot, waits } => {
            Setup::Restores { node, index: snapshot.last.index, membership: snapshot.membership, waits }.into()
        }
        EventKind::StoreRestored { node, snapshot } => {
            Setup::LoadsSnapshot { node, index: snapshot.last.index, membership: snapshot.membership }.into()
        }
        EventKind::PaceSet(nodes, queue, pace) => Setup::Pace(nodes, queue, pace).into(),
        EventKind::Paused(nodes) => Setup::Pause(nodes).into(),
        EventKind::Resumed(nodes) => Setup::Resume(nodes).into(),
        EventKind::RuleBroken(nodes, rule) => Setup::Break(nodes, rule).into(),
        EventKind::RuleMended(nodes, rule) => Setup::Mend(nodes, rule).into(),

        EventKind::WriteWaits { node, write, leads, freezes: true, .. } => Wait::Freezes { node, write, leads }.into(),
        EventKind::WriteWaits { node, write, promise, leads, .. } => {
            Wait::WriteWaits { node, write, promise, leads }.into()
        }
        EventKind::Withheld { node, to, kind, reject } => {
            Wait::MessageWaits(MessageLabel { from: node, to: to.into(), kind, reject, term: 0 }).into()
        }
        EventKind::Synced { node, write, waited, released_messages } => {
            Wait::Synced { node, write, waited, released: released_messages }.into()
        }
        EventKind::NothingWaits { node, queue } => Wait::NothingWaits(node, queue).into(),
        EventKind::WritesLost { node, saved, lost, term } => {
            let (last, term) = (saved.log.last().index, Some(saved.term).filter(|&kept| kept < term));
            Wait::WritesLost { node, lost: lost.iter().collect(), last, term }.into()
        }
        EventKind::CommandWaits { node, command, why } => Wait::CommandWaits { node, command, why }.into(),
        EventKind::CommandLost { node, command } => Wait::CommandLost { node, command }.into(),

        EventKind::Operator(event) => Explanation::Operator(event),
        EventKind::Breached(node, breach) => Harm::Breach(node, breach).into(),
        EventKind::Halted(node, halt) => harm::halted(before, node, halt).into(),
    })
}

/// The event just before a client is told of success says what kind of success it is.
fn answer_to(past: Past, proposal: &Proposal) -> WriteAnswer {
    match past.events().next_back().map(|event| event.kind) {
        Some(EventKind::ConfFailed { entry, .. }) if entry.proposal().is_some_and(|own| own.id == proposal.id) => {
            WriteAnswer::Failed
        }
        Some(EventKind::Breached(_, breach)) if breach.rule().protects_answers() => WriteAnswer::ClaimedSuccess,
        _ => WriteAnswer::Applied,
    }
}
