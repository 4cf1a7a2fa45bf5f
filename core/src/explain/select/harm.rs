//! Explains halts and broken promises, and traces each to its cause.

use super::messages::acknowledgement;
use crate::explain::explanation::{Blame, Explanation, Harm, Heard, LostAcknowledgement};
use crate::history::{Clash, HarmCause, OperationRecord, Past, Property, Violation, clash, is_linearizable};
use crate::model::{Ending, EntryName, Event, EventKind, Halt, NodeId};

pub fn blame(past: Past, cause: HarmCause) -> Blame {
    match cause {
        HarmCause::LocalRead(node) => Blame::LocalRead(node),
        HarmCause::LeaseRead => Blame::LeaseRead,
        HarmCause::Retry(request) => Blame::Retry(request),
        HarmCause::CopiedProposal(request) => Blame::CopiedProposal(request),
        HarmCause::LostDisk(node, tick) => Blame::LostDisk(node, tick),
        HarmCause::EditedDisk(id) => match past.event(id) {
            Event { tick, kind: EventKind::BackupRestored { node, .. }, .. } => Blame::OldBackup(node, tick),
            Event { tick, kind: EventKind::Forced { node, .. }, .. } => Blame::ForcedMembership(node, tick),
            _ => unreachable!("only these two edit a disk"),
        },
        HarmCause::CopiedRead => Blame::CopiedRead,
        HarmCause::BrokenRule(id) => {
            let event = past.event(id);
            let EventKind::Breached(node, breach) = event.kind else {
                unreachable!("only a breach is blamed on a rule")
            };
            Blame::BrokenRule { node, event: id, tick: event.tick, breach }
        }
    }
}

/// `past` ends just before the halt.
pub fn halted(past: Past, node: NodeId, halt: Halt) -> Harm {
    let Halt::CommitOutOfRange { leader, to_commit, .. } = halt else { return Harm::Halts { node, halt, lost: None } };
    let arrival = past.events().next_back();
    let heartbeat = arrival.and_then(|arrival| past.first_sending(past.cause_of(&arrival)?.id)).unwrap_or(0);
    // The heartbeat gives only the lesser of this index and the leader's commit index.
    let reply =
        past.before(heartbeat).without_heartbeats(0).rev().find_map(|(_, event)| acknowledgement(event, node, leader));
    let index = reply.map_or(to_commit, |reply| reply.index);
    Harm::Halts {
        node,
        halt,
        lost: Some(LostAcknowledgement {
            index,
            heartbeat,
            is_blamed_on_a_rule: past.endangers_logs() && past.last_edit().is_none(),
        }),
    }
}

pub fn violation(past: Past, violation: &Violation) -> Explanation {
    let Violation { property, node, other, position, .. } = *violation;
    let committed = past.committed_at(position.index);
    let is_other_term =
        property == Property::StateMachineSafety && committed.is_none_or(|entry| entry.term != position.term);
    let entry = is_other_term.then(|| past.find(&EntryName::At(position))).flatten().or(committed).cloned();
    let cause = HarmCause::behind(past, violation).map(|cause| blame(past, cause));
    Harm::Violation { property, node, other, position, entry, cause }.into()
}

/// None if the run is linearizable.
pub fn not_linearizable(past: Past) -> Option<Explanation> {
    let Some(Clash { misfit, earlier, causes }) = clash(past) else {
        return is_linearizable(past).is_none().then(|| Harm::TooManyOperations.into());
    };
    let heard = |record: &OperationRecord| Heard {
        client: record.client,
        request: record.request.clone(),
        ending: past.ending(record).map_or(Ending::Unknown, |(_, ending)| ending.clone()),
    };
    let mut later = misfit;
    let earlier = earlier.into_iter().rev().map(|record| {
        let began = std::mem::replace(&mut later, record).began;
        (heard(record), past.ending(record).is_some_and(|(ended, _)| ended < began))
    });
    let causes = causes.into_iter().map(|cause| blame(past, cause)).collect();
    Some(Harm::NotLinearizable { misfit: heard(misfit), earlier: earlier.collect(), causes }.into())
}
