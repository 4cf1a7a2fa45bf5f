//! Asks the solver which election makes some logs impossible, from as few of their entries as will do.

use super::formula::Formula;
use super::no_winner::{Demand, NoWinner, Outvoted};
use super::tree::node_of;
use crate::model::{StatedLog, Term};
use batsat::Lit;

pub fn demands_of(formula: &Formula, logs: &[StatedLog]) -> Vec<Demand> {
    let stated = formula.tree.ends().into_iter().enumerate().filter(|(row, _)| logs[*row] != StatedLog::Any);
    stated
        .map(|(row, end)| Demand { node: node_of(row), up_to: formula.tree.position(end), ends_there: true })
        .collect()
}

/// The demands, and fair elections up to `last_fair`.
pub fn assumptions(formula: &Formula, demands: &[Demand], last_fair: Term) -> Vec<Lit> {
    let mut assumed: Vec<_> =
        formula.terms.iter().filter(|term| term.term <= last_fair).map(|term| term.is_fair).collect();
    for demand in demands {
        let row = demand.node.slot() - 1;
        let holds = &formula.holds[formula.terms.len()][row];
        let end = formula.tree.paths[row][..demand.up_to.index as usize].last().copied();
        assumed.extend(end.map(|last| holds[last]));
        assumed.extend(formula.tree.children(end).iter().filter(|_| demand.ends_there).map(|&next| !holds[next]));
    }
    assumed
}

/// No history may meet the `demands`. None if the budget runs out.
pub async fn blame(formula: &mut Formula<'_>, demands: Vec<Demand>) -> Option<NoWinner> {
    let (tree, demands) = (formula.tree, weakest(formula, demands).await?);
    // Without elections, each log could simply grow along its own path. So one of the stated terms is to blame.
    let (mut nth, mut earlier) = (0, 0);
    let first_entry = loop {
        let term = formula.terms.get(nth)?;
        if let (term, Some(first)) = (term.term, term.first_entry) {
            if !formula.admits(&assumptions(formula, &demands, term)).await? {
                break first;
            }
            earlier = term;
        }
        nth += 1;
    };
    let assumed = assumptions(formula, &demands, earlier);
    let with = |more: Lit| [&assumed[..], &[more]].concat();
    let (votes, at_least) = (formula.terms[nth].votes.clone(), formula.terms[nth].at_least.clone());
    let mut most_votes = 1;
    while formula.admits(&with(at_least[most_votes + 1])).await? {
        most_votes += 1;
    }
    let (first, mut ahead) = (tree.position(Some(first_entry)), Vec::new());
    let candidate_end = tree.position(tree.entries[first_entry].parent);
    for (row, path) in tree.paths.iter().enumerate() {
        if formula.admits(&with(votes[row])).await? {
            continue;
        }
        let mut later = path.iter().copied().find(|&place| tree.position(Some(place)).rank() > candidate_end.rank());
        if let Some(place) = later
            && formula.admits(&with(!formula.holds[nth][row][place])).await?
        {
            later = None;
        }
        ahead.push((node_of(row), later.map(|place| tree.position(Some(place)))));
    }
    // That the term has an entry goes without saying.
    let demands = demands.into_iter().filter(|demand| demand.ends_there || demand.up_to != first).collect();
    Some(NoWinner::of(tree, first_entry, most_votes, Outvoted::Always { demands, ahead }))
}

/// Leaves out whole logs first, and then the ends of those that remain.
async fn weakest(formula: &mut Formula<'_>, mut demands: Vec<Demand>) -> Option<Vec<Demand>> {
    for nth in (0..demands.len()).rev() {
        let mut fewer = demands.clone();
        fewer.remove(nth);
        if !formula.admits(&assumptions(formula, &fewer, Term::MAX)).await? {
            demands = fewer;
        }
    }
    for nth in 0..demands.len() {
        let Demand { node, up_to, .. } = demands[nth];
        for &place in formula.tree.paths[node.slot() - 1][..up_to.index as usize].iter().rev() {
            let mut shorter = demands.clone();
            shorter[nth] = Demand { node, up_to: formula.tree.position(Some(place)), ends_there: false };
            if formula.admits(&assumptions(formula, &shorter, Term::MAX)).await? {
                break;
            }
            demands = shorter;
        }
    }
    Some(demands)
}
