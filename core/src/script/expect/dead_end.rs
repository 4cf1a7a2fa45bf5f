//! Arguments that a claim can never come to hold. Where none applies, nothing follows.

use super::claim::{Claim, Comparison, Expectation};
use super::probe::{ClaimContext, EntryProbe, Field, NodeProbe, Probe, Value};
use crate::explain::{DeadEnd, Quantity};
use crate::history::OperationRecord;
use crate::model::{Entry, Fate, Keyword, NodeId, NodeSet, OperationStatus};
use crate::search::{Proof, Verdict, prove};
use std::rc::Rc;

/// What whoever steers the run is able to do.
#[derive(Clone, Copy)]
pub struct Means {
    pub can_write: bool,
    /// By wiping a disk or breaking a rule.
    pub can_undo_raft: bool,
}

impl Expectation {
    /// Why no commands within these means can make it hold, if that can be proved.
    pub fn dead_end(&self, context: &ClaimContext, means: Means) -> Option<DeadEnd> {
        let is_undone = context.past.has_broken_a_rule()
            || context.past.last_edit().is_some()
            || context.view.nodes.iter().any(|node| node.ever_wiped);
        let judge = Judge { context, means, raft_holds: !means.can_undo_raft && !is_undone };
        let reason = |claims: &Vec<Claim>| claims.iter().find_map(|claim| judge.rules_out(claim));
        self.alternatives.iter().map(reason).collect::<Option<Vec<_>>>()?.into_iter().next()
    }
}

struct Judge<'a> {
    context: &'a ClaimContext<'a>,
    means: Means,
    /// Whether Raft's promises have held so far, and must go on holding.
    raft_holds: bool,
}

