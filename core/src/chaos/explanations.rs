//! Asks for every sort of explanation as a run goes, and has what each states checked.

use super::check::{Check, CheckResult, require};
use super::chronicle::Chronicle;
use super::tally::Tally;
use super::{cures, statements};
use crate::explain::{self, DatedFact, Sentence, Text};
use crate::model::EventId;
use crate::search;
use crate::timeline::Timeline;

pub struct ExplanationChecker<'a> {
    pub timeline: &'a Timeline,
    pub chronicle: &'a Chronicle,
    pub tally: &'a mut Tally,
}

impl ExplanationChecker<'_> {
    /// `event` is the one that `text` explains, or None if it speaks of the present.
    fn text(&mut self, text: &Text, event: Option<EventId>) -> CheckResult {
        require(text.to_string().ends_with('.'), Check::Wording, || format!("“{text}” is unfinished"))?;
        for statement in text.statements() {
            let statement = DatedFact { event: statement.event.or(event), ..statement.clone() };
            let verdict = statements::is_true(self.chronicle, &statement);
            self.tally.add_statement(&statement.fact, verdict.is_some());
            require(verdict != Some(false), Check::Wording, || format!("“{text}” is false in {statement:?}"))?;
        }
        Ok(())
    }

    pub fn sentence(&mut self, sentence: &Sentence, event: Option<EventId>) -> CheckResult {
        sentence.rule.iter().for_each(|rule| self.tally.count(rule));
        self.text(&sentence.text, event)
    }

    /// Each event's own sentence, and what a story and a headline make of them together.
    pub fn step(&mut self, cursor: usize) -> CheckResult {
        let (past, ids) = (self.timeline.past_at(cursor), self.timeline.events_of(cursor));
        let broken = past.violations().iter().filter(|broken| ids.contains(&broken.at));
        let broken = broken.map(|broken| (broken.at, explain::violation(past, broken)));
        let own = ids.clone().filter_map(|id| Some((id, explain::sentence(past, id)?))).chain(broken);
        let mut all =
            own.chain(explain::highlights(self.timeline, cursor)).chain(explain::most_important(past, ids.clone()));
        all.try_for_each(|(id, sentence)| self.sentence(&sentence, Some(id)))
    }

    /// What each node waits for, where every entry stands, and the lives of the latest so many.
    pub fn entries(&mut self, lives: usize) -> CheckResult {
        let (view, past) = (self.chronicle.latest(), self.timeline.past());
        view.nodes.iter().flat_map(explain::backlog).try_for_each(|line| self.text(&line, None))?;
        for (nth, record) in past.entries().iter().rev().enumerate() {
            let standing = explain::standing(view, past, &record.entry);
            [standing.whereabouts].iter().chain(&standing.client).try_for_each(|text| self.text(text, None))?;
            let life = if nth < lives { explain::life_story(past, record.entry.key) } else { Vec::new() };
            life.iter().try_for_each(|line| self.text(&line.text, Some(line.event)))?;
        }
        Ok(())
    }

    /// The verdicts on the latest entry, and on the oldest that is uncommitted.
    pub fn outlooks(&mut self) -> CheckResult {
        let (view, past) = (self.chronicle.latest(), self.timeline.past());
        let uncommitted = past.entries().iter().find(|record| past.commit_of(&record.entry).is_none());
        for entry in uncommitted.into_iter().chain(past.entries().last()).map(|record| &record.entry) {
            let outlook = search::outlook(self.timeline, entry);
            outlook.proof.iter().for_each(|proof| self.tally.count(proof));
            self.text(&explain::reason(view, past, entry, &outlook), None)?;
            let settled = explain::point_of_no_return(past, &outlook).map(|line| line.first_tick);
            let committed = past.commit_of(entry).map(|commit| past.event(commit).tick);
            require(committed.is_none() || settled <= committed, Check::Wording, || {
                format!("{} is said to pass its point of no return after its commit", entry.position())
            })?;
        }
        Ok(())
    }

    pub fn stalls(&mut self) -> CheckResult {
        for stall in search::stalls(self.timeline) {
            let sentence = explain::stall(self.chronicle.latest(), self.timeline.past(), &stall);
            self.tally.count(&stall.kind);
            self.sentence(&sentence, None)?;
            for cure in &stall.cures {
                self.tally.cures += 1;
                self.tally.harmful_cures += u64::from(!cure.is_safe());
                cures::check(self.timeline, &stall, cure, &sentence.text.to_string())?;
            }
        }
        Ok(())
    }
}
