//! Picks a plain history among those that lead to the logs.

use super::formula::Formula;
use super::tree::node_of;
use crate::model::{Index, NodeId, Term};
use batsat::Lit;

/// What the leader of one term does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reign {
    pub term: Term,
    pub leader: NodeId,
    /// How many entries it adds to its own log.
    pub adds: u32,
    /// Each other node whose log changes, and how much of the leader's log it then has.
    pub sends: Vec<(NodeId, Index)>,
}

/// `required` must be possible. Each wish that is refuted gives way, the least wanted first.
pub async fn plainest(formula: &mut Formula<'_>, required: &[Lit]) -> Option<Vec<Reign>> {
    let (mut wishes, mut refused) = (wishes(formula), Vec::new());
    while !formula.admits(&[required, &wishes].concat()).await? {
        refused.push(wishes.remove(wishes.iter().rposition(|&wish| formula.is_blamed(wish))?));
    }
    let mut history = found(formula);
    // A wish may have given way to another that was itself refused later.
    for wish in refused.into_iter().rev() {
        if formula.admits(&[required, &wishes, &[wish]].concat()).await? {
            wishes.push(wish);
            history = found(formula);
        }
    }
    Some(history)
}

/// The most wanted first: no leader that adds nothing, no append that stops among old entries, no entry that
/// a node must give up again, and each entry on its nodes in its own term.
fn wishes(formula: &mut Formula) -> Vec<Lit> {
    let tree = formula.tree;
    let (stated, unused): (Vec<_>, Vec<_>) = formula.terms.iter().partition(|term| term.first_entry.is_some());
    let mut wishes: Vec<_> =
        unused.iter().map(|term| !term.has_leader).chain(stated.iter().map(|term| term.sends_whole)).collect();
    for (node, path) in tree.paths.iter().enumerate() {
        let keeps_to_its_path = formula.variable();
        for place in (0..tree.entries.len()).filter(|place| !path.contains(place)) {
            (1..formula.holds.len())
                .for_each(|nth| formula.require([!keeps_to_its_path, !formula.holds[nth][node][place]]));
        }
        wishes.push(keeps_to_its_path);
    }
    for (term, after) in formula.terms.iter().zip(&formula.holds[1..]) {
        let last_of_term = |path: &Vec<_>| path.iter().copied().rfind(|&place| tree.term(place) == term.term);
        wishes.extend(tree.paths.iter().zip(after).filter_map(|(path, holds)| Some(holds[last_of_term(path)?])));
    }
    wishes
}

fn found(formula: &Formula) -> Vec<Reign> {
    let log = |holds: &Vec<Lit>| (0..holds.len()).filter(|&place| formula.is_true(holds[place])).collect::<Vec<_>>();
    let mut reigns = Vec::new();
    for (term, sides) in formula.terms.iter().zip(formula.holds.windows(2)) {
        let [before, after] = [&sides[0], &sides[1]].map(|side| side.iter().map(log).collect::<Vec<_>>());
        let Some(leader) = term.leads.iter().position(|&leads| formula.is_true(leads)).filter(|_| before != after)
        else {
            continue;
        };
        let changed = (0..after.len()).filter(|&node| node != leader && before[node] != after[node]);
        reigns.push(Reign {
            term: term.term,
            leader: node_of(leader),
            adds: (after[leader].len() - before[leader].len()) as u32,
            sends: changed.map(|node| (node_of(node), after[node].len() as Index)).collect(),
        });
    }
    reigns
}