impl Judge<'_> {
    fn rules_out(&self, claim: &Claim) -> Option<DeadEnd> {
        let (past, probe) = (self.context.past, &claim.probe);
        if let Probe::Entry(_, EntryProbe::Verdict) = probe {
            return None;
        }
        let found = probe.read(self.context).ok().filter(|found| !claim.is_met_by(found))?;
        match probe {
            Probe::Entry(name, EntryProbe::Description) => self.fate(claim, past.find(name)?),
            Probe::Entry(name, EntryProbe::Holders | EntryProbe::Synced | EntryProbe::Applied) => {
                self.holders(claim, past.find(name)?)
            }
            Probe::Entry(name, EntryProbe::Index | EntryProbe::Term) => Some(DeadEnd::Placed(past.find(name)?.clone())),
            Probe::Operation(nth, _) => {
                let record = past.operations().get(*nth as usize - 1)?;
                past.ending(record)
                    .map(|_| DeadEnd::OperationEnded(*nth, past.status(record), past.value(record).cloned()))
            }
            Probe::Read(nth) => {
                let record = past.read(nth - 1)?;
                past.ending(record).map(|_| DeadEnd::ReadEnded(*nth, past.value(record).cloned()))
            }
            Probe::Reads => self.reads(claim),
            Probe::Linearizable if !claim.negated => Some(DeadEnd::NotLinearizable),
            Probe::Violations => {
                let wants_none = claim.is_met_by(&Value::List(Vec::new())) && claim.comparison == Comparison::Equal;
                (wants_none && !claim.negated).then_some(DeadEnd::SafetyBroken)
            }
            _ => {
                let (quantity, least) = self.floor(probe, &found)?;
                is_capped_below(claim, least).then_some(DeadEnd::TooHigh(quantity, least))
            }
        }
    }

    fn proof(&self, entry: &Rc<Entry>) -> Option<Proof> {
        let holds_anyway = |proof: &Proof| matches!(proof, Proof::Committed | Proof::Gone);
        prove(&self.context.view, self.context.past, entry).filter(|proof| self.raft_holds || holds_anyway(proof))
    }

    fn fate(&self, claim: &Claim, entry: &Rc<Entry>) -> Option<DeadEnd> {
        let asked = Fate::ALL.iter().find(|fate| claim.value == Value::words([fate.word()]))?;
        let proof = self.proof(entry)?;
        let (still_possible, why): (&[Fate], fn(_) -> _) = match proof.verdict() {
            Verdict::Committed => (&[Fate::Committed], DeadEnd::Committed),
            Verdict::Safe => (&[Fate::Uncommitted, Fate::Committed], DeadEnd::Safe),
            _ if proof == Proof::Gone => (&[Fate::Overwritten], DeadEnd::Gone),
            _ => (&[Fate::Uncommitted, Fate::Overwritten], DeadEnd::Doomed),
        };
        let would_do = |fate: &Fate| (fate == asked) != claim.negated;
        (!still_possible.iter().any(would_do)).then(|| why(entry.clone()))
    }

    fn holders(&self, claim: &Claim, entry: &Rc<Entry>) -> Option<DeadEnd> {
        if self.proof(entry) == Some(Proof::Gone) {
            return Some(DeadEnd::Gone(entry.clone()));
        }
        let (keepers, named) = (self.context.view.applied_on(entry), nodes_of(&claim.value));
        let unwanted = match (claim.comparison, claim.negated) {
            (Comparison::Equal, false) => keepers - named,
            (Comparison::Includes, true) if (named - keepers).is_empty() => named,
            _ => return None,
        };
        // A node may apply an entry that only others have synced.
        let is_kept = self.raft_holds && (unwanted - self.context.view.synced_on(entry)).is_empty();
        (is_kept && !unwanted.is_empty()).then(|| DeadEnd::StaysOn(entry.clone(), unwanted))
    }

    fn reads(&self, claim: &Claim) -> Option<DeadEnd> {
        let ClaimContext { view, past, .. } = self.context;
        if claim.negated {
            return Some(DeadEnd::UnwantedAnswer);
        }
        let Value::List(values) = &claim.value else { return None };
        let is_stored = view.nodes.iter().any(|node| node.store.values().any(|value| *value == values[0]));
        let is_unapplied = |entry: &Entry| entry.write().is_some() && view.applied_on(entry).len() < view.nodes.len();
        let is_open =
            |record: &OperationRecord| !record.request.verb.is_read() && past.status(record) != OperationStatus::Ok;
        let may_be_written = self.means.can_write
            || past.entries().iter().any(|record| is_unapplied(&record.entry))
            || past.operations().iter().any(is_open);
        (self.raft_holds && !is_stored && !may_be_written).then(|| DeadEnd::ValueIsNowhere(values[0].as_str().into()))
    }

    /// The least that a number can be from now on.
    fn floor(&self, probe: &Probe, found: &Value) -> Option<(Quantity, u32)> {
        let Value::Number(now) = *found else { return None };
        let quantity = match probe {
            Probe::Tick => Quantity::Tick,
            Probe::Count(tag) => Quantity::Events(*tag),
            Probe::Entry(name, EntryProbe::Copies) => Quantity::Copies(self.context.past.find(name)?.clone()),
            Probe::Node(id, NodeProbe::Logged(_)) => Quantity::LogLines(*id),
            Probe::Node(id, NodeProbe::Field(field)) if self.raft_holds => {
                let node = self.context.view.node(*id)?;
                match field {
                    Field::Term if node.saved.term == now => Quantity::Term(*id),
                    Field::Commit if node.applied == now => Quantity::Commit(*id),
                    Field::Applied => Quantity::Applied(*id),
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some((quantity, now))
    }
}

/// Whether the claim is false of `least`, and of every larger number.
fn is_capped_below(claim: &Claim, least: u32) -> bool {
    let Value::Number(bound) = claim.value else { return false };
    [least, bound.max(least), u32::MAX].iter().all(|&number| !claim.is_met_by(&Value::Number(number)))
}

fn nodes_of(value: &Value) -> NodeSet {
    let Value::List(numbers) = value else { return NodeSet::default() };
    numbers.iter().filter_map(|number| number.parse().ok().map(NodeId)).collect()
}
