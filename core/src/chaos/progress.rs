//! Ends a run's faults, and requires a new write to commit or the permanent stall to be named.

use super::check::{Check, CheckResult, FailedCheck, require};
use super::run::CheckedRun;
use crate::explain::{self, Text};
use crate::model::{
    Action, AutopilotSettings, Event, EventId, EventKind, KeyRequest, LinkConditions, Links, MessageFilter,
    NetworkConditions, NodeId, NodeSet, NodeView, OperatorCommand, Term,
};
use crate::search::{self, PermanentStall};

/// A round lasts up to half an election timeout.
const ROUNDS: u32 = 400;
/// How many rounds apart stopped nodes are started, and so how long a claim of a permanent stall is watched.
const WATCH: u32 = 20;

pub fn expect_progress(run: &mut CheckedRun) -> CheckResult {
    if !run.view().is_playable {
        return Ok(());
    }
    let faults = run.actions.len();
    end_faults(run)?;
    let (first_new, election_tick) = (run.timeline.past().entries().len(), run.view().settings.election_tick);
    let mut spare = NodeSet::from(NodeId(1 + (run.seed % 8) as u8));
    let mut claim: Option<ClaimedStall> = None;
    for round in 0..ROUNDS {
        if round.is_multiple_of(WATCH) {
            if let Some(claim) = claim.take().filter(|_| spare.is_empty()) {
                run.tally.count(&claim.permanent_stall);
                return Ok(());
            }
            // One node stays down for as long as every configuration has a quorum without it.
            let is_needed = |node: &NodeView| {
                !node.membership.members().is_empty() && !node.membership.is_quorum(node.membership.members() - spare)
            };
            if round >= 2 * WATCH || run.view().nodes.iter().any(is_needed) {
                spare = NodeSet::EMPTY;
            }
            bring_up_all_but(run, spare)?;
        }
        if round == ROUNDS / 2 {
            end_race_of_terms(run)?;
        }
        claim = claim.or_else(|| ClaimedStall::of(run));
        // With a timeout of barely a round trip, elections collide unless votes arrive at once.
        run.act(Action::Run(if election_tick < 6 { 1 } else { election_tick / 2 }))?;
        run.act(Action::Settle(None))?;
        if let Some(leader) = run.view().leader() {
            run.act(Action::Propose(leader.id, KeyRequest::set("calm", "1")))?;
            run.act(Action::Settle(None))?;
        }
        let past = run.timeline.past();
        // Raft promises nothing more once safety is broken, and a broken rule or an edited disk can leave lasting damage.
        if !past.violations().is_empty()
            || (round >= 2 * WATCH && (past.has_broken_a_rule() || past.last_edit().is_some()))
        {
            return Ok(());
        }
        if let Some(claim) = &claim {
            claim.check(run)?;
        }
        let mut writes =
            past.entries()[first_new..].iter().map(|record| &record.entry).filter(|entry| entry.write().is_some());
        if writes.any(|entry| past.commit_of(entry).is_some()) {
            return Ok(());
        }
    }
    run.actions.truncate(faults);
    let detail =
        "After these commands all faults were ended, yet no write committed, and no permanent stall is named.".into();
    Err(FailedCheck { check: Check::Progress, detail })
}

fn end_faults(run: &mut CheckedRun) -> CheckResult {
    let view = run.view();
    let rejecting = view.nodes_where(|node| node.rejecting.is_some());
    let (resumable, pinned) = (view.nodes_where(NodeView::can_resume), view.nodes_where(|node| node.is_timeout_pinned));
    let breaking = view.nodes_where(|node| !node.broken.is_empty());
    let cures = [
        (!breaking.is_empty(), Action::Mend(breaking, None)),
        (
            view.cuts.iter().any(|cut| !cut.is_empty()) || view.clients.values().any(|client| client.is_isolated),
            Action::Heal,
        ),
        (view.conditions != LinkConditions::default(), Action::Network(Links::ALL, NetworkConditions::default())),
        (!rejecting.is_empty(), Action::Accept(rejecting)),
        (!resumable.is_empty(), Action::Resume(resumable)),
        (view.messages.iter().any(|flight| flight.held), Action::Release(MessageFilter::ALL)),
        (
            !run.timeline.world().operators_are_idle(),
            Action::Operate(OperatorCommand::Autopilot { on: false, settings: AutopilotSettings::default() }),
        ),
    ];
    cures.into_iter().filter(|(is_needed, _)| *is_needed).try_for_each(|(_, cure)| run.act(cure))?;
    pinned.iter().try_for_each(|node| run.act(Action::Timeout(node, None)))
}

/// The only node that can win may need the vote of one in a far later term, which campaigns as
/// often as it does and never tells it so. Luck alone ends that race, and may take very long.
fn end_race_of_terms(run: &mut CheckedRun) -> CheckResult {
    let view = run.view();
    let winner =
        search::ballots(view).into_iter().find(|ballot| ballot.wins).and_then(|ballot| view.node(ballot.candidate));
    let Some(&NodeView { id, term, .. }) = winner.filter(|_| view.leader().is_none()) else { return Ok(()) };
    let latest = view.nodes.iter().map(|node| node.term).max().unwrap_or(term);
    (term..=latest).filter(|_| latest > term + 1).try_for_each(|_| run.act(Action::Campaign(id)))
}

fn bring_up_all_but(run: &mut CheckedRun, spare: NodeSet) -> CheckResult {
    let view = run.view();
    let members = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.members());
    let (unborn, stopped) =
        (members - view.nodes_where(|_| true) - spare, view.nodes_where(|node| !node.is_up()) - spare);
    for (nodes, action) in [(unborn, Action::Start(unborn)), (stopped, Action::Restart(stopped))] {
        if !nodes.is_empty() {
            run.act(action)?;
        }
    }
    Ok(())
}

/// What the page would have said at one moment, to hold against what happens next.
struct ClaimedStall {
    permanent_stall: PermanentStall,
    text: Text,
    leader: Option<(NodeId, Term)>,
    since: EventId,
}

impl ClaimedStall {
    fn of(run: &CheckedRun) -> Option<Self> {
        let (view, past) = (run.view(), run.timeline.past());
        Some(Self {
            permanent_stall: search::permanent_stall(view, past)?,
            text: explain::permanent_stall(view, past)?.wording().whole(),
            leader: view.leader().map(|leader| (leader.id, leader.term)),
            since: past.event_count(),
        })
    }

    fn check(&self, run: &CheckedRun) -> CheckResult {
        let past = run.timeline.past();
        let refutes = |event: &Event| match (&event.kind, self.leader) {
            (EventKind::Elected { .. }, None) => true,
            (EventKind::Committed { node, term, last, .. }, Some(leader)) => {
                (*node, *term) == leader && past.before(self.since).entry(last.key).is_none()
            }
            _ => false,
        };
        // A restore agent may bring a node up, which is help from outside.
        let mut unaided = past
            .without_heartbeats(self.since)
            .map(|(_, event)| event)
            .take_while(|event| !matches!(event.kind, EventKind::Restarted { .. }));
        require(!unaided.any(refutes), Check::PermanentStall, || format!("The run went on after “{}”", self.text))
    }
}
