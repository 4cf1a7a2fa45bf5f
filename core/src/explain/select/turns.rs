//! Which lines of a story its summary tells.

use super::frequency::is_ordinary;
use super::importance::Importance;
use super::story::Chapter;
use crate::explain::explanation::{
    Disaster, Explanation, Freshness, Harm, Replication, Requesting, Setup, SnapshotCause, Told, Traffic, Voting, Wait,
};
use crate::explain::rule::Rule;
use crate::history::{Past, Property};
use crate::model::{BreakableRule, CampaignTrigger, LinkChange, OperatorEvent, VoteRefusal};
use crate::timeline::Timeline;
use itertools::Itertools;
use std::collections::BTreeSet;

/// More are taken only if they are points or causes.
const USUAL_TURNS: usize = 4;
const MOST_TURNS: usize = 6;

pub struct Turns {
    /// The most important first, each followed by the lines that end what it began.
    pub ranked: Vec<Vec<Told>>,
    /// The one that most needs its because.
    pub explained: Option<Told>,
}

/// What a line adds to a summary, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Point,
    LesserPoint,
    Cause,
    Consequence,
    Background,
}

use Weight::{Background, Cause, Consequence, LesserPoint, Point};

pub fn turns(timeline: &Timeline, story: &[Chapter]) -> Turns {
    let stretches = || story.iter().flat_map(|chapter| &chapter.stretches);
    let lines: Vec<_> = stretches().map(|stretch| &stretch.told).collect();
    let has_proposals = timeline.past().entries().iter().any(|record| record.entry.proposal().is_some());
    let last_win = lines.iter().copied().rfind(|told| is_win(&told.explanation));
    let mut kinds = BTreeSet::new();
    let weighed = lines.iter().filter_map(|&told| {
        let is_first = kinds.insert(told.explanation.kind());
        let weight = if is_win(&told.explanation) {
            weight_of_win(is_first, last_win == Some(told), has_proposals)
        } else {
            weight(&told.explanation, is_first, has_proposals)
        };
        Some((if is_part_of_violation(timeline.past(), &told.explanation) { LesserPoint } else { weight? }, told))
    });
    let long_wait = long_wait(timeline, story).map(|told| (Point, told));
    let best = weighed.chain(long_wait).sorted_by_key(|(weight, _)| *weight).take(MOST_TURNS).enumerate();
    let best: Vec<_> =
        best.filter(|(nth, (weight, _))| *nth < USUAL_TURNS || *weight <= Cause).map(|(_, turn)| turn).collect();

    // The because of an autopilot's round lists what it puts off, which later rounds may have done.
    let is_turning_point = |told: &&Told| {
        !matches!(told.explanation, Explanation::Operator(OperatorEvent::Round(_)))
            && stretches().any(|stretch| stretch.is_turning_point && stretch.told == **told)
    };
    let point = best.first().filter(|(weight, _)| *weight == Point).map(|(_, told)| *told);
    let last_turning_point = || best.iter().map(|(_, told)| *told).filter(is_turning_point).max_by_key(|it| it.first);

    let ranked = best.iter().map(|(_, told)| with_sequels(told, &lines)).collect();
    Turns { ranked, explained: point.or_else(last_turning_point).cloned() }
}

fn is_win(explanation: &Explanation) -> bool {
    matches!(explanation, Explanation::Voting(Voting::Wins { .. }))
}

/// Whether it is one of two wins in a term, or the commit of an entry that a later leader lacks.
fn is_part_of_violation(past: Past, explanation: &Explanation) -> bool {
    let Some(violation) = past.violations().first() else { return false };
    match (violation.property, explanation) {
        (Property::ElectionSafety, Explanation::Voting(Voting::Wins { term, .. })) => *term == violation.position.term,
        (Property::LeaderCompleteness, Explanation::Replication(Replication::Commits { news, acks, .. })) => {
            // The line for that broken rule tells of the commit already.
            !past.breaks(acks.judge, BreakableRule::CommitOwnTerm)
                && news.named.iter().any(|entry| entry.position() == violation.position)
        }
        _ => false,
    }
}

/// The first win only sets the scene, unless it is all that the run achieves.
fn weight_of_win(is_first: bool, is_last: bool, has_proposals: bool) -> Option<Weight> {
    if is_first {
        return (is_last && !has_proposals).then_some(Cause);
    }
    Some(if is_last || has_proposals { Cause } else { Consequence })
}

