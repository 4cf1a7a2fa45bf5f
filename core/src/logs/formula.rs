//! Every history of some logs, as one formula for a SAT solver.
//!
//! Any run can be reordered term by term. In a term, at most one node wins. It adds some entries or none, and gets a
//! prefix of its log to each other node. The formula has a variable for "after this term, this node has this entry".

use super::slices::end_slice;
use super::tree::{Place, Tree};
use crate::model::Term;
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

/// Of those variables. Larger logs get no verdict.
const MOST_VARIABLES: usize = 400_000;
/// For all the questions about one set of logs together.
const MOST_PROPAGATIONS: u64 = 100_000_000;
const CONFLICTS_IN_A_SLICE: u32 = 200;

/// What can happen in one term.
pub struct TermVariables {
    pub term: Term,
    /// The first stated entry of this term, if it has any.
    pub first_entry: Option<Place>,
    pub has_leader: Lit,
    /// By node.
    pub leads: Vec<Lit>,
    pub votes: Vec<Lit>,
    /// Each implies that there are at least so many votes.
    pub at_least: Vec<Lit>,
    /// If this is false, a leader that adds entries needs no majority.
    pub is_fair: Lit,
    /// Implies that each node which gets anything also gets the term's first entry.
    pub sends_whole: Lit,
}

pub struct Formula<'a> {
    pub tree: &'a Tree,
    pub terms: Vec<TermVariables>,
    /// By node and entry: before the first of `terms`, and then after each.
    pub holds: Vec<Vec<Vec<Lit>>>,
    solver: Solver<ConflictCount>,
    never: Lit,
}

#[derive(Default)]
struct ConflictCount(u32);

impl Callbacks for ConflictCount {
    fn on_start(&mut self) {
        self.0 = 0;
    }

    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 += u32::from(kind == ClauseKind::Learnt);
    }

    fn stop(&self) -> bool {
        self.0 > CONFLICTS_IN_A_SLICE
    }
}

/// The stated terms, and after each of them as many unused terms as there are nodes, if there is room.
fn terms_of(tree: &Tree) -> Vec<Term> {
    let stated = tree.entries.iter().map(|entry| entry.position.term);
    stated.flat_map(|term| term..=term + tree.paths.len() as Term).sorted().dedup().collect()
}

