//! Plays commands on a copy of the cluster, and waits for a goal.

use super::cure::Cure;
use super::goal::Goal;
use crate::model::{Action, Index, LinkConditions, Pace, Tick, View};
use crate::timeline::{Timeline, World};

const MOST_WORK: u64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    /// A command was refused, or the goal was not reached in time.
    NoProgress,
    /// The goal was reached, but later the cluster had no steady leader that takes writes.
    DoesNotLast,
    /// The leader was still committing older entries when the work ran out.
    Backlog,
    /// The test met a limit of the run or its own, so it shows nothing.
    PastLimit,
}

/// `world` is a copy of `timeline`'s. Nothing has looked for harm in the cure that this returns.
pub fn reach(timeline: &Timeline, world: &mut World, mut goal: Goal, actions: &[Action]) -> Result<Cure, Setback> {
    let (past, start, asks_again) = (timeline.past(), world.view_of_nodes(), goal == Goal::NewAnswer);
    for action in actions {
        if matches!(action, Action::Tick { count, .. } if u64::from(*count) > MOST_WORK) {
            return Err(Setback::NoProgress);
        }
        if asks_again {
            world.drain_events().for_each(drop);
        }
        world.perform(action, |_| {}).map_err(|_| Setback::NoProgress)?;
    }
    let most_work = world.work() + MOST_WORK;
    let (mut commit, mut deadline) = (highest_commit(&start), patience(&start));
    let backlog_end = start.leader().map_or(0, |leader| leader.log.last().index);
    let mut ticks = 0;
    loop {
        let view = world.view_of_nodes();
        let reached = world.drain_events().find_map(|event| goal.reached_by(past, &view, &event.kind));
        if let Some(node) = reached.and_then(|node| view.node(node)) {
            return Ok(Cure {
                actions: actions.to_vec(),
                ticks,
                node: node.id,
                term: node.term,
                asks_again,
                harm: None,
            });
        }
        // A leader that is working through a backlog is given as long as it takes.
        if highest_commit(&view) > commit && commit < backlog_end {
            (commit, deadline) = (highest_commit(&view), ticks + patience(&start));
        }
        if ticks >= deadline {
            return Err(Setback::NoProgress);
        }
        if world.work() > most_work {
            return Err(if deadline > patience(&start) { Setback::Backlog } else { Setback::PastLimit });
        }
        let mut next = goal.probe(past, &view).into_iter().chain([Action::Run(1)]);
        next.try_for_each(|action| world.perform(&action, |_| {})).map_err(|_| Setback::PastLimit)?;
        ticks += 1;
    }
}

pub fn highest_commit(view: &View) -> Index {
    view.nodes.iter().map(|node| node.commit).max().unwrap_or(0)
}

/// How long an attempt waits: ten election timeouts, and a few round trips of whatever is slow.
pub fn patience(view: &View) -> Tick {
    let paces = view.nodes.iter().flat_map(|node| [node.disk_pace, node.apply_pace]);
    let paces = paces.filter_map(|pace| if let Pace::Delayed(ticks) = pace { Some(ticks) } else { None });
    let LinkConditions { general, exceptions } = &view.conditions;
    let delays =
        exceptions.iter().map(|(_, conditions)| conditions).chain([general]).map(|conditions| conditions.max_delay);
    let timeouts =
        view.clients.values().filter(|client| client.pending.is_some()).map(|client| client.settings.timeout);
    5 * view.settings.long_wait() + 8 * paces.chain(delays).max().unwrap_or(0) + timeouts.max().unwrap_or(0)
}
