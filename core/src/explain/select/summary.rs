//! What a story opens with: what broke or is stuck, what became of each write or change, and the main turns on the way.

use super::frequency::is_ordinary;
use super::harm::{not_linearizable, violation};
use super::importance::Importance;
use super::stalls::{diagnosis, permanent_stall, visible_stall};
use super::story::Chapter;
use crate::explain::explanation::{
    Disaster, EntryList, Explanation, Freshness, Harm, Replication, Requesting, Setup, Summary, Told, Traffic, Voting,
    Wait,
};
use crate::explain::rule::Rule;
use crate::history::{OperationRecord, Past};
use crate::model::{
    CampaignTrigger, Content, Entry, Fate, LinkChange, OperationStatus, OperatorEvent, View, VoteRefusal,
};
use crate::search::StallKind;
use crate::timeline::Timeline;
use itertools::Itertools;
use std::collections::BTreeSet;

/// More than fits in a summary.
pub struct SummaryDraft {
    /// In the order in which they are told. Only the headline of each is told, except for a harm.
    pub results: Vec<Explanation>,
    /// The most important first. They are told in the order of their events.
    pub turns: Vec<Told>,
    /// The turn that is told with its because.
    pub explained: Option<Told>,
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
    let turns = turns(story);
    // A harm already comes with its cause.
    let is_harm = results.first().is_some_and(|first| matches!(first.without_recall(), Explanation::Harm(_)));
    // The because of an autopilot's round lists what it puts off, which later rounds may have done.
    let is_turning_point = |told: &Told| {
        !matches!(told.explanation, Explanation::Operator(OperatorEvent::Round(_)))
            && story.iter().flat_map(|it| &it.stretches).any(|it| it.is_turning_point && it.told == *told)
    };
    let point = turns.first().filter(|(weight, _)| *weight == Weight::Point);
    let last_turning_point = || turns.iter().filter(|(_, told)| is_turning_point(told)).max_by_key(|(_, it)| it.first);
    let explained = point.or_else(last_turning_point).filter(|_| !is_harm).map(|(_, told)| told.clone());
    let mut turns: Vec<_> = turns.into_iter().map(|(_, told)| told).collect();
    turns.extend(restart_among(&turns, story));
    SummaryDraft { results, turns, explained }
}

/// A summary that tells of a crash, and of later turns, must not leave the node down when it came back.
fn restart_among(turns: &[Told], story: &[Chapter]) -> Option<Told> {
    let (crash, down) = turns.iter().find_map(|told| match told.explanation {
        Explanation::Setup(Setup::Crash(nodes, ..)) => Some((told.first, nodes)),
        _ => None,
    })?;
    let mut lines = story.iter().flat_map(|chapter| &chapter.stretches).map(|stretch| &stretch.told);
    let restart = lines.find(|told| {
        told.first > crash
            && matches!(told.explanation, Explanation::Setup(Setup::Restart(nodes)) if !(nodes & down).is_empty())
    });
    restart.filter(|restart| !turns.contains(restart)).cloned()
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
    let mut logged = BTreeSet::new();
    for entry in past.entries().iter().map(|record| &record.entry).filter(|entry| entry.proposal().is_some()) {
        let place = match past.fate(entry) {
            _ if matches!(entry.content, Content::Ignored(..)) || past.has_failed(entry) => 4,
            Fate::Committed if past.holders(entry).is_empty() => 1,
            Fate::Committed if is_missed(entry) => 5,
            Fate::Committed => 0,
            Fate::Overwritten => 2,
            Fate::Uncommitted => 3,
        };
        lists[place].extend([entry]);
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

/// More are taken only if they are points or causes.
const USUAL_TURNS: usize = 4;
const MOST_TURNS: usize = 6;

fn turns(story: &[Chapter]) -> Vec<(Weight, Told)> {
    let mut kinds = BTreeSet::new();
    let lines = story.iter().flat_map(|chapter| &chapter.stretches).map(|stretch| &stretch.told);
    let weighed =
        lines.filter_map(|told| Some((weight(&told.explanation, kinds.insert(told.explanation.kind()))?, told)));
    let best = weighed.sorted_by_key(|(weight, _)| *weight).take(MOST_TURNS).enumerate();
    best.filter(|(nth, (weight, _))| *nth < USUAL_TURNS || *weight <= Weight::Cause)
        .map(|(_, (weight, told))| (weight, told.clone()))
        .collect()
}

/// What a line adds to a summary, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Point,
    Cause,
    Consequence,
    Background,
}

/// None if it adds nothing to the results. `is_first` is whether it is the first of its kind.
fn weight(explanation: &Explanation, is_first: bool) -> Option<Weight> {
    use Weight::{Background, Cause, Consequence, Point};
    Some(match explanation {
        Explanation::Harm(Harm::Violation { .. }) | Explanation::Disaster(Disaster::TwoClusters(_)) => return None,
        Explanation::Voting(Voting::NeedsRefusers { .. }) => Point,
        Explanation::Voting(Voting::Wins { .. }) => {
            if is_first {
                return None;
            } else {
                Cause
            }
        }
        Explanation::Setup(Setup::Crash(..) | Setup::Links(_)) | Explanation::Operator(OperatorEvent::Round(_))
            if !is_first =>
        {
            Consequence
        }
        _ if !is_first => return None,
        _ if explanation.rule() == Some(Rule::KnownFault) || Importance::of(explanation) == Importance::Surprise => {
            Point
        }
        Explanation::Replication(Replication::HeldBack { entry, .. }) if entry.proposal().is_none() => Background,
        Explanation::Obstacle(_)
        | Explanation::Replication(Replication::HeldBack { .. })
        | Explanation::Requesting(Requesting::ReadAnswered { freshness: Freshness::Stale(_), .. })
        | Explanation::Traffic(Traffic::SnapshotOmitsNode { .. } | Traffic::Ignores { .. } | Traffic::Insists { .. })
        | Explanation::Voting(
            Voting::DoesNotCampaign { .. } | Voting::Refuses { why: VoteRefusal::LogBehind { .. }, .. },
        )
        | Explanation::Wait(Wait::Freezes { .. }) => Point,
        Explanation::Replication(Replication::Commits { .. }) if !is_ordinary(explanation) => Cause,
        Explanation::Setup(
            Setup::Restart(_)
            | Setup::RestartEmpty(..)
            | Setup::Resume(_)
            | Setup::Accept(_)
            | Setup::Links(LinkChange::Healed)
            | Setup::Restores { .. },
        )
        | Explanation::Replication(
            Replication::ChangeApplied { .. } | Replication::Commits { .. } | Replication::LeavesJoint { .. },
        )
        | Explanation::Traffic(
            Traffic::Retries { .. }
            | Traffic::GoesBack { .. }
            | Traffic::LogTooShort { .. }
            | Traffic::SendsSnapshot { .. },
        ) => Consequence,
        Explanation::Setup(Setup::Break(..) | Setup::Start(..))
        | Explanation::Replication(
            Replication::Appends { .. } | Replication::AppendsSeveral { .. } | Replication::CommitsSeveral { .. },
        )
        | Explanation::Voting(
            Voting::TimeoutPinned(..)
            | Voting::Refuses { .. }
            | Voting::Campaigns { trigger: CampaignTrigger::Command, .. },
        )
        | Explanation::Traffic(Traffic::LogDiffers { .. }) => Background,
        Explanation::Voting(Voting::Campaigns { .. }) => Consequence,
        _ => Cause,
    })
}
