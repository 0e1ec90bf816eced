//! Did they really get better? Four kinds of critter forage, in turn, in the same arenas.

use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::Serialize;

use super::arena::{Conditions, ForagingArena, random_decider};
use super::estimate::Estimate;
use crate::brain::{Shape, TraitTable};
use crate::config::{Setting, World, plain};
use crate::error::{Error, Result};
use crate::sim::{Phase, Run, stream};

/// The evolved, their founders, random deciders and the perfect genome.
pub const CONTESTANTS: usize = 4;

/// Meals per critter-tick, over the arenas.
#[derive(Serialize)]
pub struct Findings {
    pub evolved: Estimate,
    pub founders: Estimate,
    pub random: Estimate,
    pub perfect: Estimate,
    /// `evolved` less `founders`, arena by arena.
    pub gain: Estimate,
}

/// One species of a run, ready to be tried.
pub struct Assay {
    arena: ForagingArena,
    /// The genomes that each contestant draws from.
    pools: [Vec<TraitTable>; CONTESTANTS],
}

impl Assay {
    /// The arena is made from `world`, and then given `settings`. The species has living genomes.
    pub fn new(run: &Run, species: usize, world: &World, settings: &[Setting]) -> Result<Self> {
        let is_set_by_assay = |key| matches!(key, "seed" | "genomes" | "perfect_genomes" | "bits_per_trait" | "brain");
        if let Some(Setting { path, .. }) = settings.iter().find(|setting| is_set_by_assay(setting.path.key.name)) {
            return Err(Error::input(format!("--set cannot change {path}, which the assay gives each trial itself")));
        }
        let subject = &run.world().species()[species];
        let same_name = world.species().iter().position(|other| plain(&other.name) == plain(&subject.name));
        let Some(place) = same_name.or((world.species().len() == 1).then_some(0)) else {
            return Err(Error::input(format!("the arena has several species, but none named {}", subject.name)));
        };
        let genomes = |run: &Run| run.genomes(species).collect::<Vec<_>>();
        let (evolved, founders) = (genomes(run), genomes(&Run::new(run.origin().clone())?));
        let arena = ForagingArena::new(world, place, Conditions::Isolated)?.with(settings)?;
        if founders.is_empty() || arena.founders() == 0 {
            return Err(Error::input(format!("an assay needs founders, and the count of {} is 0", subject.name)));
        }
        let (random, perfect) = (random_decider(2), TraitTable::perfect(Shape::CLASSIC));
        Ok(Self { arena, pools: [evolved, founders, vec![random], vec![perfect]] })
    }

    /// The arena's world.
    pub fn world(&self) -> &World {
        self.arena.world()
    }

    /// Tries each contestant in the arena of each seed, of which there is at least one.
    pub fn conduct(&self, seeds: &[u64], ticks: u64, progress: impl Fn() + Sync) -> Result<Findings> {
        let rates = |pool: &Vec<TraitTable>| -> Result<Vec<f64>> {
            let rates = seeds.par_iter().with_max_len(1).map(|&seed| self.meal_rate(pool, seed, ticks));
            rates.inspect(|_| progress()).collect()
        };
        let rates = self.pools.par_iter().map(rates).collect::<Result<Vec<_>>>()?;
        let gains: Vec<_> = rates[0].iter().zip(&rates[1]).map(|(evolved, founders)| evolved - founders).collect();
        let [evolved, founders, random, perfect, gain] = [&rates[0], &rates[1], &rates[2], &rates[3], &gains]
            .map(|rates| Estimate::of(rates).expect("there is a seed"));
        Ok(Findings { evolved, founders, random, perfect, gain })
    }

    /// The foragers' genomes are drawn from `pool`.
    fn meal_rate(&self, pool: &[TraitTable], seed: u64, ticks: u64) -> Result<f64> {
        let count = self.arena.founders() as usize;
        let drawn: Vec<_> = pool.sample(&mut stream(seed, 0, Phase::Painting, 0), count).cloned().collect();
        Ok(self.arena.meal_rate(&self.arena.forage(&drawn, seed, ticks)?))
    }
}
