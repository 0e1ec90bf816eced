//! Breeding critter genomes for the meals they find.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::summary::{ChampionResult, Meals, Player};
use super::task::{BreedRng, Measure, Score, Stop, Task};
use crate::brain::{Luck, Mutation, TraitTable};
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

    /// A genome that was stored or sent as text has to get its shape back.
    fn fitted(&self, genome: &TraitTable) -> TraitTable {
        self.species.fit(genome).unwrap_or_else(|_| genome.clone())
    }

    /// Meals per founder and tick, so that foragers who die early score less.
    fn meal_rate(&self, genome: &TraitTable, seed: u64) -> f64 {
        let ticks = self.breed.steps;
        let run =
            self.arena.forage(&[self.fitted(genome)], seed, ticks.into()).expect("such an arena was built before");
        self.arena.meals(&run) as f64 / f64::from(self.arena.founders()) / f64::from(ticks)
    }
}

impl Task for Foragers {
    type Genome = TraitTable;

    const MEASURE: Measure = Measure {
        name: "meals per critter-tick",
        decimals: 3,
        lower_is_better: false,
        solved_at: None,
        test_name: Some("arenas"),
    };

    fn founder(&self, rng: &mut BreedRng) -> TraitTable {
        let Species { bits_per_trait, perfect_genomes, .. } = self.species;
        if perfect_genomes {
            return self.species.anatomy().perfect(bits_per_trait);
        }
        self.species
            .genomes
            .choose(rng)
            .cloned()
            .unwrap_or_else(|| Luck::lend(rng, |luck| TraitTable::random(self.species.genome_shape(), luck)))
    }

    fn child(&self, mother: &TraitTable, father: &TraitTable, rng: &mut BreedRng) -> TraitTable {
        let crossed = rng.random_bool(self.breed.crossover_rate);
        let mut genomes = [mother, father].map(|parent| self.fitted(parent));
        Luck::lend(rng, |luck| {
            if crossed {
                self.species.crossover.apply(&mut genomes, luck);
            }
            let [mut child, _] = genomes;
            Mutation::new(self.breed.mutation_rate).apply(&mut child, luck, |_| {});
            child
        })
    }

    fn scores(&self, genomes: &[TraitTable], rng: &mut BreedRng, stop: Stop) -> Option<Vec<Score>> {
        let seed = rng.random_range(0..=MAX_SEED);
        genomes.par_iter().map(|genome| (!stop()).then(|| Score::plain(self.meal_rate(genome, seed)))).collect()
    }

    fn accepts(&self, genome: &TraitTable) -> bool {
        genome.shape().bits() == self.species.genome_shape().bits()
    }

    fn baselines(&self) -> Vec<(&'static str, Self::Genome)> {
        let bits = self.species.bits_per_trait;
        vec![
            ("perfect", self.species.anatomy().perfect(bits)),
            ("random", TraitTable::blank(self.species.genome_shape())),
        ]
    }

    fn outcome(&self, genome: &TraitTable, held_out: &[f64]) -> ChampionResult {
        let held_out = Meals { champion: held_out[0], perfect: held_out[1], random: held_out[2] };
        let share_of_perfect = (held_out.perfect > 0.0).then(|| held_out.champion / held_out.perfect);
        ChampionResult::Foragers { held_out, share_of_perfect, genome: self.fitted(genome) }
    }

    fn player(&self, genome: &TraitTable) -> Player {
        Player::Forager(self.fitted(genome))
    }
}
