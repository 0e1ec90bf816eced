//! What the living would lose if a mutation were undone.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;
use crate::monitor::Monitor;
use crate::sim::{Mutation, Run};
use crate::study::arena::ForagingArena;
use crate::study::sample::Sample;

/// The living forage in an assay's arena, as they are and with one bit set back. Both have the same seeds, so that a bit
/// which changes no choice costs exactly nothing.
pub struct Costs {
    arena: ForagingArena,
    living: Sample,
    replicates: u64,
    ticks: u64,
}

impl Costs {
    pub const REPLICATES: u64 = 20;
    pub const TICKS: u64 = 200;

    /// # Errors
    /// If the species has no living genomes, or the trials are too few or too many.
    pub fn new(run: &Run, species: usize, replicates: u64, ticks: u64) -> Result<Self> {
        if ticks == 0 || !(2..=100_000).contains(&replicates) {
            return Err(Error::input("costs need at least 1 tick, and from 2 to 100,000 replicates"));
        }
        let (living, world) = (Sample::of_run(run, species, None)?, run.world());
        // All the living may have been painted into a world that starts with none.
        let count = format!("{}={}", world.path_of(&world.species()[species], "count"), living.specimens().len());
        let settings = if world.founders(species) == 0 { vec![world.setting(&count)?] } else { Vec::new() };
        Ok(Self { arena: ForagingArena::for_assay(&living, world, &settings)?, living, replicates, ticks })
    }

    /// For each mutation, the meals per critter-tick that are lost. `monitor` hears of each trial.
    pub fn of_undoing(&self, mutations: &[Mutation], monitor: &dyn Monitor) -> Result<Vec<Option<Estimate>>> {
        if mutations.is_empty() {
            return Ok(Vec::new());
        }
        let (done, trials) = (AtomicU64::new(0), (1 + mutations.len() as u64) * self.replicates);
        let rates = |undone: Option<&Mutation>| -> Result<Vec<f64>> {
            let rate = |seed| {
                let mut foragers = self.living.draw(self.arena.founders() as usize, seed);
                if let Some(mutation) = undone {
                    foragers.iter_mut().for_each(|one| one.genome.set_bit(mutation.bit, mutation.to == 0));
                }
                self.arena
                    .foraging(&foragers, seed, self.ticks)?
                    .finish_unless(|| monitor.should_stop())
                    .inspect(|_| monitor.progress(done.fetch_add(1, Relaxed) + 1, trials))
            };
            (1..=self.replicates).into_par_iter().map(rate).collect()
        };
        let as_they_are = rates(None)?;
        let cost = |mutation| {
            let lost = as_they_are.iter().zip(rates(Some(mutation))?).map(|(with, without)| with - without);
            Ok(Estimate::of(&lost.collect::<Vec<_>>()))
        };
        mutations.iter().map(cost).collect()
    }
}
