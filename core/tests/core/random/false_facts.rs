//! Falsifies the facts in real explanations, one at a time, to show that the check notices.

use raftlens::chaos::{CheckedRun, is_true};
use raftlens::explain::{self, DatedFact, Fact, Share};
use raftlens::model::{EntryKey, Membership, NodeId, NodeSet, Settings};
use raftlens::script::{self, parse_lines};
use std::collections::HashSet;
use std::mem::discriminant;

const RUN: &str = "campaign 1; settle; propose 1 x=1; settle; read 2 x; settle; isolate 1; propose 1 y=1; campaign 2; \
    settle; heal; run 9; conf 2 add-learner 4; settle";

/// The same with one node, one count or one number wrong.
fn falsified(fact: &Fact) -> Option<Fact> {
    let first = NodeSet::from(NodeId(1));
    let with_n1_moved = |nodes: NodeSet| (nodes | first) - (nodes & first);
    Some(match fact.clone() {
        Fact::Named(group, nodes) => Fact::Named(group, with_n1_moved(nodes)),
        Fact::NamedVoters { group, judge, nodes } => {
            Fact::NamedVoters { group, judge, nodes: nodes | NodeId(4).into() }
        }
        Fact::Among(group, nodes) if !nodes.is_empty() => Fact::Outside(group, nodes),
        Fact::Outside(group, nodes) if !nodes.is_empty() => Fact::Among(group, nodes),
        Fact::Counted { group, judge, share: Share { new: (some, all), old } } => {
            Fact::Counted { group, judge, share: Share { new: (some, all + 1), old } }
        }
        Fact::Needed { judge, new, old } => Fact::Needed { judge, new: new + 1, old },
        Fact::Configured(node, membership) => Fact::Configured(node, Membership { voters: first, ..membership }),
        Fact::Measured(measure, value) => Fact::Measured(measure, value + 1),
        Fact::Committed(key) => Fact::Uncommitted(key),
        Fact::Uncommitted(_) => Fact::Committed(EntryKey(99)),
        Fact::Value(node, key, _) => Fact::Value(node, key, None),
        Fact::UpToDate(_, event) => Fact::UpToDate(NodeId(4), event),
        Fact::Led(_, term) => Fact::Led(NodeId(3), term),
        Fact::Sent { from, to, kind, term } => Fact::Sent { from, to, kind, term: term + 9 },
        _ => return None,
    })
}

#[test]
fn each_false_fact_is_noticed() {
    let mut run = CheckedRun::new(0, Settings::default());
    for line in parse_lines(&RUN.replace("; ", "\n")).unwrap() {
        let script::Statement::Act(action) = line.statement else { continue };
        run.act(action).unwrap();
    }
    let explanations = run.explanations();
    let (past, mut kinds) = (explanations.timeline.past(), HashSet::new());
    for id in 0..past.event_count() {
        let Some(sentence) = explain::of_event(past, id) else { continue };
        for DatedFact { fact, event, is_before } in &sentence.facts() {
            let Some(lie) = falsified(fact) else { continue };
            let lie = DatedFact { fact: lie, event: event.or(Some(id)), is_before: *is_before };
            assert_eq!(
                is_true(explanations.chronicle, &lie),
                Some(false),
                "{lie:?} passes for “{}”",
                sentence.wording()
            );
            kinds.insert(discriminant(fact));
        }
    }
    assert_eq!(kinds.len(), 12);
}
