//! What each bit of a genome is worth: every mutant that differs in one bit forages in the same arenas as its parent.

use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::Statistics;

use super::arena::{Foraging, ForagingArena};
use super::transplant::GenePool;
use crate::config::{Setting, Specimen, World};
use crate::error::Result;
use crate::measure::estimate::Estimate;

/// Of the mutants that are said to harm or help, at most this share is expected to be there by luck.
const FALSE_DISCOVERY_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Harmful,
    Helpful,
    /// It cannot be told from its parent.
    Neutral,
}

#[derive(Clone, Serialize)]
pub struct Mutant {
    pub bit: usize,
    /// Its meals per critter-tick less its parent's, arena by arena.
    pub gain: Estimate,
    pub effect: Effect,
}

#[derive(Clone, Serialize)]
pub struct MutantFindings {
    /// Meals per critter-tick.
    pub parent: Estimate,
    pub harmful: usize,
    pub helpful: usize,
    pub neutral: usize,
    /// Those of the neutral that ate exactly as much as their parent in every arena.
    pub identical: usize,
    pub bits: Vec<Mutant>,
}

/// One genome, ready to have its mutants tried. Its trials are numbered, and can be done in any order.
pub struct MutantAssay {
    arena: ForagingArena,
    parent: Specimen,
    /// Those that are flipped, one in each mutant. At first they are all.
    pub bits: Vec<usize>,
    seeds: Vec<u64>,
    ticks: u64,
}

impl MutantAssay {
    /// The parent is the consensus of `pool`. The arena is made from `world` as an assay's is. There is at least one seed.
    pub fn new(pool: &GenePool, world: &World, settings: &[Setting], seeds: Vec<u64>, ticks: u64) -> Result<Self> {
        let (arena, parent) = (ForagingArena::for_assay(pool, world, settings)?, pool.consensus());
        Ok(Self { arena, bits: (0..parent.genome.shape().bits()).collect(), parent, seeds, ticks })
    }

    /// The arena's world.
    pub fn world(&self) -> &World {
        self.arena.world()
    }

    /// The parent's in each arena, and then each mutant's.
    pub fn trials(&self) -> usize {
        (1 + self.bits.len()) * self.seeds.len()
    }

    pub fn start(&self, trial: usize) -> Result<Foraging> {
        let mut specimen = self.parent.clone();
        if let Some(mutant) = (trial / self.seeds.len()).checked_sub(1) {
            specimen.genome.flip(self.bits[mutant]);
        }
        self.arena.foraging(&[specimen], self.seeds[trial % self.seeds.len()], self.ticks)
    }

    /// From the [`Foraging::net_meal_rate`] of every trial, in order.
    pub fn findings(&self, rates: &[f64]) -> MutantFindings {
        let (parent, mutants) = rates.split_at(self.seeds.len());
        let gains = |rates: &[f64]| rates.iter().zip(parent).map(|(mutant, parent)| mutant - parent).collect();
        MutantFindings::of(parent, &self.bits, &mutants.chunks(parent.len()).map(gains).collect::<Vec<_>>())
    }

    /// Does every trial, on the current thread pool. `progress` hears of each, and `stop` is asked at every tick.
    pub fn conduct(&self, progress: impl Fn() + Sync, stop: impl Fn() -> bool + Sync) -> Result<MutantFindings> {
        let rate = |trial| self.start(trial)?.finish_unless(&stop).inspect(|_| progress());
        Ok(self.findings(&(0..self.trials()).into_par_iter().map(rate).collect::<Result<Vec<_>>>()?))
    }
}

impl MutantFindings {
    fn of(parent: &[f64], bits: &[usize], gains: &[Vec<f64>]) -> Self {
        let estimate = |samples: &[f64]| Estimate::of(samples).expect("there is a seed");
        let p_values: Vec<_> = gains.iter().map(|gains| p_value(gains)).collect();
        let threshold = discovery_threshold(p_values.iter().flatten().copied().collect());
        let mutant = |nth: usize| {
            let gain = estimate(&gains[nth]);
            let effect = match p_values[nth] {
                Some(p) if p <= threshold && gain.mean < 0.0 => Effect::Harmful,
                Some(p) if p <= threshold => Effect::Helpful,
                _ => Effect::Neutral,
            };
            Mutant { bit: bits[nth], gain, effect }
        };
        let bits: Vec<_> = (0..bits.len()).map(mutant).collect();
        let [harmful, helpful, neutral] = [Effect::Harmful, Effect::Helpful, Effect::Neutral]
            .map(|effect| bits.iter().filter(|mutant| mutant.effect == effect).count());
        let identical = p_values.iter().filter(|p| p.is_none()).count();
        Self { parent: estimate(parent), harmful, helpful, neutral, identical, bits }
    }

    pub fn verdict(&self) -> String {
        let Self { harmful, helpful, neutral, identical, .. } = self;
        format!(
            "Of {} one-bit mutants, {harmful} harm, {helpful} help, and {neutral} cannot be told from their parent. \
             Of the last, {identical} ate exactly as much in every arena.",
            self.bits.len()
        )
    }
}

/// Of Student's two-sided test that the mean is 0. `None` if every sample is 0, so that there is nothing to test.
fn p_value(samples: &[f64]) -> Option<f64> {
    let n = samples.len() as f64;
    samples.iter().any(|&sample| sample != 0.0).then(|| {
        // Short trials can give equal gains by luck, and t would then be infinite. The sign test stands in.
        let spread = samples.std_dev();
        match StudentsT::new(0.0, 1.0, n - 1.0) {
            Ok(students) if spread > 1e-12 => 2.0 * students.sf(samples.mean().abs() * n.sqrt() / spread),
            _ => libm::exp2(1.0 - n),
        }
    })
}

/// The highest p-value that counts as a discovery, by Benjamini and Hochberg's procedure.
fn discovery_threshold(mut p_values: Vec<f64>) -> f64 {
    p_values.sort_by(f64::total_cmp);
    let allowed = |rank: usize| FALSE_DISCOVERY_RATE * (rank + 1) as f64 / p_values.len() as f64;
    (0..p_values.len()).rfind(|&rank| p_values[rank] <= allowed(rank)).map_or(0.0, allowed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Luck;

    #[test]
    fn luck_alone_is_not_called_an_effect() {
        let luck = &mut Luck::new(1);
        let mut gains = |shift: f64| (0..20).map(|_| shift + luck.normal()).collect::<Vec<_>>();
        let mut all: Vec<_> = (0..300).map(|_| gains(0.0)).collect();
        assert!(all.iter().filter(|gains| p_value(gains) < Some(0.05)).count() > 5);
        assert_eq!(p_value(&[0.1, 0.1]), Some(0.5));
        all.extend([gains(-2.0), gains(-2.0), gains(2.0), vec![0.0; 20], vec![-1.0; 20]]);
        let found = MutantFindings::of(&[1.0; 20], &(0..all.len()).collect::<Vec<_>>(), &all);
        assert_eq!([found.harmful, found.helpful, found.neutral, found.identical], [3, 1, 301, 1]);
    }
}
