//! A species' values, made ready for use in a tick.

use std::ops::Deref;
use std::sync::Arc;

use super::herd::is_classic;
use crate::brain::{Brain, BrainKind, Learner, Mutation, Operators, Piler, Shape, Texture};
use crate::config::{Species, World};
use crate::error::Result;

/// It derefs to the species' keys, so a rule reads `species.rest_cost`.
pub(crate) struct LivingSpecies {
    values: Species,
    /// Its place among the world's species.
    pub number: usize,
    pub eats_plants: bool,
    /// A bit for each species that it eats.
    prey: u64,
    /// How blocks and walls feel.
    pub block_texture: Texture,
    pub genome_shape: Shape,
    pub mutation: Mutation,
    /// `None` for genomes, and for those that decide at random.
    pub brain_with_memory: Option<Arc<dyn Brain>>,
    pub operators: Operators,
}

impl LivingSpecies {
    pub fn all(world: &World) -> Result<Arc<[Self]>> {
        (0..world.species().len()).map(|number| Self::new(world, number)).collect()
    }

    fn new(world: &World, number: usize) -> Result<Self> {
        let species = &world.species()[number];
        let is_prey = world.species().iter().map(|other| species.eats(&other.name));
        Ok(Self {
            values: species.clone(),
            number,
            eats_plants: species.eats("plant"),
            prey: is_prey.rev().fold(0, |prey, is_prey| prey << 1 | u64::from(is_prey)),
            block_texture: world.blocks.texture,
            genome_shape: species.genome_shape(),
            mutation: Mutation::new(species.mutation_rate),
            brain_with_memory: brain_with_memory(species, world),
            operators: world.operators().select(&species.own_operators)?,
        })
    }

    #[inline]
    pub fn hunts(&self, species: usize) -> bool {
        species < 64 && self.prey >> species & 1 == 1
    }

    pub fn can_carry(&self) -> bool {
        self.brain_with_memory.is_some()
    }

    /// Roughly the memory that each critter takes.
    pub fn bytes_each(&self) -> u64 {
        // A body, a pedigree, and what hecs and the roster keep for each.
        const CRITTER: usize = 88;
        let brain = match &self.brain_with_memory {
            Some(brain) => 48 + 4 * brain.memory(),
            None if !self.has_genome() => 0,
            None if is_classic(self.genome_shape) => 48,
            None => 112 + 8 * self.genome_shape.words().saturating_sub(12),
        };
        (CRITTER + brain) as u64
    }
}

impl Deref for LivingSpecies {
    type Target = Species;

    #[inline(always)]
    fn deref(&self) -> &Species {
        &self.values
    }
}

impl Species {
    pub(crate) fn learner(&self) -> Learner {
        let reinforcements = [self.eat_reward, self.move_cost, self.turn_cost, self.rest_cost, self.bump_cost];
        Learner {
            rate: self.learning_rate as f32,
            discount: self.discount as f32,
            exploration: self.exploration,
            hidden_units: self.hidden_units.into(),
            unit: reinforcements.iter().fold(1, |largest, reinforcement| reinforcement.abs().max(largest)) as f32,
        }
    }
}

fn brain_with_memory(species: &Species, world: &World) -> Option<Arc<dyn Brain>> {
    let Species { tired_ticks, wander_rate, hungry_below, .. } = *species;
    match &species.brain {
        BrainKind::Genome | BrainKind::Random => None,
        BrainKind::Learner => Some(Arc::new(species.learner())),
        BrainKind::Piler => {
            Some(Arc::new(Piler { tired_ticks, wander_rate, hungry_below, sorts: world.blocks.colours > 1 }))
        }
        BrainKind::Registered(_, brain) => Some(brain.clone()),
    }
}