impl<'a> Formula<'a> {
    /// None if it would be too large. The logs must have no flaw.
    pub async fn of(tree: &'a Tree) -> Option<Self> {
        let terms = terms_of(tree);
        let made_by = |term: &Term| tree.entries.iter().filter(|entry| entry.position.term <= *term).count();
        if terms.iter().map(made_by).sum::<usize>() * tree.paths.len() > MOST_VARIABLES {
            return None;
        }
        let mut solver = Solver::new(SolverOpts::default(), ConflictCount::default());
        let never = Lit::new(solver.new_var_default(), true);
        let holds = vec![vec![vec![never; tree.entries.len()]; tree.paths.len()]];
        let mut formula = Self { tree, terms: Vec::new(), holds, solver, never };
        formula.require([!never]);
        for term in terms {
            formula.add_term(term);
            end_slice().await;
        }
        Some(formula)
    }

    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// At least one of these must be true.
    pub fn require(&mut self, any_of: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut any_of.into_iter().collect());
    }

    /// Whether some history makes all of `assumed` true. None if the budget has run out.
    pub async fn admits(&mut self, assumed: &[Lit]) -> Option<bool> {
        while self.solver.num_propagations() < MOST_PROPAGATIONS {
            end_slice().await;
            let answer = self.solver.solve_limited(assumed);
            if answer != lbool::UNDEF {
                return Some(answer == lbool::TRUE);
            }
        }
        None
    }

    /// In the history that was just found.
    pub fn is_true(&self, variable: Lit) -> bool {
        self.solver.value_lit(variable) == lbool::TRUE
    }

    /// Whether it is one of the assumptions that have just been refuted together.
    pub fn is_blamed(&self, assumed: Lit) -> bool {
        self.solver.unsat_core_contains_var(assumed.var())
    }

    fn for_each_node(&mut self) -> Vec<Lit> {
        self.tree.paths.iter().map(|_| self.variable()).collect()
    }

    /// An entry cannot exist before its own term.
    fn for_each_entry(&mut self, term: Term) -> Vec<Lit> {
        let entries = self.tree.entries.iter();
        entries.map(|entry| if entry.position.term <= term { self.variable() } else { self.never }).collect()
    }

    fn add_term(&mut self, term: Term) {
        let tree = self.tree;
        let (has_leader, is_fair, sends_whole) = (self.variable(), self.variable(), self.variable());
        let (leads, votes) = (self.for_each_node(), self.for_each_node());
        let at_least = self.counter(&votes);
        let now = TermVariables {
            term,
            first_entry: tree.first_of_term(term),
            has_leader,
            leads,
            votes,
            at_least,
            is_fair,
            sends_whole,
        };
        let after: Vec<_> = tree.paths.iter().map(|_| self.for_each_entry(term)).collect();
        let before = self.holds.last().cloned().expect("there is a state before the first term");
        let in_leaders_log = self.for_each_entry(term);
        self.require_leader(&now, &in_leaders_log, &before, &after);
        self.require_election(&now, &in_leaders_log, &before);
        for (before, after) in before.iter().zip(&after) {
            self.require_replication(&now, &in_leaders_log, before, after);
        }
        // Unused terms in a row are all alike, so only histories that use the earliest of them need be tried.
        if let Some(previous) =
            self.terms.last().filter(|previous| (previous.first_entry, now.first_entry) == (None, None))
        {
            self.require([!has_leader, previous.has_leader]);
        }
        self.terms.push(now);
        self.holds.push(after);
    }

    /// A leader has what it sends. If it adds entries, its log ended just before the first of them.
    fn require_leader(&mut self, now: &TermVariables, in_leaders_log: &[Lit], before: &[Vec<Lit>], after: &[Vec<Lit>]) {
        let tree = self.tree;
        self.require([!now.has_leader].into_iter().chain(now.leads.iter().copied()));
        in_leaders_log.iter().for_each(|&has| self.require([!has, now.has_leader]));
        for (node, &leads) in now.leads.iter().enumerate() {
            self.require([!leads, now.votes[node]]);
            for (place, &has) in in_leaders_log.iter().enumerate() {
                let own = if tree.term(place) == now.term { after } else { before };
                self.require([!leads, !has, own[node][place]]);
            }
            if let Some(first) = now.first_entry {
                for &rival in tree.children(tree.entries[first].parent) {
                    self.require([!leads, !in_leaders_log[first], !before[node][rival]]);
                }
            }
        }
    }

    /// A majority votes, and no voter has an entry that ranks above the leader's last entry.
    fn require_election(&mut self, now: &TermVariables, in_leaders_log: &[Lit], before: &[Vec<Lit>]) {
        let tree = self.tree;
        let old = (0..tree.entries.len()).filter(|&place| tree.term(place) < now.term);
        let mut reaches_higher = self.never;
        for place in old.sorted_by_key(|&place| tree.position(Some(place)).rank()).rev() {
            let reaches = self.variable();
            self.require([!reaches, in_leaders_log[place], reaches_higher]);
            now.votes.iter().zip(before).for_each(|(&votes, log)| self.require([!votes, !log[place], reaches]));
            reaches_higher = reaches;
        }
        let wins = now.at_least[now.votes.len() / 2 + 1];
        let adds = now.first_entry.map_or(self.never, |first| in_leaders_log[first]);
        self.require([!now.has_leader, wins, adds]);
        self.require([!now.has_leader, wins, !now.is_fair]);
    }

    /// A log is a path. It gains only the leader's entries, and loses entries only from a conflict on.
    fn require_replication(&mut self, now: &TermVariables, in_leaders_log: &[Lit], before: &[Lit], after: &[Lit]) {
        let tree = self.tree;
        for (place, entry) in tree.entries.iter().enumerate().filter(|(_, entry)| entry.position.term <= now.term) {
            let rivals =
                || tree.children(entry.parent).iter().filter(|&&rival| rival != place).map(|&rival| after[rival]);
            let has_parent = entry.parent.map_or(!self.never, |parent| after[parent]);
            self.require([!after[place], has_parent]);
            rivals().for_each(|rival| self.require([!after[place], !rival]));
            self.require([!after[place], before[place], in_leaders_log[place]]);
            self.require([!before[place], after[place], !has_parent].into_iter().chain(rivals()));
            if let Some(first) = now.first_entry {
                self.require([!now.sends_whole, !after[place], before[place], after[first]]);
            }
        }
    }

    /// For each count from 0, a variable that implies that so many of `variables` are true.
    fn counter(&mut self, variables: &[Lit]) -> Vec<Lit> {
        let mut at_least = vec![!self.never];
        for &next in variables {
            let earlier = std::mem::replace(&mut at_least, vec![!self.never]);
            for count in 1..=earlier.len() {
                let (reached, without_next) = (self.variable(), earlier.get(count).copied().unwrap_or(self.never));
                self.require([!reached, without_next, next]);
                self.require([!reached, earlier[count - 1]]);
                at_least.push(reached);
            }
        }
        at_least
    }
}
