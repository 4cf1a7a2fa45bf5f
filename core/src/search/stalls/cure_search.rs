//! Tries repairs on copies of the run, to find the fewest that end a stall and do no harm.

use super::aftermath::Aftermath;
use super::attempt::{Setback, reach};
use super::cure::{Cure, CureHarm};
use super::goal::Goal;
use super::repairs::{forgetful_voters, interventions, repairs, starts_a_blank_node};
use crate::history::OperationRecord;
use crate::model::{Action, KeyRequest, NodeId, Verb, View};
use crate::timeline::Timeline;
use itertools::Itertools;

/// The work that one search may use.
const BUDGET: u64 = 600_000;
/// How many cures of one command each are worth showing.
const MOST_CURES: usize = 3;
const MOST_COMBINATIONS: usize = 100;

pub struct CureSearch<'a> {
    /// At its end.
    timeline: &'a Timeline,
    view: View,
    goal: Goal,
    /// The place of the operation to send again after the repairs.
    first_try: Option<usize>,
    spent: u64,
    tested: Vec<(Vec<Action>, Result<Cure, Setback>)>,
}

impl<'a> CureSearch<'a> {
    pub fn new(timeline: &'a Timeline, goal: Goal) -> Self {
        Self { timeline, view: timeline.view(), goal, first_try: None, spent: 0, tested: Vec::new() }
    }

    pub fn asking_again(timeline: &'a Timeline, place: usize) -> Self {
        Self { first_try: Some(place), ..Self::new(timeline, Goal::NewAnswer) }
    }

    pub fn has_met_a_limit(&self) -> bool {
        self.tested.iter().any(|(_, result)| *result == Err(Setback::PastLimit))
    }

    /// The smallest safe cures, and then the harmful ones that a reader might take for their equals.
    /// If no cure is safe, the smallest that only risk harm, or else the smallest that do it.
    pub fn cures(&mut self) -> Vec<Cure> {
        let harmless = self.smallest(|cure| !cure.did_harm());
        if harmless.is_empty() {
            return self.smallest(|_| true);
        }
        let safe = if harmless.iter().all(Cure::is_safe) { harmless.clone() } else { self.smallest(Cure::is_safe) };
        let best = if safe.is_empty() { harmless } else { safe };
        let short = self.tested.iter().filter(|(repairs, _)| repairs.len() <= 1);
        let harmful = short.filter_map(|(_, result)| result.clone().ok()).filter(|cure| !cure.is_safe());
        let worst = harmful.filter(|cure| !best.contains(cure)).min_by_key(|cure| !cure.did_harm());
        best.into_iter().chain(worst).collect()
    }

    /// Time alone; or else single repairs; or else the fewest commands that the budget lets it find.
    fn smallest(&mut self, is_wanted: fn(&Cure) -> bool) -> Vec<Cure> {
        let (repairs, view) = (repairs(&self.view), self.view.clone());
        let mut test = |actions: &[Action], budget| self.test_within(actions, budget).ok().filter(is_wanted);
        if let Some(cure) = test(&[], BUDGET) {
            return vec![cure];
        }
        let singles: Vec<_> =
            repairs.chunks(1).filter_map(|repair| test(repair, BUDGET / 2)).take(MOST_CURES).collect();
        if !singles.is_empty() {
            return singles;
        }
        let careful = repairs.iter().filter(|repair| !starts_a_blank_node(&view, repair)).cloned().collect_vec();
        let first_steps = [Vec::new()].into_iter().chain(interventions(&view));
        let everything = first_steps.flat_map(|first| [&careful, &repairs].map(|rest| [&first[..], rest].concat()));
        // One repair can spoil the others, as the restart of a removed node can.
        let all_but_one = (0..repairs.len()).map(|nth| without(&repairs, nth));
        let Some(mut fewest) = everything.chain(all_but_one).find(|actions| test(actions, BUDGET).is_some()) else {
            return Vec::new();
        };
        for nth in (0..fewest.len()).rev() {
            if test(&without(&fewest, nth), BUDGET).is_some() {
                fewest.remove(nth);
            }
        }
        let fewer = (2..fewest.len()).flat_map(|size| repairs.iter().cloned().combinations(size));
        let mut candidates = fewer.take(MOST_COMBINATIONS).chain([fewest]);
        candidates.find_map(|actions| test(&actions, BUDGET)).into_iter().collect()
    }

