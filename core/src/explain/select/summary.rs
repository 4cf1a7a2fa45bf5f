//! What a story opens with: what broke or is stuck, what became of each write or change, and the main turns on the way.

use super::harm::{not_linearizable, violation};
use super::stalls::{diagnosis, permanent_stall, visible_stall};
use super::story::Chapter;
use super::turns::{Turns, turns};
use crate::explain::explanation::{Disaster, EntryList, Explanation, Harm, Summary, Voting};
use crate::history::{OperationRecord, Past};
use crate::model::{Content, Ending, Entry, EventKind, Fate, OperationStatus, View};
use crate::search::StallKind;
use crate::timeline::Timeline;
use std::collections::BTreeSet;
use std::rc::Rc;

/// More than fits in a summary.
pub struct SummaryDraft {
    /// In the order in which they are told. Only the headline of each is told, except for a harm.
    pub results: Vec<Explanation>,
    /// They are told in the order of their events.
    pub turns: Turns,
}

/// `stall` is what a search has found. With none, only a stall that needs no search is told.
pub fn summary(timeline: &Timeline, story: &[Chapter], stall: Option<StallKind>) -> SummaryDraft {
    let (view, past) = (timeline.view(), timeline.past());
    let mut results: Vec<_> = broken(past).into_iter().collect();
    results.extend(view.rival_clusters().map(|clusters| Disaster::TwoClusters(clusters).into()));
    results.extend(fates(&view, past).into_iter().map(Explanation::from));
    match (stall.or_else(|| visible_stall(&view)), view.leader()) {
        _ if timeline.cursor() == 0 => results.push(Summary::NothingYet.into()),
        (Some(kind), _) => results.extend(diagnosis(&view, past, kind)),
        (None, Some(leader)) => {
            results.push(Summary::Leads { leader: leader.id, term: leader.term }.into());
            let has_changed = leader.membership.members() != leader.membership.voters
                || leader.membership.voters != view.settings.founders();
            results.extend(has_changed.then(|| Summary::Members(leader.id, leader.membership).into()));
        }
        (None, None) => results.extend(diagnosis(&view, past, StallKind::NoLeader)),
    }
    if let Some(Explanation::Harm(Harm::NotLinearizable { earlier, .. })) = results.first_mut() {
        earlier.truncate(1);
    }
    let mut turns = turns(timeline, story);
    // A harm already comes with its cause.
    if results.first().is_some_and(|first| matches!(first.without_recall(), Explanation::Harm(_))) {
        turns.explained = None;
    }
    turns.ranked.retain(|turn| !results.iter().any(|result| tells_of_win(result, &turn[0].explanation)));
    SummaryDraft { results, turns }
}

fn tells_of_win(result: &Explanation, turn: &Explanation) -> bool {
    matches!(
        (result, turn),
        (Explanation::Summary(Summary::CommittedBySuccessor { term, .. }), Explanation::Voting(Voting::Wins { term: won, .. }))
            if term == won
    )
}

fn broken(past: Past) -> Option<Explanation> {
    let first = past.violations().first();
    first
        .map(|first| Explanation::Recalled(first.at, past.event(first.at).tick, Box::new(violation(past, first))))
        .or_else(|| not_linearizable(past))
}

/// What is broken or stuck, as far as that can be seen without a search. `view` must include the messages.
pub fn trouble(view: &View, past: Past, is_linearizable: Option<bool>) -> Vec<Explanation> {
    let is_broken = !past.violations().is_empty() || is_linearizable == Some(false);
    let stuck = || {
        permanent_stall(view, past)
            .map(|stall| vec![stall])
            .or_else(|| Some(diagnosis(view, past, visible_stall(view)?)))
    };
    is_broken.then(|| broken(past)).flatten().map(|harm| vec![harm]).or_else(stuck).unwrap_or_default()
}

/// Whether something is unfinished, and is not about to finish. `view` must include the messages.
pub fn is_waiting(view: &View, past: Past) -> bool {
    let is_unfinished = view.leader().is_none_or(|leader| leader.commit < leader.log.last().index)
        || past.operations().last().is_some_and(|record| past.ending(record).is_none());
    let is_idle = view.messages.iter().all(|flight| flight.held || flight.message.kind.is_heartbeat_traffic());
    let latest_change = past
        .last_committed()
        .and_then(|entry| past.commit_of(entry))
        .max(past.operations().last().map(|record| record.began));
    let is_overdue = view.tick - latest_change.map_or(0, |id| past.event(id).tick) >= view.settings.long_wait();
    (is_unfinished && (is_idle || is_overdue)) || visible_stall(view).is_some() || permanent_stall(view, past).is_some()
}

fn fates(view: &View, past: Past) -> Vec<Summary> {
    let leader = view.leader().filter(|_| !past.violations().is_empty());
    let is_missed = |entry: &Entry| leader.is_some_and(|leader| leader.term >= entry.term && !leader.log.holds(entry));
    let mut lists: [EntryList; 6] = Default::default();
    let (mut logged, mut inherited) = (BTreeSet::new(), None);
    for entry in past.entries().iter().map(|record| &record.entry).filter(|entry| entry.proposal().is_some()) {
        let place = match past.fate(entry) {
            _ if matches!(entry.content, Content::Ignored(..)) || past.has_failed(entry) => 4,
            Fate::Committed if past.holders(entry).is_empty() => 1,
            Fate::Committed if is_missed(entry) => 5,
            Fate::Committed => 0,
            Fate::Overwritten => 2,
            Fate::Uncommitted => 3,
        };
        match (place == 0 && inherited.is_none()).then(|| committed_by_successor(past, entry)).flatten() {
            Some(fate) => inherited = Some(fate),
            None => lists[place].extend([entry]),
        }
        logged.extend(past.operation_of(entry).map(|record| record.began));
    }
    let kinds = [
        Summary::Committed,
        Summary::CommittedAndLost,
        Summary::Gone,
        Summary::Uncommitted,
        Summary::Ineffective,
        Summary::CommittedAndMissed,
    ];
    let mut fates: Vec<_> =
        kinds.into_iter().zip(lists).filter(|(_, list)| list.count() > 0).map(|(kind, list)| kind(list)).collect();
    fates.extend(inherited);
    let is_missing = |record: &&OperationRecord| {
        !record.request.verb.is_read()
            && !logged.contains(&record.began)
            && past.status(record) != OperationStatus::Refused
    };
    let mut missing = past.operations().iter().filter(is_missing);
    fates.extend(
        missing
            .next()
            .map(|first| Summary::NeverLogged { request: first.request.clone(), count: 1 + missing.count() as u32 }),
    );
    fates
}

/// A write that outlived its leader, while its client could not know what would become of it.
fn committed_by_successor(past: Past, entry: &Rc<Entry>) -> Option<Summary> {
    let EventKind::Committed { node: leader, term, .. } = past.event(past.commit_of(entry)?).kind else { return None };
    let election = past.election(leader, term).filter(|_| term > entry.term && leader != entry.author)?;
    // A client that is still waiting is told of as a stall.
    let (ended, ending) = past.ending(past.operation_of(entry)?)?;
    let had_result = ended < election && *ending != Ending::Unknown;
    (!had_result).then(|| Summary::CommittedBySuccessor { entry: entry.clone(), leader, term })
}
