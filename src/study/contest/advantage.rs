//! An entrant's selection coefficient: how fast its share grows, for each generation in which it can.
//!
//! With an advantage of s, a share p is expected to grow by s p (1 - p) in a generation. So s is estimated as all growth
//! over all *exposure*, which is p (1 - p) added up over the generations. Once an entrant is fixed or lost, it adds to
//! neither sum.

use serde::{Deserialize, Serialize};

use crate::measure::estimate::Estimate;

/// One entrant's sums, over the ticks of some games.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GrowthSums {
    growth: f64,
    exposure: f64,
    /// Of each tick's growth.
    squares: f64,
}

impl GrowthSums {
    /// Adds a tick, which was so much of a generation.
    pub fn add_tick(&mut self, before: f64, after: f64, generations: f64) {
        let growth = after - before;
        self.add(Self { growth, exposure: before * (1.0 - before) * generations, squares: growth * growth });
    }

    pub fn add(&mut self, other: Self) {
        self.growth += other.growth;
        self.exposure += other.exposure;
        self.squares += other.squares;
    }

    /// From the sums of each seed. `None` if nobody was born or died while the entrant had rivals.
    ///
    /// The interval is Student's for a ratio. A few games that happen to end alike would make that too narrow, so their
    /// spread is never taken to be less than the ticks' own steps imply.
    pub fn advantage(seeds: &[Self]) -> Option<Estimate> {
        let (mut all, count) = (Self::default(), seeds.len() as f64);
        seeds.iter().for_each(|&one| all.add(one));
        let mean = (all.exposure > 0.0).then(|| all.growth / all.exposure)?;
        let residuals: f64 = seeds.iter().map(|one| (one.growth - mean * one.exposure).powi(2)).sum();
        let variance = (residuals * count / (count - 1.0)).max(all.squares);
        Some(Estimate::around(mean, variance.sqrt() / all.exposure, seeds.len()))
    }
}
