//! Breeding critter genomes for the meals they find.

use rand::RngExt;

use super::colony::Colonies;
use super::summary::{ChampionResult, MealRates, Player};
use super::task::{BreedRng, Measure, Score, Stop, Task, score_each};
use crate::brain::TraitTable;
use crate::config::{Breed, MAX_SEED, World};
use crate::error::Result;

pub(crate) struct Foragers(Colonies);

impl Foragers {
    pub fn new(world: &World, breed: &Breed) -> Result<Self> {
        Colonies::new(world, breed).map(Self)
    }

    /// Meals per founder and tick, so that foragers who die early score less.
    fn meal_rate(&self, genome: &TraitTable, seed: u64) -> f64 {
        let (arena, ticks) = (&self.0.arena, self.0.breed.steps);
        let run = arena.forage(&[self.0.fitted(genome)], seed, ticks.into()).expect("such an arena was built before");
        arena.meals(&run) as f64 / f64::from(arena.founders()) / f64::from(ticks)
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
        self.0.founder(rng)
    }

    fn child(&self, mother: &TraitTable, father: &TraitTable, rng: &mut BreedRng) -> TraitTable {
        self.0.child(mother, father, rng)
    }

    fn scores(&self, genomes: &[TraitTable], rng: &mut BreedRng, stop: Stop) -> Option<Vec<Score>> {
        let seed = rng.random_range(0..=MAX_SEED);
        score_each(genomes, stop, |genome| Score::plain(self.meal_rate(genome, seed)))
    }

    fn accepts(&self, genome: &TraitTable) -> bool {
        self.0.accepts(genome)
    }

    fn baselines(&self) -> Vec<(&'static str, Self::Genome)> {
        let species = &self.0.species;
        vec![("perfect", species.anatomy().perfect(species.bits_per_trait)), ("random", self.0.random_decider())]
    }

    fn outcome(&self, genome: &TraitTable, held_out: &[f64]) -> ChampionResult {
        let held_out = MealRates { champion: held_out[0], perfect: held_out[1], random: held_out[2] };
        let share_of_perfect = (held_out.perfect > 0.0).then(|| held_out.champion / held_out.perfect);
        ChampionResult::Foragers { held_out, share_of_perfect, genome: self.0.fitted(genome) }
    }

    fn player(&self, genome: &TraitTable) -> Player {
        Player::Colony(self.0.fitted(genome))
    }
}
