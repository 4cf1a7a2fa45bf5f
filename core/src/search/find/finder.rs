//! Shares a budget of work among several searches, and judges what they find.

use super::attempt::MovePlayer;
use super::breadth::Breadth;
use super::move_set::MoveSet;
use super::predicate::{Interests, Predicate};
use super::shrink::Shrinker;
use crate::model::{Action, BreakableRule, ReadMode, ReadyLoop, Settings};
use crate::search::mover::Mover;
use crate::timeline::Timeline;
use crate::twin::{Change, Twin};
use std::rc::Rc;

const BUDGET: u64 = 8_000_000;
/// What more is spent once there is a second-best answer.
const PATIENCE: u64 = BUDGET / 4;
/// A longer run is not played again under other settings.
const MOST_WORK_TO_REPLAY: u64 = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Empty if the predicate holds already.
    pub found: Option<Vec<Action>>,
    /// Failing that: a run that meets the predicate, but does so with the rules mended too.
    pub regardless: Option<Vec<Action>>,
    /// Failing that too: settings under which one was found.
    pub better_settings: Option<Settings>,
    pub states: usize,
    /// The most moves in a row that any of the searches has tried in full.
    pub depth: u32,
}

/// A moment to search from: the run's own, or the same under other settings.
struct Start {
    timeline: Rc<Timeline>,
    /// The same with no rule broken, if one is.
    mended: Option<Timeline>,
}

/// A search that goes one short attempt at a time, so that a page can stay responsive.
pub struct Finder {
    predicate: Box<dyn Predicate>,
    interests: Interests,
    /// The run's own comes first.
    starts: Vec<Start>,
    /// Each with its place in `starts`, and how many times dearer its work counts.
    searches: Vec<(Breadth, usize, u64)>,
    budget: u64,
    /// The work of judging, which no search counts.
    judging: u64,
    shrinker: Option<(Shrinker, bool)>,
    report: Report,
}

/// The whole search at once.
pub fn find(timeline: &Timeline, predicate: impl Predicate + 'static) -> Report {
    let mut finder = Finder::new(timeline, predicate);
    while finder.advance() {}
    finder.report()
}

impl Finder {
    /// It searches from the cursor.
    pub fn new(timeline: &Timeline, predicate: impl Predicate + 'static) -> Self {
        let (timeline, interests) = (timeline.fork(), predicate.interests());
        let report = Report { found: predicate.check(&timeline).0.then(Vec::new), ..Report::default() };
        let broken = timeline.view().broken_rules();
        let is_worth_replaying = !broken.is_empty() && timeline.world().work() <= MOST_WORK_TO_REPLAY;
        let others = other_settings(timeline.settings()).into_iter().filter(|_| is_worth_replaying);
        let twins = others.map(|settings| Twin::played(&timeline, Change::Settings(settings)));
        let others: Vec<_> =
            twins.filter(|twin| twin.stop.is_none()).map(|twin| Start::new(twin.timeline().clone())).collect();
        let starts: Vec<_> = [Start::new(timeline)].into_iter().chain(others).collect();

        let is_about_answers = interests.goes_beyond_safety && broken.iter().any(BreakableRule::protects_answers);
        let main = if is_about_answers { MoveSet::Clients } else { MoveSet::Logs };
        let mut plan = vec![(0, MoveSet::Logs, 1), (0, MoveSet::Everything, 2)];
        plan.extend(interests.goes_beyond_safety.then_some((0, MoveSet::Clients, 1)));
        plan.extend((1..starts.len()).map(|start| (start, main, 3)));
        let search = |(start, move_set, weight): (usize, _, _)| {
            (Breadth::new(starts[start].timeline.clone(), move_set), start, weight)
        };
        let searches = plan.into_iter().map(search).collect();
        Self {
            predicate: Box::new(predicate),
            interests,
            starts,
            searches,
            budget: BUDGET,
            judging: 0,
            shrinker: None,
            report,
        }
    }

    pub fn work(&self) -> u64 {
        self.judging + self.searches.iter().map(|(search, ..)| search.work).sum::<u64>()
    }

    /// How much of the budget is spent.
    pub fn percent(&self) -> u32 {
        (self.work() * 100 / self.budget).min(100) as u32
    }