    pub fn test(&mut self, repairs: &[Action]) -> Result<Cure, Setback> {
        self.test_within(repairs, BUDGET)
    }

    fn test_within(&mut self, repairs: &[Action], budget: u64) -> Result<Cure, Setback> {
        if let Some((_, result)) = self.tested.iter().find(|(tested, _)| tested == repairs) {
            return result.clone();
        }
        if self.spent >= budget {
            return Err(Setback::PastLimit);
        }
        let reached = match self.first_try {
            Some(place) => self.ask_again(repairs, place),
            None => self.reach(repairs),
        };
        let result = reached.and_then(|cure| self.with_its_harm(cure));
        self.tested.push((repairs.to_vec(), result.clone()));
        result
    }

    /// Only whether `actions` reach the goal, whatever comes of them later.
    pub fn reach(&mut self, actions: &[Action]) -> Result<Cure, Setback> {
        let mut world = self.timeline.world().clone();
        let cure = reach(self.timeline, &mut world, self.goal, actions);
        self.spent += world.work() - self.timeline.world().work() + world.bulk() / 16;
        cure
    }

    /// The cluster may need time to elect a leader, which turns reads away until it has committed something.
    fn ask_again(&mut self, repairs: &[Action], place: usize) -> Result<Cure, Setback> {
        let (record, mut world) = (&self.timeline.past().operations()[place], self.timeline.world().clone());
        repairs.iter().try_for_each(|repair| world.perform(repair, |_| {})).map_err(|_| Setback::NoProgress)?;
        let (mut waited, mut result) = (0, Err(Setback::NoProgress));
        for ticks in [0, 1, 3, 10].map(|timeouts| timeouts * self.view.settings.election_tick) {
            let work = world.work();
            world.perform(&Action::Run(ticks - waited), |_| {}).map_err(|_| Setback::PastLimit)?;
            (waited, self.spent) = (ticks, self.spent + world.work() - work);
            if let Some(leader) = world.view_of_nodes().leader() {
                let wait = (ticks > 0).then_some(Action::Run(ticks));
                result = self
                    .reach(&repairs.iter().cloned().chain(wait).chain([request_of(record, leader.id)]).collect_vec());
            }
            if result != Err(Setback::NoProgress) || self.spent >= BUDGET {
                break;
            }
        }
        result
    }

    fn with_its_harm(&mut self, cure: Cure) -> Result<Cure, Setback> {
        let mut aftermath = Aftermath::new(self.timeline);
        let leaders_log = aftermath.play(&cure);
        self.spent += aftermath.work() + self.timeline.past().entries().len() as u64;
        let risk = || {
            forgetful_voters(&self.view, self.timeline.past(), &cure.actions).if_any().map(CureHarm::ForgetfulVoters)
        };
        Ok(Cure { harm: aftermath.harm(&leaders_log?, self.first_try).or_else(risk), ..cure })
    }
}

fn without(actions: &[Action], nth: usize) -> Vec<Action> {
    [&actions[..nth], &actions[nth + 1..]].concat()
}

fn request_of(record: &OperationRecord, leader: NodeId) -> Action {
    let KeyRequest { key, verb } = &record.request;
    match (record.client, verb) {
        (None, &Verb::Get { local }) => Action::Read { node: leader, key: (**key).into(), local },
        (None, _) => Action::Propose(leader, record.request.clone()),
        _ => Action::Ask { request: record.request.clone(), by: None, at: Some(leader) },
    }
}
