//! Did they really get better? Four kinds of critter forage, in turn, in the same arenas.

use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::Serialize;

use super::arena::{Conditions, ForagingArena, random_decider};
use super::estimate::Estimate;
use super::pacer::Pacer;
use crate::brain::{Shape, TraitTable};
use crate::config::{Setting, World, plain};
use crate::error::{Error, Result};
use crate::sim::{Phase, Run, stream};

pub const CONTESTANT_NAMES: [&str; 4] = ["evolved", "founders", "random deciders", "perfect genome"];
pub const CONTESTANTS: usize = CONTESTANT_NAMES.len();

/// What an [`Assay`](crate::Assay) found for one species: meals per critter-tick, over the arenas.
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
        Ok(Self {
            control_arena: arena.without_own_operators()?,
            arena,
            pools: [evolved, founders, vec![random], vec![perfect]],
        })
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
            let rate = |&seed: &u64| {
                let mut run = self.start(contestant, seed)?;
                for _ in 0..ticks {
                    if stop() {
                        return Err(Error::stopped());
                    }
                    run.step();
                }
                Ok(self.arena.meal_rate(&run))
            };
            seeds.par_iter().with_max_len(1).map(rate).inspect(|_| progress()).collect()
        };
        Ok(Findings::of(&(0..CONTESTANTS).into_par_iter().map(rates).collect::<Result<Vec<_>>>()?))
    }

    /// The meals per critter-tick of foragers whose genomes are drawn from a contestant's.
    pub async fn trial(&self, contestant: usize, seed: u64, ticks: u64, pacer: &Pacer) -> Result<f64> {
        let mut run = self.start(contestant, seed)?;
        for _ in 0..ticks {
            run.step();
            pacer.pause().await;
        }
        Ok(self.arena.meal_rate(&run))
    }

    fn start(&self, contestant: usize, seed: u64) -> Result<Run> {
        let arena = [&self.arena, &self.arena, &self.control_arena, &self.control_arena][contestant];
        let (pool, count) = (&self.pools[contestant], arena.founders() as usize);
        let drawn: Vec<_> = pool.sample(&mut stream(seed, 0, Phase::Painting, 0), count).cloned().collect();
        arena.start(&drawn, seed)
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
