//! Plays on after a cure, to see whether it lasts and what it costs.

use super::attempt::{Setback, highest_commit, patience};
use super::cure::{Cure, CureHarm};
use super::goal::probe_at;
use crate::history::{Past, is_linearizable};
use crate::model::{Action, EventId, KeyRequest, Log, NodeId, OperationStatus, Term, Tick};
use crate::timeline::Timeline;
use std::collections::BTreeMap;

const MOST_WORK: u64 = 200_000;

/// A run that has been played on from `before`.
pub struct Aftermath<'a> {
    before: &'a Timeline,
    run: Timeline,
}

impl<'a> Aftermath<'a> {
    /// `before` must be at its end, as a fork is.
    pub fn new(before: &'a Timeline) -> Self {
        Self { before, run: before.clone() }
    }

    pub fn work(&self) -> u64 {
        self.run.world().work() - self.before.world().work()
    }

    /// Plays the cure and ten of the longest election timeouts. One node must lead through the last
    /// five, and must then acknowledge a new write. Returns that leader's log.
    pub fn play(&mut self, cure: &Cure) -> Result<Log, Setback> {
        cure.lines().into_iter().try_for_each(|action| self.apply(action))?;
        let five_timeouts = 5 * self.run.settings().long_wait();
        self.wait(five_timeouts)?;
        let leader = self.leader().ok_or(Setback::DoesNotLast)?;
        self.wait(five_timeouts)?;
        if self.leader() != Some(leader) {
            return Err(Setback::DoesNotLast);
        }
        self.write_at(leader.0)?;
        let view = self.run.world().view_of_nodes();
        view.leader().map(|leader| leader.log.clone()).ok_or(Setback::DoesNotLast)
    }

    /// `first_try` is the place of the operation that the cure sends again, if it does.
    pub fn harm(&self, leaders_log: &Log, first_try: Option<usize>) -> Option<CureHarm> {
        let (then, now) = (self.before.past(), self.run.past());
        let has_run_twice = first_try.is_some_and(|place| now.runs_of(&now.operations()[place]).next().is_some());
        let has_wrong_answer = || is_linearizable(now) == Some(false) && is_linearizable(then) != Some(false);
        self.lost_write(leaders_log)
            .map(CureHarm::LosesWrite)
            .or(now.violations().get(then.violations().len()).map(|broken| CureHarm::Breaks(broken.property)))
            .or(has_run_twice.then_some(CureHarm::RunsTwice))
            .or_else(|| has_wrong_answer().then_some(CureHarm::WrongAnswer))
    }

    /// A write that was lost before the cure is not the cure's doing, unless the cure removes its last copy.
    fn lost_write(&self, leaders_log: &Log) -> Option<KeyRequest> {
        let (then, now, view) = (self.before.past(), self.run.past(), self.before.world().view_of_nodes());
        // A write that was tried again has several entries, of which one is enough.
        let mut writes = BTreeMap::<EventId, (&KeyRequest, Vec<_>)>::new();
        for entry in now.entries().iter().map(|made| &made.entry).filter(|entry| entry.write().is_some()) {
            if let Some(record) = now.operation_of(entry).filter(|record| now.status(record) == OperationStatus::Ok) {
                writes.entry(record.began).or_insert((&record.request, Vec::new())).1.push(entry);
            }
        }
        let lost = writes.into_values().find(|(_, entries)| {
            let is_in = |log: &Log| entries.iter().any(|entry| log.holds(entry));
            let is_held = |past: Past| entries.iter().any(|entry| !past.holders(entry).is_empty());
            let was_acknowledged =
                entries.iter().any(|entry| then.entry(entry.key).is_some() && then.success_of(entry).is_some());
            let was_missing = view.leader().is_some_and(|leader| !is_in(&leader.log));
            let was_lost = was_acknowledged && (!is_held(then) || (was_missing && is_held(now)));
            !is_in(leaders_log) && !was_lost
        });
        lost.map(|(request, _)| request.clone())
    }

    fn write_at(&mut self, leader: NodeId) -> Result<(), Setback> {
        let (place, start) = (self.run.past().operations().len(), self.run.world().view_of_nodes());
        let (mut commit, mut ticks_left) = (highest_commit(&start), patience(&start));
        self.apply(probe_at(leader))?;
        loop {
            let past = self.run.past();
            match past.operations().get(place).map(|record| past.status(record)) {
                Some(OperationStatus::Ok) => return Ok(()),
                Some(OperationStatus::Pending) if ticks_left > 0 => self.wait(1)?,
                _ => return Err(Setback::DoesNotLast),
            }
            // The write may stand behind a backlog.
            let latest = highest_commit(&self.run.world().view_of_nodes());
            let is_advancing = latest > commit && start.node(leader).is_some_and(|it| commit <= it.log.last().index);
            (commit, ticks_left) = (latest, if is_advancing { patience(&start) } else { ticks_left - 1 });
        }
    }

    fn leader(&self) -> Option<(NodeId, Term)> {
        self.run.world().view_of_nodes().leader().map(|leader| (leader.id, leader.term))
    }

    fn wait(&mut self, ticks: Tick) -> Result<(), Setback> {
        (0..ticks).try_for_each(|_| self.apply(Action::Run(1)))
    }

    fn apply(&mut self, action: Action) -> Result<(), Setback> {
        let is_played = self.work() < MOST_WORK && self.run.extend(action).is_ok();
        if is_played { Ok(()) } else { Err(Setback::PastLimit) }
    }
}
