//! Breeding critter genomes for the meals they find.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::summary::{ChampionResult, Meals, Player};
use super::task::{BreedRng, Measure, Score, Stop, Task};
use crate::brain::Genome;
use crate::config::{Breed, MAX_SEED, Species, World};
use crate::error::Result;
use crate::lab::arena::{ForagingArena, random_decider};

pub(crate) struct Foragers {
    breed: Breed,
    arena: ForagingArena,
    /// As the world file has it.
    species: Species,
}

impl Foragers {
    pub fn new(world: &World, breed: &Breed) -> Result<Self> {
        let arena = ForagingArena::of_breeding(world)?;
        let species = world.species()[world.forager().expect("it has an arena")].clone();
        // An arena fails only for want of memory, so one that is built here can be built again.
        arena.start(&[random_decider(species.bits_per_trait)], 0)?;
        Ok(Self { breed: breed.clone(), arena, species })
    }

    /// Meals per founder and tick, so that foragers who die early score less.
    fn meal_rate(&self, genome: Genome, seed: u64) -> f64 {
        let ticks = self.breed.steps;
        let run = self.arena.forage(&[genome], seed, ticks.into()).expect("such an arena was built before");
        self.arena.meals(&run) as f64 / f64::from(self.arena.founders()) / f64::from(ticks)
    }
}

impl Task for Foragers {
    type Genome = Genome;

    const MEASURE: Measure = Measure {
        name: "meals per critter-tick",
        decimals: 3,
        lower_is_better: false,
        solved_at: None,
        test_name: Some("arenas"),
    };

    fn founder(&self, rng: &mut BreedRng) -> Genome {
        let Species { bits_per_trait, perfect_genomes, .. } = self.species;
        if perfect_genomes {
            return Genome::perfect(bits_per_trait);
        }
        self.species.genomes.choose(rng).copied().unwrap_or_else(|| Genome::random(bits_per_trait, rng))
    }

    fn child(&self, mother: &Genome, father: &Genome, rng: &mut BreedRng) -> Genome {
        let crossed = rng.random_bool(self.breed.crossover_rate);
        let mut child = if crossed { mother.cross(*father, self.species.crossover, rng)[0] } else { *mother };
        child.mutate(self.breed.mutation_rate, rng);
        child
    }

    fn scores(&self, genomes: &[Genome], rng: &mut BreedRng, stop: Stop) -> Option<Vec<Score>> {
        let seed = rng.random_range(0..=MAX_SEED);
        genomes.par_iter().map(|&genome| (!stop()).then(|| Score::plain(self.meal_rate(genome, seed)))).collect()
    }

    fn accepts(&self, genome: &Genome) -> bool {
        self.species.admits(genome.table().shape()).is_ok()
    }

    fn baselines(&self) -> Vec<(&'static str, Self::Genome)> {
        let bits = self.species.bits_per_trait;
        vec![("perfect", Genome::perfect(bits)), ("random", random_decider(bits))]
    }

    fn outcome(&self, &genome: &Genome, held_out: &[f64]) -> ChampionResult {
        let held_out = Meals { champion: held_out[0], perfect: held_out[1], random: held_out[2] };
        let share_of_perfect = (held_out.perfect > 0.0).then(|| held_out.champion / held_out.perfect);
        ChampionResult::Foragers { held_out, share_of_perfect, genome }
    }

    fn player(&self, genome: &Genome) -> Player {
        Player::Forager(*genome)
    }
}
