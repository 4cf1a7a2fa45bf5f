use super::world::World;
use std::rc::Rc;

/// Few enough that memory stays linear in a run's length; many enough that a seek replays little.
const MOST: usize = 64;
/// A larger world is copied less often, so that the limit on work also bounds the copies' memory.
const FREE_BULK: u64 = 30_000;

/// Copies of the world, evenly spaced by work done, from which any step can be replayed.
#[derive(Clone)]
pub struct Checkpoints {
    /// By step, starting with step 0.
    saved: Vec<(usize, Rc<World>)>,
    spacing: u64,
}

impl Checkpoints {
    pub fn new(start: &World) -> Self {
        Self { saved: vec![(0, Rc::new(start.clone()))], spacing: 2_000 }
    }

    pub fn offer(&mut self, step: usize, world: &World) {
        let (_, latest) = self.at_or_before(step);
        let work = world.work() - latest.work();
        if work < self.spacing || work < 2 * world.bulk().saturating_sub(FREE_BULK) {
            return;
        }
        self.saved.push((step, Rc::new(world.clone())));
        if self.saved.len() > MOST {
            self.saved = self.saved.drain(..).step_by(2).collect();
            self.spacing *= 2;
        }
    }

    pub fn at_or_before(&self, step: usize) -> (usize, &World) {
        let (at, world) = &self.saved[self.saved.partition_point(|(at, _)| *at <= step) - 1];
        (*at, world)
    }

    pub fn forget_after(&mut self, step: usize) {
        self.saved.retain(|(at, _)| *at <= step);
    }
}