/// None if it adds nothing to the results. `is_first` is whether it is the first of its kind.
fn weight(explanation: &Explanation, is_first: bool, has_proposals: bool) -> Option<Weight> {
    Some(match explanation {
        Explanation::Harm(Harm::Violation { .. })
        | Explanation::Disaster(Disaster::TwoClusters(_))
        | Explanation::Voting(Voting::TimeoutPinned(..)) => return None,
        Explanation::Voting(Voting::NeedsRefusers { .. }) => Point,
        Explanation::Setup(Setup::Crash(..) | Setup::Links(_)) | Explanation::Operator(OperatorEvent::Round(_))
            if !is_first =>
        {
            Consequence
        }
        _ if !is_first => return None,
        _ if explanation.rule() == Some(Rule::KnownFault) || Importance::of(explanation) == Importance::Surprise => {
            Point
        }
        Explanation::Replication(Replication::HeldBack { entry, .. }) if entry.proposal().is_none() => {
            if has_proposals { Background } else { LesserPoint }
        }
        Explanation::Traffic(Traffic::Acknowledges { acks, .. }) if !acks.is_majority() => LesserPoint,
        Explanation::Obstacle(_)
        | Explanation::Replication(Replication::HeldBack { .. })
        | Explanation::Requesting(Requesting::ReadAnswered { freshness: Freshness::Stale(_), .. })
        | Explanation::Traffic(Traffic::SnapshotOmitsNode { .. } | Traffic::Ignores { .. } | Traffic::Insists { .. })
        | Explanation::Voting(Voting::DoesNotCampaign { .. })
        | Explanation::Wait(Wait::Freezes { .. }) => Point,
        Explanation::Replication(Replication::Commits { .. }) if !is_ordinary(explanation) => Cause,
        Explanation::Traffic(Traffic::SendsSnapshot { why: SnapshotCause::Compacted(_), .. })
        | Explanation::Voting(Voting::Refuses { why: VoteRefusal::LogBehind { .. }, .. }) => Cause,
        Explanation::Setup(
            Setup::Restart(_)
            | Setup::RestartEmpty(..)
            | Setup::Resume(_)
            | Setup::Accept(_)
            | Setup::Links(LinkChange::Healed)
            | Setup::Restores { .. },
        )
        | Explanation::Replication(Replication::ChangeApplied { .. } | Replication::LeavesJoint { .. })
        | Explanation::Traffic(
            Traffic::Retries { .. }
            | Traffic::GoesBack { .. }
            | Traffic::LogTooShort { .. }
            | Traffic::SendsSnapshot { .. },
        ) => Consequence,
        Explanation::Setup(Setup::Break(..) | Setup::Start(..))
        | Explanation::Replication(
            Replication::Appends { .. }
            | Replication::AppendsSeveral { .. }
            | Replication::Commits { .. }
            | Replication::CommitsSeveral { .. },
        )
        | Explanation::Voting(Voting::Refuses { .. } | Voting::Campaigns { trigger: CampaignTrigger::Command, .. })
        | Explanation::Traffic(Traffic::LogDiffers { .. }) => Background,
        Explanation::Voting(Voting::Campaigns { .. }) => Consequence,
        _ => Cause,
    })
}

/// The count at which a write or a change then stood for an election timeout or more, before it was committed.
fn long_wait<'a>(timeline: &Timeline, story: &'a [Chapter]) -> Option<&'a Told> {
    let past = timeline.past();
    let lines = story.iter().flat_map(|chapter| &chapter.stretches).flat_map(|stretch| &stretch.lines);
    let (count, entry) = lines.rev().find_map(|told| match &told.explanation {
        Explanation::Traffic(Traffic::Acknowledges { entry: Some(entry), acks, .. }) if !acks.is_majority() => {
            entry.proposal().map(|_| (told, entry))
        }
        _ => None,
    })?;
    let waited = past.event(past.commit_of(entry)?).tick.checked_sub(past.event(count.last).tick)?;
    (waited >= timeline.settings().election_tick).then_some(count)
}

fn with_sequels(turn: &Told, lines: &[&Told]) -> Vec<Told> {
    let (mut told, mut nth) = (vec![turn], 0);
    while nth < told.len().min(MOST_TURNS) {
        told.extend(sequels(told[nth], lines));
        nth += 1;
    }
    told.into_iter().cloned().collect()
}

/// The later lines that end what `turn` began. Without them, a node would seem to be down still, or a cluster stuck.
fn sequels<'a>(turn: &Told, lines: &[&'a Told]) -> Vec<&'a Told> {
    let later = || lines.iter().copied().filter(|told| told.first > turn.first);
    let ending = later().find(|told| ends(&turn.explanation, &told.explanation));
    let next_win = || later().find(|told| is_win(&told.explanation));
    match turn.explanation {
        Explanation::Obstacle(_) => ending.into_iter().chain(next_win()).collect(),
        // After a new election, the rejection is no longer what decides.
        Explanation::Setup(Setup::Reject(..)) if next_win().is_some() => Vec::new(),
        _ => ending.into_iter().collect(),
    }
}

fn ends(earlier: &Explanation, later: &Explanation) -> bool {
    match (earlier, later) {
        (Explanation::Setup(Setup::Crash(nodes, ..)), Explanation::Setup(Setup::Restart(others)))
        | (Explanation::Setup(Setup::Reject(nodes, _)), Explanation::Setup(Setup::Accept(others))) => {
            !(*nodes & *others).is_empty()
        }
        (Explanation::Setup(Setup::Links(_)), Explanation::Setup(Setup::Links(_)))
        | (Explanation::Obstacle(_), Explanation::Setup(_)) => true,
        (
            Explanation::Harm(Harm::Halts { node, .. }),
            Explanation::Replication(Replication::ChangeApplied { membership, .. }),
        ) => !membership.members().contains(*node),
        (
            Explanation::Replication(Replication::HeldBack { entry, .. })
            | Explanation::Traffic(Traffic::Acknowledges { entry: Some(entry), .. }),
            Explanation::Replication(Replication::Commits { news, .. }),
        ) => news.named.contains(entry),
        _ => false,
    }
}
