//! Asks for every sort of explanation as a run goes, and has what each states checked.

use super::check::{Check, CheckResult, require};
use super::chronicle::Chronicle;
use super::tally::Tally;
use super::{cures, statements};
use crate::explain::{self, DatedFact, Explanation, Told};
use crate::model::EventId;
use crate::search;
use crate::timeline::Timeline;

pub struct ExplanationChecker<'a> {
    pub timeline: &'a Timeline,
    pub chronicle: &'a Chronicle,
    pub tally: &'a mut Tally,
}

impl ExplanationChecker<'_> {
    /// `event` is the one that is explained, or None for the present.
    pub fn check(&mut self, explanation: &Explanation, event: Option<EventId>) -> CheckResult {
        let wording = explanation.wording();
        require(wording.to_string().ends_with('.'), Check::Wording, || format!("“{wording}” is unfinished"))?;
        self.tally.count(explanation);
        self.tally.count(&explanation.rule());
        for fact in explanation.facts() {
            let fact = DatedFact { event: fact.event.or(event), ..fact };
            let verdict = statements::is_true(self.chronicle, &fact);
            self.tally.add_statement(&fact.fact, verdict.is_some());
            require(verdict != Some(false), Check::Wording, || format!("“{wording}” is false in {fact:?}"))?;
        }
        Ok(())
    }

    fn check_present(&mut self, explanations: &[Explanation]) -> CheckResult {
        explanations.iter().try_for_each(|explanation| self.check(explanation, None))
    }

    fn check_told<'t>(&mut self, lines: impl IntoIterator<Item = &'t Told>) -> CheckResult {
        lines.into_iter().try_for_each(|told| self.check(&told.explanation, Some(told.last)))
    }

    /// Each event's own explanation, and the lines that fold them together.
    pub fn step(&mut self, cursor: usize) -> CheckResult {
        let past = self.timeline.past_at(cursor);
        let own: Vec<_> =
            self.timeline.events_of(cursor).filter_map(|id| Some(Told::at(id, explain::of_event(past, id)?))).collect();
        self.check_told(&own)?;
        self.check_told(explain::lines_of_step(self.timeline, cursor).iter().filter(|line| !own.contains(line)))
    }

    /// What each node waits for, where every entry stands, and the lives of the latest so many.
    pub fn entries(&mut self, lives: usize) -> CheckResult {
        let (view, past) = (self.chronicle.latest(), self.timeline.past());
        view.nodes.iter().try_for_each(|node| self.check_present(&explain::backlog(node)))?;
        for (nth, record) in past.entries().iter().rev().enumerate() {
            self.check_present(&explain::standing(view, past, &record.entry))?;
            if nth < lives {
                self.check_told(&explain::life_story(past, record.entry.key))?;
            }
        }
        Ok(())
    }

    /// The short story and its summary.
    pub fn story(&mut self) -> CheckResult {
        let story = explain::story(self.timeline, 0);
        self.check_told(story.iter().flat_map(|chapter| &chapter.stretches).map(|stretch| &stretch.told))?;
        self.check_present(&explain::summary(self.timeline, &story, None).results)
    }

    /// The verdicts on the latest entry, and on the oldest that is uncommitted.
    pub fn outlooks(&mut self) -> CheckResult {
        let (view, past) = (self.chronicle.latest(), self.timeline.past());
        let uncommitted = past.entries().iter().find(|record| past.commit_of(&record.entry).is_none());
        for entry in uncommitted.into_iter().chain(past.entries().last()).map(|record| &record.entry) {
            let outlook = search::outlook(self.timeline, entry);
            outlook.proof.iter().for_each(|proof| self.tally.count(proof));
            self.check_present(&explain::reason(view, past, entry, &outlook))?;
            let settled = explain::point_of_no_return(past, entry, &outlook);
            self.check_told(&settled)?;
            let tick = |id| past.event(id).tick;
            let is_in_time =
                past.commit_of(entry).is_none_or(|commit| settled.is_none_or(|told| tick(told.first) <= tick(commit)));
            require(is_in_time, Check::Wording, || {
                format!("{} is said to pass its point of no return after its commit", entry.position())
            })?;
        }
        Ok(())
    }

    pub fn stalls(&mut self) -> CheckResult {
        self.check_present(&explain::trouble(self.chronicle.latest(), self.timeline.past(), None))?;
        let stalls = search::stalls(self.timeline);
        if stalls.is_empty() {
            self.check(&explain::Obstacle::AllIsWell.into(), None)?;
        }
        for stall in stalls {
            let told = explain::stall(self.chronicle.latest(), self.timeline.past(), &stall);
            self.tally.count(&stall.kind);
            self.check_present(&told)?;
            for cure in &stall.cures {
                self.tally.cures += 1;
                self.tally.harmful_cures += u64::from(!cure.is_safe());
                cures::check(self.timeline, &stall, cure, &explain::passage(&told).to_string())?;
            }
        }
        Ok(())
    }
}
