//! Claims, and whether they hold.

use super::probe::{ClaimContext, NodeProbe, Probe, Value};
use super::wording;
use crate::script::text::quoted;

/// Holds if all the claims of any one alternative do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    pub(super) alternatives: Vec<Vec<Claim>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub negated: bool,
    pub probe: Probe,
    pub comparison: Comparison,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    AtLeast,
    AtMost,
    Above,
    Below,
    Includes,
}

impl Expectation {
    /// If it does not hold, says what the run has instead.
    pub fn check(&self, context: &ClaimContext) -> Result<(), String> {
        let mut findings = Vec::new();
        for claims in &self.alternatives {
            match claims.iter().find_map(|claim| claim.check(context).err()) {
                Some(finding) => findings.push(finding),
                None => return Ok(()),
            }
        }
        findings.dedup();
        Err(findings.join(", and "))
    }

    /// As [`Self::check`], without the cost of saying why not.
    pub fn holds(&self, context: &ClaimContext) -> bool {
        self.alternatives.iter().any(|claims| claims.iter().all(|claim| claim.holds(context)))
    }

    /// Whether any of its claims is a `said`, which a later release can make true or false.
    pub fn quotes_wording(&self) -> bool {
        self.alternatives.iter().flatten().any(Claim::is_about_wording)
    }

    /// Whether it can become true in a tick in which nothing happens.
    pub fn reads_the_clock(&self) -> bool {
        self.alternatives.iter().flatten().any(|claim| claim.probe == Probe::Tick)
    }

    pub fn reads_the_crates_log(&self) -> bool {
        self.alternatives.iter().flatten().any(|claim| matches!(claim.probe, Probe::Node(_, NodeProbe::Logged(_))))
    }

    /// The same without the `said` claims that are false here, if the rest then holds.
    pub fn without_old_wording(&self, context: &ClaimContext) -> Option<Self> {
        let is_kept = |claim: &&Claim| !claim.is_about_wording() || claim.holds(context);
        let kept = |claims: &Vec<Claim>| claims.iter().filter(is_kept).cloned().collect();
        Some(Self { alternatives: self.alternatives.iter().map(kept).collect() }).filter(|rest| rest.holds(context))
    }

    /// The work of one check, in the units of the run's limit.
    pub(in crate::script) fn cost(&self, context: &ClaimContext) -> u64 {
        self.alternatives.iter().flatten().map(|claim| claim.probe.cost(context)).sum()
    }
}

impl Claim {
    fn check(&self, context: &ClaimContext) -> Result<(), String> {
        // A claim about something that does not exist is false, negated or not.
        let found = self.probe.read(context)?;
        match &self.probe {
            _ if self.is_met_by(&found) => Ok(()),
            Probe::Said(text) => Err(wording::instead_of(text, context.timeline)),
            Probe::Node(node, NodeProbe::Logged(text)) => {
                Err(format!("{node} has {} log line with {}", if self.negated { "a" } else { "no" }, quoted(text)))
            }
            probe => Err(format!("{probe} is {found}")),
        }
    }

    fn holds(&self, context: &ClaimContext) -> bool {
        self.probe.read(context).is_ok_and(|found| self.is_met_by(&found))
    }

    fn is_about_wording(&self) -> bool {
        matches!(self.probe, Probe::Said(_))
    }

    pub(super) fn is_met_by(&self, found: &Value) -> bool {
        let holds = match (self.comparison, found, &self.value) {
            (Comparison::Equal, ..) => *found == self.value,
            (Comparison::Unequal, ..) => *found != self.value,
            (Comparison::AtLeast, Value::Number(found), Value::Number(value)) => found >= value,
            (Comparison::AtMost, Value::Number(found), Value::Number(value)) => found <= value,
            (Comparison::Above, Value::Number(found), Value::Number(value)) => found > value,
            (Comparison::Below, Value::Number(found), Value::Number(value)) => found < value,
            (Comparison::Includes, Value::List(found), Value::List(values)) => {
                values.iter().all(|value| found.contains(value))
            }
            _ => false,
        };
        holds != self.negated
    }
}
