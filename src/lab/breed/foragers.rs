//! Breeding critter genomes for the meals they find.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::summary::{Meals, Outcome, Player};
use super::task::{Luck, Measure, Score, Task};
use crate::brain::Genome;
use crate::config::{Breed, MAX_SEED, Setting, Species, World};
use crate::error::Result;
use crate::sim::Run;

/// The world itself, in which the first species with genomes does not mate and all its founders are alike.
#[derive(Clone)]
pub(crate) struct Arena {
    world: World,
    species: usize,
}

impl Arena {
    pub fn new(world: &World) -> Result<Self> {
        let species = world.forager().expect("the world was checked for one");
        let setting = |(key, value)| Setting::typed(world.path_of(&world.species()[species], key), value);
        let settings = [("brain", "genome"), ("evolve", "false")].into_iter().map(setting);
        Ok(Self { world: world.without_breeding().with(&settings.collect::<Result<Vec<_>>>()?)?, species })
    }

    /// A run at tick 0. It fails only for want of memory.
    pub fn start(&self, genome: Genome, seed: u64) -> Result<Run> {
        Run::new(self.world.seeded_with(genome)?.with_seed(seed))
    }

    /// The meals so far of the species that is bred.
    pub fn meals(&self, run: &Run) -> u64 {
        run.census().species[self.species].meals
    }
}

pub(crate) struct Foragers {
    breed: Breed,
    arena: Arena,
    /// As the world file has it.
    species: Species,
}

impl Foragers {
    pub fn new(world: &World, breed: &Breed) -> Result<Self> {
        let arena = Arena::new(world)?;
        let species = world.species()[arena.species].clone();
        arena.start(Genome::blank(species.bits_per_trait), 0)?;
        Ok(Self { breed: breed.clone(), arena, species })
    }

    fn meal_rate(&self, genome: Genome, seed: u64) -> f64 {
        let mut run = self.arena.start(genome, seed).expect("such an arena was built before");
        for _ in 0..self.breed.steps {
            run.step();
        }
        self.arena.meals(&run) as f64
            / f64::from(run.world().founders(self.arena.species))
            / f64::from(self.breed.steps)
    }
}

impl Task for Foragers {
    type Genome = Genome;

    const MEASURE: Measure =
        Measure { name: "meals per critter-tick", decimals: 3, lower_is_better: false, solved_at: None };

    fn founder(&self, rng: &mut Luck) -> Genome {
        let Species { bits_per_trait, perfect_genomes, .. } = self.species;
        if perfect_genomes {
            return Genome::perfect(bits_per_trait);
        }
        self.species.genomes.choose(rng).copied().unwrap_or_else(|| Genome::random(bits_per_trait, rng))
    }

    fn child(&self, mother: &Genome, father: &Genome, rng: &mut Luck) -> Genome {
        let crossed = rng.random_bool(self.breed.crossover_rate);
        let mut child = if crossed { mother.cross(*father, self.species.crossover, rng)[0] } else { *mother };
        child.mutate(self.breed.mutation_rate, rng);
        child
    }

    fn scores(&self, genomes: &[Genome], rng: &mut Luck) -> Vec<Score> {
        let seed = rng.random_range(0..=MAX_SEED);
        genomes.par_iter().map(|&genome| Score::plain(self.meal_rate(genome, seed))).collect()
    }

    fn accepts(&self, genome: &Genome) -> bool {
        self.species.admits(genome).is_ok()
    }

    /// In a blank genome all actions tie, so it decides at random.
    fn yardsticks(&self) -> Vec<Genome> {
        vec![Genome::perfect(self.species.bits_per_trait), Genome::blank(self.species.bits_per_trait)]
    }

    fn outcome(&self, &genome: &Genome, held_out: &[f64]) -> Outcome {
        let held_out = Meals { champion: held_out[0], perfect: held_out[1], random: held_out[2] };
        let share_of_perfect = (held_out.perfect > 0.0).then(|| held_out.champion / held_out.perfect);
        Outcome::Foragers { held_out, share_of_perfect, genome }
    }

    fn player(&self, genome: &Genome) -> Player {
        Player::Forager(*genome)
    }
}
