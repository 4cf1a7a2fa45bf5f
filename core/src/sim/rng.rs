use rand_core::RngCore;
use rand_pcg::Pcg32;

/// Seeded choices that are the same on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// Streams of one seed are independent, so one node's draws never shift another's.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG streams that share a state are correlated, so give each its own state too.
        let mut mixer = Pcg32::new(seed, 0);
        mixer.advance(stream.wrapping_mul(2));
        Self(Pcg32::new(mixer.next_u64(), stream))
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }
}