    /// As things stand.
    pub fn report(&self) -> Report {
        let own = || self.searches.iter().filter(|(_, start, _)| *start == 0).map(|(search, ..)| search);
        let (states, depth) = (own().map(Breadth::states).sum(), own().map(Breadth::depth).max().unwrap_or(0));
        match self.report.clone() {
            Report { found: found @ Some(_), .. } => Report { found, states, depth, ..Report::default() },
            report => Report { states, depth, ..report },
        }
    }

    /// Does one attempt, and returns false if the search is over.
    pub fn advance(&mut self) -> bool {
        if let Some((shrinker, is_rules_doing)) = self.shrinker.take() {
            self.shrink(shrinker, is_rules_doing);
            return true;
        }
        let is_over = self.report.found.is_some() || self.work() >= self.budget;
        let live = self.searches.iter_mut().filter(|(search, ..)| !is_over && !search.is_exhausted());
        let Some((search, start, _)) = live.min_by_key(|(search, _, weight)| search.work * weight) else {
            return false;
        };
        if let Some(found) = search.advance(&*self.predicate, &self.interests) {
            let start = *start;
            self.judge(found, start);
        }
        true
    }

    fn judge(&mut self, found: Vec<Action>, start: usize) {
        let is_rules_doing = self.starts[start].owes_it_to_rules(&found, &*self.predicate, &mut self.judging);
        match (start, is_rules_doing) {
            (0, true) => self.shrinker = Some((Shrinker::new(found), true)),
            (0, false) if self.report.regardless.is_none() => self.shrinker = Some((Shrinker::new(found), false)),
            (1.., true) => {
                self.report.better_settings = Some(*self.starts[start].timeline.settings());
                let (own, others): (Vec<_>, Vec<_>) = self.searches.drain(..).partition(|(_, start, _)| *start == 0);
                self.judging += others.iter().map(|(search, ..)| search.work).sum::<u64>();
                self.searches = own;
            }
            _ => return,
        }
        self.budget = self.budget.min(self.work() + PATIENCE);
    }

    fn shrink(&mut self, mut shrinker: Shrinker, is_rules_doing: bool) {
        let Self { starts, predicate, judging, .. } = self;
        let works = |found: &[Action]| {
            meets(&starts[0].timeline, found, &**predicate, judging)
                && (!is_rules_doing || starts[0].owes_it_to_rules(found, &**predicate, judging))
        };
        match (shrinker.advance(works), is_rules_doing) {
            (true, _) => self.shrinker = Some((shrinker, is_rules_doing)),
            (false, true) => self.report.found = Some(shrinker.best),
            (false, false) => self.report.regardless = Some(shrinker.best),
        }
    }
}

impl Start {
    fn new(timeline: Timeline) -> Self {
        let view = timeline.view();
        let mended = (!view.broken_rules().is_empty()).then(|| {
            // Where the twin cannot be played, all that can be done is to mend the rules from here on.
            let twin = Some(Twin::played(&timeline, Change::Mended(None))).filter(|twin| twin.stop.is_none());
            twin.map(|twin| twin.timeline().clone()).unwrap_or_else(|| {
                let mut attempt = MovePlayer::new(&timeline, None);
                attempt.play(Action::Mend(view.nodes_where(|_| true), None));
                attempt.timeline
            })
        });
        Self { timeline: Rc::new(timeline), mended }
    }

    /// Any run will do if no rule is broken.
    fn owes_it_to_rules(&self, found: &[Action], predicate: &dyn Predicate, work: &mut u64) -> bool {
        self.mended.as_ref().is_none_or(|mended| !meets(mended, found, predicate, work))
    }
}

fn meets(start: &Timeline, found: &[Action], predicate: &dyn Predicate, work: &mut u64) -> bool {
    let mut attempt = MovePlayer::new(start, None);
    let holds = found.iter().all(|action| attempt.play(action.clone())) && attempt.check(predicate);
    *work += attempt.work;
    holds
}

/// Those that are known to hide failures, each turned the other way.
fn other_settings(&settings: &Settings) -> Vec<Settings> {
    let others = [
        Settings { batching: false, ..settings },
        Settings { pre_vote: false, ..settings },
        Settings { check_quorum: false, reads: ReadMode::Index, ..settings },
        Settings { ready_loop: ReadyLoop::Async, ..settings },
    ];
    others.into_iter().filter(|other| *other != settings).collect()
}
