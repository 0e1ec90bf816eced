//! What the tasks that breed critters share: a genome is tried by a colony of clones in the world's own arena.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::task::BreedRng;
use crate::brain::{BitFlipper, Luck, TraitTable};
use crate::config::{Breed, Species, World};
use crate::error::Result;
use crate::study::arena::ForagingArena;

pub(super) struct Colonies {
    pub breed: Breed,
    pub arena: ForagingArena,
    /// As the world file has it.
    pub species: Species,
}

impl Colonies {
    pub fn new(world: &World, breed: &Breed) -> Result<Self> {
        let arena = ForagingArena::of_breeding(world)?;
        let species = world.species()[world.forager().expect("it has an arena")].clone();
        let colonies = Self { breed: breed.clone(), arena, species };
        // An arena fails only for want of memory, so one that is built here can be built again.
        colonies.arena.start(&[colonies.random_decider()], 0)?;
        Ok(colonies)
    }

    pub fn random_decider(&self) -> TraitTable {
        TraitTable::blank(self.species.genome_shape())
    }

    /// A genome that was stored or sent as text has to get its shape back.
    pub fn fitted(&self, genome: &TraitTable) -> TraitTable {
        self.species.fit(genome).unwrap_or_else(|_| genome.clone())
    }

    pub fn accepts(&self, genome: &TraitTable) -> bool {
        genome.shape().bits() == self.species.genome_shape().bits()
    }

    pub fn founder(&self, rng: &mut BreedRng) -> TraitTable {
        let Species { bits_per_trait, perfect_genomes, .. } = self.species;
        if perfect_genomes {
            return self.species.anatomy().perfect(bits_per_trait);
        }
        self.species
            .genomes
            .choose(rng)
            .map(|specimen| specimen.genome.clone())
            .unwrap_or_else(|| Luck::lend(rng, |luck| TraitTable::random(self.species.genome_shape(), luck)))
    }

    pub fn child(&self, mother: &TraitTable, father: &TraitTable, rng: &mut BreedRng) -> TraitTable {
        let crossed = rng.random_bool(self.breed.crossover_rate);
        let [mut child, mut other] = [mother, father].map(|parent| self.fitted(parent));
        Luck::lend(rng, |luck| {
            if crossed {
                self.species.crossover.apply(&mut child, &mut other, luck);
            }
            BitFlipper::new(self.breed.mutation_rate).apply(&mut child, luck, |_| {});
            child
        })
    }
}
