//! Copies of the world, from which any step can be replayed.

use super::world::World;
use crate::model::Beginning;
use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

/// Few enough that memory stays linear in a run's length; many enough that a seek replays little.
const MOST: usize = 64;
const MOST_NEARBY: usize = 5;
/// Less work than this is replayed faster than anyone can tell.
const LEAST_SPACING: u64 = 2_000;
/// Several more copies of a larger world would take too much memory.
const MOST_NEARBY_BULK: u64 = 200_000;

/// A step, and the world after it.
type Checkpoint = (usize, Rc<World>);

#[derive(Clone)]
pub struct Checkpoints {
    beginning: Beginning,
    /// The world at step 0, which is made again from the beginning if it is needed.
    start: OnceCell<Rc<World>>,
    /// Spaced by work done, in order.
    regular: Vec<Checkpoint>,
    spacing: u64,
    /// Left by the latest seeks backwards, for the next one. Oldest first.
    nearby: VecDeque<Checkpoint>,
}

impl Checkpoints {
    pub fn new(beginning: Beginning) -> Self {
        Self { beginning, start: OnceCell::new(), regular: Vec::new(), spacing: LEAST_SPACING, nearby: VecDeque::new() }
    }

    pub fn take_no_more(&mut self) {
        self.spacing = u64::MAX;
    }

    /// Called after each new step.
    pub fn offer(&mut self, step: usize, world: &World) {
        let work = world.work() - self.regular.last().map_or(0, |(_, latest)| latest.work());
        // A larger world is copied less often, so that the limit on work also bounds the copies.
        if work < self.spacing || work < 2 * world.bulk() {
            return;
        }
        self.regular.push((step, Rc::new(world.clone())));
        if self.regular.len() > MOST {
            self.regular = self.regular.drain(..).skip(1).step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// Whether a copy of `world` would save more than it costs, with so many events left to replay.
    pub fn is_worth_a_copy(world: &World, events: usize) -> bool {
        let bulk = world.bulk();
        bulk <= MOST_NEARBY_BULK && events as u64 > LEAST_SPACING.max(bulk / 4)
    }

    pub fn keep_nearby(&mut self, step: usize, world: &World) {
        if self.nearby.len() == MOST_NEARBY {
            self.nearby.pop_front();
        }
        self.nearby.push_back((step, Rc::new(world.clone())));
    }

    pub fn at_or_before(&self, step: usize) -> (usize, &World) {
        let earlier = self.regular.iter().chain(&self.nearby).filter(|(at, _)| *at <= step);
        earlier.max_by_key(|(at, _)| *at).map_or_else(|| (0, self.start()), |(at, world)| (*at, world))
    }

    fn start(&self) -> &World {
        self.start.get_or_init(|| {
            let mut world = World::new(self.beginning.clone());
            world.drain_events().for_each(drop);
            Rc::new(world)
        })
    }

    pub fn forget_after(&mut self, step: usize) {
        self.regular.retain(|(at, _)| *at <= step);
        self.nearby.retain(|(at, _)| *at <= step);
    }
}
