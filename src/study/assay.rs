//! Did they really get better? Four kinds of critter forage, in turn, in the same arenas.

use rayon::prelude::*;
use serde::Serialize;

use super::arena::{Foraging, ForagingArena, random_decider};
use super::pacer::Pacer;
use super::transplant::GenePool;
use crate::brain::{Shape, TraitTable};
use crate::config::{Setting, World, plain};
use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;
use crate::sim::Run;

pub const CONTESTANT_NAMES: [&str; 4] = ["evolved", "founders", "random deciders", "perfect genome"];
pub const CONTESTANTS: usize = CONTESTANT_NAMES.len();

/// What an [`Assay`](crate::Assay) found for one species: meals per critter-tick, over the arenas. A
/// poisonous meal counts as -1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// Of genomes drawn from the living.
    pub evolved: Estimate,
    /// Of genomes drawn from those of tick 0.
    pub founders: Estimate,
    /// Of critters that decide at random.
    pub random: Estimate,
    /// Of the perfect genome.
    pub perfect: Estimate,
    /// `evolved` less `founders`, arena by arena.
    pub gain: Estimate,
}

/// One species of a run, ready to be tried.
pub struct Assay {
    /// For the evolved and their founders.
    arena: ForagingArena,
    /// For the other two, whose genomes mean what they should only to the built-in way of deciding.
    control_arena: ForagingArena,
    /// The genomes that each contestant draws from.
    pools: [GenePool; CONTESTANTS],
}

impl Assay {
    /// Of a species that has living genomes, or those of it in a region. The arena is made from `world`, and then given
    /// `settings`.
    pub fn new(run: &Run, species: usize, region: Option<&str>, world: &World, settings: &[Setting]) -> Result<Self> {
        let (evolved, start) = (GenePool::of_run(run, species, region)?, Run::new(run.origin().clone())?);
        let arena = ForagingArena::for_assay(&evolved, world, settings)?;
        // A region that was empty at first was settled from the others.
        let founders = GenePool::of_run(&start, species, region).or_else(|_| GenePool::of_run(&start, species, None));
        let name = &run.world().species()[species].name;
        let founders =
            founders.map_err(|_| Error::input(format!("an assay needs founders, and the count of {name} is 0")))?;
        let random = GenePool::of_genomes(&[random_decider(2)])?;
        let perfect = GenePool::of_genomes(&[TraitTable::perfect(Shape::CLASSIC)])?;
        Ok(Self { control_arena: arena.without_own_operators()?, arena, pools: [evolved, founders, random, perfect] })
    }

    /// The arena's world.
    pub fn world(&self) -> &World {
        self.arena.world()
    }

    /// Tries each contestant in the arena of each seed, of which there is at least one.
    pub fn conduct(
        &self,
        seeds: &[u64],
        ticks: u64,
        progress: impl Fn() + Sync,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Findings> {
        let rates = |contestant| -> Result<Vec<f64>> {
            let rate = |&seed: &u64| self.start(contestant, seed, ticks)?.finish_unless(&stop);
            seeds.par_iter().with_max_len(1).map(rate).inspect(|_| progress()).collect()
        };
        Ok(Findings::of(&(0..CONTESTANTS).into_par_iter().map(rates).collect::<Result<Vec<_>>>()?))
    }

    /// The meals per critter-tick of foragers whose genomes are drawn from a contestant's.
    pub async fn trial(&self, contestant: usize, seed: u64, ticks: u64, pacer: &Pacer) -> Result<f64> {
        let mut foraging = self.start(contestant, seed, ticks)?;
        while !foraging.is_over() {
            foraging.step();
            pacer.pause().await;
        }
        Ok(foraging.net_meal_rate())
    }

    fn start(&self, contestant: usize, seed: u64, ticks: u64) -> Result<Foraging> {
        let arena = [&self.arena, &self.arena, &self.control_arena, &self.control_arena][contestant];
        arena.foraging(&self.pools[contestant].draw(arena.founders() as usize, seed), seed, ticks)
    }
}

impl Findings {
    /// From each contestant's rate in each arena, of which there is at least one.
    pub(crate) fn of(rates: &[Vec<f64>]) -> Self {
        let gains: Vec<_> = rates[0].iter().zip(&rates[1]).map(|(evolved, founders)| evolved - founders).collect();
        let [evolved, founders, random, perfect, gain] = [&rates[0], &rates[1], &rates[2], &rates[3], &gains]
            .map(|rates| Estimate::of(rates).expect("there is a seed"));
        Self { evolved, founders, random, perfect, gain }
    }

    pub(crate) fn verdict(&self) -> String {
        let verdict = match (self.gain.low, self.gain.high) {
            (Some(low), _) if low > 0.0 => "forage better than",
            (_, Some(high)) if high < 0.0 => "forage worse than",
            _ => "cannot be told from",
        };
        format!("The evolved {verdict} their founders: the gain is {:.4}.", self.gain)
    }
}

/// The numbers of the species that have living genomes, or of the one of them with that name.
pub fn species_with_genomes(run: &Run, name: Option<&str>) -> Result<Vec<usize>> {
    let species = run.world().species();
    let mut found: Vec<_> = (0..species.len())
        .filter(|&number| species[number].has_genome() && run.census().species[number].population > 0)
        .collect();
    let names = found.iter().map(|&number| &*species[number].name).collect::<Vec<_>>().join(", ");
    found.retain(|&number| name.is_none_or(|name| plain(name) == plain(&species[number].name)));
    match name {
        _ if names.is_empty() => {
            Err(Error::input(format!("no critter that is alive at tick {} has a genome", run.tick())))
        }
        Some(name) if found.is_empty() => {
            Err(Error::input(format!("no species named {name:?} has living genomes; these have: {names}")))
        }
        _ => Ok(found),
    }
}
