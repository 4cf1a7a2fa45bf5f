//! A claim as something that `find` can look for.

use super::claim::{Claim, Expectation};
use super::probe::{ClaimContext, NodeProbe, Probe, Value};
use crate::model::{EntryName, Write};
use crate::search::{Interests, Predicate};
use crate::timeline::Timeline;
use std::hash::{DefaultHasher, Hash};

impl Expectation {
    fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.alternatives.iter().flatten()
    }
}

impl Predicate for Expectation {
    fn check(&self, timeline: &Timeline) -> (bool, u64) {
        let context = ClaimContext::of(timeline);
        (self.holds(&context), self.cost(&context))
    }

    fn hash_readings(&self, timeline: &Timeline, hasher: &mut DefaultHasher) {
        let context = ClaimContext::of(timeline);
        self.claims().for_each(|claim| claim.probe.read(&context).hash(hasher));
    }

    fn interests(&self) -> Interests {
        let mut interests = Interests::default();
        for Claim { probe, value, .. } in self.claims() {
            let is_about_answers =
                matches!(probe, Probe::Linearizable | Probe::Operation(..) | Probe::Read(_) | Probe::Reads);
            interests.goes_beyond_safety |= *probe != Probe::Violations;
            interests.tells_nodes_apart |=
                !is_about_answers && !matches!(probe, Probe::Violations | Probe::Tick | Probe::Count(_));
            match (probe, value) {
                (Probe::Entry(EntryName::Write(write), _), _) => interests.writes.push(write.clone()),
                (Probe::Node(_, NodeProbe::Value(key)), Value::Text(Some(value))) => {
                    interests.writes.push(Write { key: key.as_str().into(), value: value.as_str().into() })
                }
                (Probe::Read(_) | Probe::Operation(..), Value::Text(Some(value))) => {
                    interests.writes.push(Write { key: "x".into(), value: value.as_str().into() })
                }
                (Probe::Reads, Value::List(values)) => interests
                    .writes
                    .extend(values.iter().map(|value| Write { key: "x".into(), value: value.as_str().into() })),
                _ => {}
            }
            if let Probe::Node(node, _) = probe {
                interests.nodes.insert(*node);
            }
        }
        interests
    }
}
