//! Claims, and whether they hold.

use super::probe::{ClaimContext, Probe, Value};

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
        let holds = |claim: &Claim| claim.probe.read(context).is_ok_and(|found| claim.is_met_by(&found));
        self.alternatives.iter().any(|claims| claims.iter().all(holds))
    }

    /// Whether it would hold if the explanations were worded as its `said` claims have it.
    pub(in crate::script) fn holds_but_for_wording(&self, context: &ClaimContext) -> bool {
        let holds = |claim: &Claim| matches!(claim.probe, Probe::Said(_)) || claim.check(context).is_ok();
        self.alternatives.iter().any(|claims| claims.iter().all(holds))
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
        if self.is_met_by(&found) { Ok(()) } else { Err(format!("{} is {found}", self.probe)) }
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
