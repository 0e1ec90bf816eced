//! Did they really get better? Four kinds of critter forage, in turn, in the same arenas.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::Serialize;

use super::estimate::Estimate;
use crate::brain::Genome;
use crate::config::{Setting, Species, Value, World, plain};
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
    arena: World,
    /// Its place among the arena's species.
    species: usize,
    /// The genomes that each contestant draws from.
    pools: [Vec<Genome>; CONTESTANTS],
}

impl Assay {
    /// The arena is made from `world`, and then given `settings`. The species has living genomes.
    pub fn new(run: &Run, species: usize, world: &World, settings: &[Setting]) -> Result<Self> {
        let is_ours = |key| matches!(key, "seed" | "genomes" | "perfect_genomes" | "bits_per_trait" | "brain");
        if let Some(Setting { path, .. }) = settings.iter().find(|setting| is_ours(setting.path.key.name)) {
            return Err(Error::input(format!("--set cannot change {path}, which the assay gives each trial itself")));
        }
        let subject = &run.world().species()[species];
        let namesake = world.species().iter().position(|other| plain(&other.name) == plain(&subject.name));
        let Some(place) = namesake.or((world.species().len() == 1).then_some(0)) else {
            return Err(Error::input(format!("the arena has several species, but none named {}", subject.name)));
        };
        let genomes = |run: &Run| run.critters_of(species).filter_map(|critter| critter.genome).collect::<Vec<_>>();
        let (evolved, founders) = (genomes(run), genomes(&Run::new(run.origin().clone())?));
        let arena = arena(world, place)?.with(settings)?;
        if founders.is_empty() || arena.founders(place) == 0 {
            return Err(Error::input(format!("an assay needs founders, and the count of {} is 0", subject.name)));
        }
        // In a blank genome all actions tie, so it decides at random.
        let (random, perfect) = (Genome::blank(2), Genome::perfect(2));
        Ok(Self { arena, species: place, pools: [evolved, founders, vec![random], vec![perfect]] })
    }

    /// Tries each contestant in the arena of each seed, of which there is at least one.
    pub fn conduct(&self, seeds: &[u64], ticks: u64, progress: impl Fn() + Sync) -> Result<Findings> {
        let rates = |pool: &Vec<Genome>| -> Result<Vec<f64>> {
            let rates = seeds.par_iter().with_max_len(1).map(|&seed| self.meal_rate(pool, seed, ticks));
            rates.inspect(|_| progress()).collect()
        };
        let rates = self.pools.par_iter().map(rates).collect::<Result<Vec<_>>>()?;
        let gains: Vec<_> = rates[0].iter().zip(&rates[1]).map(|(evolved, founders)| evolved - founders).collect();
        let [evolved, founders, random, perfect, gain] = [&rates[0], &rates[1], &rates[2], &rates[3], &gains]
            .map(|rates| Estimate::of(rates).expect("there is a seed"));
        Ok(Findings { evolved, founders, random, perfect, gain })
    }

    fn meal_rate(&self, pool: &[Genome], seed: u64, ticks: u64) -> Result<f64> {
        let path = |key| self.arena.path_of(&self.arena.species()[self.species], key);
        let count = self.arena.founders(self.species) as usize;
        let drawn: Arc<[_]> = pool.sample(&mut stream(seed, 0, Phase::Handwork, 0), count).copied().collect();
        let settings = [
            Setting { path: path("bits_per_trait"), value: Value::Whole(drawn[0].bits_per_trait().into()) },
            Setting { path: path("genomes"), value: Value::Genomes(drawn) },
        ];
        let mut run = Run::new(self.arena.with(&settings)?.with_seed(seed))?;
        (0..ticks).for_each(|_| run.step());
        Ok(run.stages()[0].species[self.species].meal_rate().unwrap_or(0.0))
    }
}

/// A world in which nobody mates, pays, splits or starves, and what is eaten comes back at once.
/// The subject's prey wander at random, and other species stay away unless the map draws them.
fn arena(world: &World, subject: usize) -> Result<World> {
    const HARMLESS: [(&str, &str); 9] = [
        ("evolve", "false"),
        ("perfect_genomes", "false"),
        ("mutation_rate", "0"),
        ("population", "fixed"),
        ("split_at", "0"),
        ("move_cost", "0"),
        ("turn_cost", "0"),
        ("rest_cost", "0"),
        ("bump_cost", "0"),
    ];
    let part = |number, species: &Species| match number == subject {
        true => vec![("brain", "genome"), ("decide_randomly", "false")],
        false => {
            let is_prey = world.species()[subject].eats(&species.name);
            let food = if is_prey && species.eats("plant") { "plant" } else { "[]" };
            let absent = (!is_prey).then_some(("count", "0"));
            [("brain", "random"), ("eats", food), ("genomes", "[]")].into_iter().chain(absent).collect()
        }
    };
    let mut settings = vec![Setting::parse("plants.regrow=1")?];
    for (number, species) in world.species().iter().enumerate() {
        for (key, value) in part(number, species).into_iter().chain(HARMLESS) {
            settings.push(Setting::typed(world.path_of(species, key), value)?);
        }
    }
    world.scheduled(Vec::new()).without_placed_genomes().with(&settings)
}
