//! Chance that can be repeated.

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The only source of chance that keeps a run repeatable.
pub struct Luck(pub(crate) Pcg64Mcg);

impl Luck {
    /// For testing a brain or an operator by itself: the same seed gives the same draws.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Draws from a bare generator.
    pub(crate) fn lend<T>(rng: &mut Pcg64Mcg, draw: impl FnOnce(&mut Self) -> T) -> T {
        let mut luck = Self(rng.clone());
        let drawn = draw(&mut luck);
        *rng = luck.0;
        drawn
    }

    /// Luck that will draw just what this will.
    #[inline(always)]
    pub(crate) fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Uniform in `0..count`; 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        scale(self.0.next_u32(), count)
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// Uniform from 0 up to, but without, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        self.0.random()
    }

    /// 64 random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..count`, which must not be empty. It now and then draws twice, so putting [`Self::below`] in its
    /// place would change released runs.
    #[inline]
    pub(crate) fn index(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// One of some items, if there are any.
    pub(crate) fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    /// Normal, with mean 0 and deviation 1, by Box and Muller's method and the same on every machine.
    pub(crate) fn normal(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.fraction())).sqrt() * libm::cos(std::f64::consts::TAU * self.fraction())
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        self.draw_to_front(items, items.len().saturating_sub(1));
    }

    /// Brings a uniform choice of `count` items, in random order, to the front.
    pub(crate) fn draw_to_front<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count {
            items.swap(place, place + self.below((items.len() - place) as u32) as usize);
        }
    }
}

/// Maps 32 random bits to `0..count`. Without a rejection loop there is no branch, and no
/// outcome's probability is off by more than 2^-32.
#[inline(always)]
pub(crate) fn scale(bits: u32, count: u32) -> u32 {
    ((u64::from(bits) * u64::from(count)) >> 32) as u32
}
