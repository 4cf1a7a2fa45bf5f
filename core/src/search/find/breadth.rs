//! One breadth-first search, with one set of moves.

use super::attempt::MovePlayer;
use super::fingerprint::fingerprint;
use super::move_set::MoveSet;
use super::moves::Move;
use super::predicate::{Interests, Predicate};
use crate::model::Action;
use crate::timeline::Timeline;
use std::collections::HashSet;
use std::rc::Rc;

/// A state is kept as the way to it, which takes a thousandth of the memory.
struct FoundState {
    /// Its place among the states, and the move from there.
    parent: Option<(usize, Move)>,
    depth: u32,
}

pub struct Breadth {
    pub work: u64,
    start: Rc<Timeline>,
    move_set: MoveSet,
    /// In the order reached. Those from `next` on have yet to be expanded.
    states: Vec<FoundState>,
    next: usize,
    seen: HashSet<u64>,
    /// The state that is being expanded, and the moves left to try there, last first.
    open: Option<(Timeline, Vec<Move>)>,
}

impl Breadth {
    pub fn new(start: Rc<Timeline>, move_set: MoveSet) -> Self {
        let states = vec![FoundState { parent: None, depth: 0 }];
        Self { work: 0, start, move_set, states, next: 0, seen: HashSet::new(), open: None }
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// Every series of up to so many of its moves has been tried.
    pub fn depth(&self) -> u32 {
        self.states[self.next.min(self.states.len() - 1)].depth
    }

    pub fn is_exhausted(&self) -> bool {
        self.next == self.states.len()
    }

    /// Tries one move, and returns the way to it if that meets the predicate.
    pub fn advance(&mut self, predicate: &dyn Predicate, interests: &Interests) -> Option<Vec<Action>> {
        let (from, mut moves) = self.open.take().unwrap_or_else(|| self.expand(interests));
        let Some(next) = moves.pop() else {
            self.next += 1;
            return None;
        };
        let mut attempt = MovePlayer::new(&from, Some(predicate));
        next.make(&mut attempt);
        (self.work, self.open) = (self.work + attempt.work, Some((from, moves)));
        if attempt.has_met {
            return Some([self.reach(self.next).1, attempt.actions].concat());
        }
        if !attempt.is_spoiled
            && self.seen.insert(fingerprint(&attempt.timeline, predicate, interests.tells_nodes_apart))
        {
            // To put the cluster in order is no move of the story.
            let depth =
                self.states[self.next].depth + u32::from(self.next > 0 || !matches!(next, Move::Tidy | Move::Calm));
            self.states.push(FoundState { parent: Some((self.next, next)), depth });
        }
        None
    }

    fn expand(&mut self, interests: &Interests) -> (Timeline, Vec<Move>) {
        let (timeline, _) = self.reach(self.next);
        let mut moves = if self.next == 0 { vec![Move::Tidy, Move::Calm] } else { Vec::new() };
        if self.next > 0 || self.move_set == MoveSet::Everything {
            moves.extend(self.move_set.moves(&timeline, interests));
        }
        moves.reverse();
        (timeline, moves)
    }

    fn reach(&mut self, state: usize) -> (Timeline, Vec<Action>) {
        let parent = |&(state, _): &(usize, Move)| self.states[state].parent.clone();
        let way: Vec<_> = std::iter::successors(self.states[state].parent.clone(), parent).collect();
        let mut attempt = MovePlayer::new(&self.start, None);
        way.iter().rev().for_each(|(_, step)| step.make(&mut attempt));
        self.work += attempt.work;
        (attempt.timeline, attempt.actions)
    }
}
