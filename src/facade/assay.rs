//! `hexarium assay`, for programs and for the command.

use std::collections::BTreeMap;

use super::monitor::{Counter, Monitor};
use super::setup::check_seed;
use crate::config::{MAX_SEED, Setting, World};
use crate::error::{Error, Result};
use crate::files::no_effect_warnings;
use crate::sim::Run;
use crate::study::assay::{self, CONTESTANTS, Findings, species_with_genomes};
use crate::study::transplant::GenePool;

/// Did they get better? Compares the foraging of evolved genomes, their founders, random deciders and the perfect genome.
///
/// ```
/// use hexarium::{Assay, Run, World};
///
/// let mut run = Run::new(World::built_in("nursery")?)?;
/// run.advance(1_000);
/// let findings = Assay::new().ticks(100).replicates(4).conduct(&run, &())?;
/// assert!(findings["critter"].gain.low > Some(0.0));
/// # Ok::<(), hexarium::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Assay {
    pub(crate) species: Option<String>,
    pub(crate) region: Option<String>,
    pub(crate) arena: Option<World>,
    pub(crate) set: Vec<String>,
    pub(crate) ticks: u64,
    pub(crate) replicates: u64,
    pub(crate) seed: u64,
}

impl Default for Assay {
    fn default() -> Self {
        Self::new()
    }
}

impl Assay {
    pub(crate) const MOST_REPLICATES: u64 = 1_000_000;

    /// Of every species that has genomes, in 20 arenas of 500 ticks that are made from the run's own world.
    pub fn new() -> Self {
        Self { species: None, region: None, arena: None, set: Vec::new(), ticks: 500, replicates: 20, seed: 1 }
    }

    /// Only this species.
    pub fn species(self, name: impl Into<String>) -> Self {
        Self { species: Some(name.into()), ..self }
    }

    /// Only the critters that are in this region, which is then the arena unless another is given.
    pub fn region(self, name: impl Into<String>) -> Self {
        Self { region: Some(name.into()), ..self }
    }

    /// The world that gives the arena its size, plants and blocks. For a region's, see [`Run::region_as_world`].
    pub fn arena(self, world: World) -> Self {
        Self { arena: Some(world), ..self }
    }

    /// Changes values of the arena, each `KEY=VALUE`. They add to those given before.
    pub fn set<S: Into<String>>(mut self, settings: impl IntoIterator<Item = S>) -> Self {
        self.set.extend(settings.into_iter().map(Into::into));
        self
    }

    /// The length of each trial.
    pub fn ticks(self, ticks: u64) -> Self {
        Self { ticks, ..self }
    }

    /// The number of arenas, each with its own seed.
    pub fn replicates(self, replicates: u64) -> Self {
        Self { replicates, ..self }
    }

    /// The first arena's seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The findings by the name of the species. The monitor counts the trials.
    ///
    /// # Errors
    /// If nobody alive has a genome, a value is not allowed, or it is stopped.
    pub fn conduct(&self, run: &Run, monitor: &dyn Monitor) -> Result<BTreeMap<String, Findings>> {
        check_seed(self.seed)?;
        if self.ticks == 0 || !(2..=Self::MOST_REPLICATES).contains(&self.replicates) {
            return Err(Error::input("an assay needs at least 1 tick, and from 2 to a million replicates"));
        } else if !run.is_replayable() {
            monitor.warn("this save is from a release that runs differently, so its founders are drawn anew");
        }
        let region = self.region.as_deref();
        let home = region.filter(|_| self.arena.is_none()).map(|name| run.region_as_world(name)).transpose()?;
        let world = self.arena.as_ref().or(home.as_ref()).unwrap_or(run.world());
        let settings = self.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>>>();
        let settings = settings.map_err(|error| error.within("--set"))?;
        let mut species = species_with_genomes(run, self.species.as_deref())?;
        let is_there = |&species: &usize| GenePool::of_run(run, species, region).is_ok();
        if region.is_some() && species.iter().any(is_there) {
            species.retain(is_there);
        }
        let assays = species.iter().map(|&species| assay::Assay::new(run, species, region, world, &settings));
        let assays = assays.collect::<Result<Vec<_>>>()?;
        let mut unused = settings.clone();
        unused.retain(|setting| assays.iter().all(|assay| assay.world().why_no_effect(&setting.path, false).is_some()));
        let warnings = no_effect_warnings(assays[0].world(), &unused, false).into_iter();
        warnings.chain(world.repeated(&settings)).for_each(|warning| monitor.warn(&warning));

        let seeds: Vec<_> = (0..self.replicates).map(|nth| (self.seed + nth) % (MAX_SEED + 1)).collect();
        let counter = Counter::new(monitor, species.len() * CONTESTANTS * seeds.len());
        let conduct = |(&species, assay): (&usize, &assay::Assay)| {
            let findings = assay.conduct(&seeds, self.ticks, || counter.add_one(), || monitor.should_stop())?;
            Ok((run.world().species()[species].name.to_string(), findings))
        };
        species.iter().zip(&assays).map(conduct).collect()
    }
}
