//! `hexarium assay`, for programs.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::monitor::Monitor;
use super::setup::check_seed;
use crate::config::World;
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::assay::{AssayFindings, AssayProtocol};
use crate::study::inputs::{Input, Inputs};
use crate::study::lists::{MOST, Seeds};
use crate::study::protocol::Protocol;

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
    protocol: AssayProtocol,
    arena: Option<World>,
    replicates: u64,
    seed: u64,
}

impl Default for Assay {
    fn default() -> Self {
        Self::new()
    }
}

impl Assay {
    /// Of every species that has genomes, in 20 arenas of 500 ticks that are made from the run's own world.
    pub fn new() -> Self {
        Self {
            protocol: AssayProtocol::default(),
            arena: None,
            replicates: AssayProtocol::REPLICATES,
            seed: AssayProtocol::FIRST_SEED,
        }
    }

    /// Only this species.
    pub fn species(mut self, name: impl Into<String>) -> Self {
        self.protocol.species = Some(name.into());
        self
    }

    /// Only the critters that are in this region, which is then the arena unless another is given.
    pub fn region(mut self, name: impl Into<String>) -> Self {
        self.protocol.region = Some(name.into());
        self
    }

    /// The world that gives the arena its size, plants and blocks. For a region's, see [`Run::region_as_world`].
    pub fn arena(self, world: World) -> Self {
        Self { arena: Some(world), ..self }
    }

    /// Changes values of the arena, each `KEY=VALUE`. They add to those given before.
    pub fn set<S: Into<String>>(mut self, settings: impl IntoIterator<Item = S>) -> Self {
        self.protocol.set.extend(settings.into_iter().map(Into::into));
        self
    }

    /// The length of each trial.
    pub fn ticks(mut self, ticks: u64) -> Self {
        self.protocol.ticks = ticks;
        self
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
    pub fn conduct(&self, run: &Run, monitor: &dyn Monitor) -> Result<BTreeMap<String, AssayFindings>> {
        check_seed(self.seed)?;
        if self.protocol.ticks == 0 || !(2..=MOST as u64).contains(&self.replicates) {
            return Err(Error::input("an assay needs at least 1 tick, and from 2 to a million replicates"));
        }
        let mut inputs = Inputs::default();
        let protocol = AssayProtocol {
            subject: inputs.hold("run", Input::Run(Cow::Borrowed(run))),
            arena: self.arena.clone().map(|world| inputs.hold("arena", Input::World(world))),
            seeds: Seeds::in_a_row(self.seed, self.replicates),
            ..self.protocol.clone()
        };
        protocol.conduct(&inputs, monitor).map(|(assay, done)| assay.by_species(&done))
    }
}
