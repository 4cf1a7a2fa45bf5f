//! Ends a run's faults, and requires a new write to commit or the impasse to be named.

use super::check::{Breach, Check, Checked, require};
use super::trial::Trial;
use crate::explain::{self, Text};
use crate::model::{
    Action, AutopilotSettings, Event, EventId, EventKind, LinkConditions, Links, MessageFilter, NetworkConditions,
    NodeId, NodeSet, NodeView, OperatorCommand, Term, Write,
};
use crate::search::{self, Impasse};

/// A round lasts up to half an election timeout.
const ROUNDS: u32 = 400;
/// How many rounds apart stopped nodes are started, and so how long a claim to be stuck is watched.
const WATCH: u32 = 20;

pub fn expect_progress(trial: &mut Trial) -> Checked {
    let faults = trial.actions.len();
    end_faults(trial)?;
    let (first_new, election_tick) = (trial.timeline.past().entries().len(), trial.view().settings.election_tick);
    let mut spare = NodeSet::from(NodeId(1 + (trial.seed % 8) as u8));
    let mut claim: Option<Claim> = None;
    for round in 0..ROUNDS {
        if round.is_multiple_of(WATCH) {
            if let Some(claim) = claim.take().filter(|_| spare.is_empty()) {
                trial.tally.count(&claim.impasse);
                return Ok(());
            }
            // One node stays down for as long as every configuration has a quorum without it.
            let is_needed =
                |node: &NodeView| node.commit > 0 && !node.membership.is_quorum(node.membership.members() - spare);
            if round >= 2 * WATCH || trial.view().nodes.iter().any(is_needed) {
                spare = NodeSet::EMPTY;
            }
            bring_up_all_but(trial, spare)?;
        }
        if round == ROUNDS / 2 {
            end_race_of_terms(trial)?;
        }
        claim = claim.or_else(|| Claim::of(trial));
        // With a timeout of barely a round trip, elections collide unless votes arrive at once.
        trial.act(Action::Run(if election_tick < 6 { 1 } else { election_tick / 2 }))?;
        trial.act(Action::Settle(None))?;
        if let Some(leader) = trial.view().leader() {
            trial.act(Action::Propose(leader.id, Write { key: "calm".into(), value: "1".into() }))?;
            trial.act(Action::Settle(None))?;
        }
        let past = trial.timeline.past();
        // Raft promises nothing more once safety is broken, and a broken rule can leave lasting damage.
        if !past.violations().is_empty() || (round >= 2 * WATCH && past.has_broken_a_rule()) {
            return Ok(());
        }
        if let Some(claim) = &claim {
            claim.check(trial)?;
        }
        let mut writes =
            past.entries()[first_new..].iter().map(|record| &record.entry).filter(|entry| entry.write().is_some());
        if writes.any(|entry| past.commit_of(entry).is_some()) {
            return Ok(());
        }
    }
    trial.actions.truncate(faults);
    let detail = "After these commands all faults were ended, yet no write committed, and no impasse is named.".into();
    Err(Breach { check: Check::Progress, detail })
}

fn end_faults(trial: &mut Trial) -> Checked {
    let view = trial.view();
    let rejecting = view.nodes_where(|node| node.rejecting.is_some());
    let (held_up, pinned) = (view.nodes_where(NodeView::is_held_up), view.nodes_where(|node| node.is_timeout_pinned));
    let breaking = view.nodes_where(|node| !node.broken.is_empty());
    let cures = [
        (!breaking.is_empty(), Action::Mend(breaking, None)),
        (
            view.cuts.iter().any(|cut| !cut.is_empty()) || view.clients.values().any(|client| client.is_isolated),
            Action::Heal,
        ),
        (view.conditions != LinkConditions::default(), Action::Network(Links::ALL, NetworkConditions::default())),
        (!rejecting.is_empty(), Action::Accept(rejecting)),
        (!held_up.is_empty(), Action::Resume(held_up)),
        (view.messages.iter().any(|flight| flight.held), Action::Release(MessageFilter::ALL)),
        (
            !trial.timeline.world().operators_are_idle(),
            Action::Operate(OperatorCommand::Autopilot { on: false, settings: AutopilotSettings::default() }),
        ),
    ];
    cures.into_iter().filter(|(is_needed, _)| *is_needed).try_for_each(|(_, cure)| trial.act(cure))?;
    pinned.iter().try_for_each(|node| trial.act(Action::Timeout(node, None)))
}

/// The only node that can win may need the vote of one in a far later term, which campaigns as
/// often as it does and never tells it so. Luck alone ends that race, and may take very long.
fn end_race_of_terms(trial: &mut Trial) -> Checked {
    let view = trial.view();
    let winner =
        search::ballots(view).into_iter().find(|ballot| ballot.wins).and_then(|ballot| view.node(ballot.candidate));
    let Some(&NodeView { id, term, .. }) = winner.filter(|_| view.leader().is_none()) else { return Ok(()) };
    let latest = view.nodes.iter().map(|node| node.term).max().unwrap_or(term);
    (term..=latest).filter(|_| latest > term + 1).try_for_each(|_| trial.act(Action::Campaign(id)))
}

fn bring_up_all_but(trial: &mut Trial, spare: NodeSet) -> Checked {
    let view = trial.view();
    let members = view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.members());
    let (unborn, stopped) =
        (members - view.nodes_where(|_| true) - spare, view.nodes_where(|node| !node.is_up()) - spare);
    for (nodes, action) in [(unborn, Action::Start(unborn)), (stopped, Action::Restart(stopped))] {
        if !nodes.is_empty() {
            trial.act(action)?;
        }
    }
    Ok(())
}

/// What the page would have said at one moment, to hold against what happens next.
struct Claim {
    impasse: Impasse,
    text: Text,
    leader: Option<(NodeId, Term)>,
    since: EventId,
}

impl Claim {
    fn of(trial: &Trial) -> Option<Self> {
        let (view, past) = (trial.view(), trial.timeline.past());
        Some(Self {
            impasse: search::impasse(view, past)?,
            text: explain::stuck(view, past)?.text,
            leader: view.leader().map(|leader| (leader.id, leader.term)),
            since: past.event_count(),
        })
    }

    fn check(&self, trial: &Trial) -> Checked {
        let past = trial.timeline.past();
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
        require(!unaided.any(refutes), Check::Stuck, || format!("The run went on after “{}”", self.text))
    }
}
