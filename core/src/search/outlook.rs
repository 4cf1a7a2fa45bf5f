//! The search for both of an entry's endings, and for the moment that settled it.

use super::future::FutureSearch;
use super::proof::{Proof, Verdict, prove};
use crate::history::Past;
use crate::model::{Action, Entry, EventId, Fate};
use crate::timeline::{Timeline, World};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub verdict: Verdict,
    /// Why it is settled, if that was shown.
    pub proof: Option<Proof>,
    /// Commands after which the entry is committed; empty if it already is.
    pub commit: Option<Vec<Action>>,
    /// Commands after which no node holds it; empty if none does.
    pub overwrite: Option<Vec<Action>>,
    /// The last event of the arrival, tick or command that settled its fate.
    /// There is none if stated logs settle it from the start.
    pub point_of_no_return: Option<EventId>,
}

/// The whole search at once.
pub fn outlook(timeline: &Timeline, entry: &Rc<Entry>) -> Outlook {
    let mut search = Search::new(timeline, entry);
    loop {
        if let Some(outlook) = search.advance(timeline) {
            return outlook;
        }
    }
}

/// Commands that bring `entry` to `fate`, sought even where an argument says that there are none.
pub fn steer(timeline: &Timeline, entry: &Rc<Entry>, fate: Fate) -> Option<Vec<Action>> {
    let mut search = FutureSearch::new(&timeline.view(), timeline.past(), entry, fate, true);
    while search.advance(timeline.world()) {}
    search.future()
}

/// A search that goes one short attempt at a time, so that a page can stay responsive.
pub struct Search {
    entry: Rc<Entry>,
    proof: Option<Proof>,
    commit: FutureSearch,
    overwrite: FutureSearch,
    /// The fate was not shown to be settled before the first cursor, and was at the second.
    settled_between: (usize, usize),
}

impl Search {
    pub fn new(timeline: &Timeline, entry: &Rc<Entry>) -> Self {
        let (view, past) = (timeline.view(), timeline.past());
        let proof = prove(&view, past, entry);
        let can_commit = proof.as_ref().is_none_or(|proof| proof.verdict() != Verdict::Doomed);
        let can_be_overwritten = proof.as_ref().is_none_or(|proof| proof.verdict() == Verdict::Doomed);
        let born = past.entry(entry.key).map_or(0, |record| timeline.cursor_after(record.born));
        let settled = past.commit_of(entry).map_or(timeline.cursor(), |commit| timeline.cursor_after(commit));
        Self {
            commit: FutureSearch::new(&view, past, entry, Fate::Committed, can_commit),
            overwrite: FutureSearch::new(&view, past, entry, Fate::Overwritten, can_be_overwritten),
            settled_between: (if proof.is_some() { born } else { settled }, settled),
            entry: entry.clone(),
            proof,
        }
    }

    /// Does one attempt, and returns the outlook once there are no more. `timeline` must not have moved.
    pub fn advance(&mut self, timeline: &Timeline) -> Option<Outlook> {
        if self.commit.advance(timeline.world()) || self.overwrite.advance(timeline.world()) {
            return None;
        }
        let (low, high) = self.settled_between;
        if low < high {
            let middle = low.midpoint(high);
            let was_settled = self.was_settled(&timeline.world_at(middle), timeline.past_at(middle));
            self.settled_between = if was_settled { (low, middle) } else { (middle + 1, high) };
            return None;
        }
        Some(self.conclude(timeline))
    }

    fn was_settled(&self, world: &World, past: Past) -> bool {
        let is_doomed = |proof: &Proof| proof.verdict() == Verdict::Doomed;
        prove(&world.view(), past, &self.entry).as_ref().map(is_doomed) == self.proof.as_ref().map(is_doomed)
    }

    /// One step can hold many arrivals and then a tick, so it is played again a part at a time.
    fn settling_event(&self, timeline: &Timeline) -> EventId {
        let cursor = self.settled_between.1;
        let (mut world, past) = (timeline.world_at(cursor - 1), timeline.past_at(cursor));
        let mut end = timeline.events_of(cursor).start;
        for part in timeline.parts_of(cursor) {
            // It succeeded when first played.
            let _ = world.perform(&part, |_| {});
            end += world.drain_events().count();
            if past.before(end).entry(self.entry.key).is_some() && self.was_settled(&world, past.before(end)) {
                break;
            }
        }
        end - 1
    }

    fn conclude(&self, timeline: &Timeline) -> Outlook {
        let (commit, overwrite) = (self.commit.future(), self.overwrite.future());
        let verdict = match &self.proof {
            Some(proof) => proof.verdict(),
            None if commit.is_some() && overwrite.is_some() => Verdict::Open,
            None => Verdict::Unknown,
        };
        Outlook {
            verdict,
            proof: self.proof.clone(),
            commit,
            overwrite,
            point_of_no_return: (self.proof.is_some()
                && !timeline.past().endangers_logs()
                && self.settled_between.1 > 0)
                .then(|| self.settling_event(timeline)),
        }
    }
}
