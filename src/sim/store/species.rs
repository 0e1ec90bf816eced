//! A species' values, made ready for use in a tick.

use std::ops::Deref;
use std::sync::Arc;

use super::grid::PackedThing;
use super::herd::is_classic;
use crate::brain::{Anatomy, Brain, BrainKind, Learner, Mutation, Operators, Piler, Shape, Texture};
use crate::config::{Species, Thing, World};
use crate::error::Result;

/// What the thing on a cell is to a species.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Nothing,
    /// A plant or a named food that it eats.
    Plant,
    Prey,
    /// A critter of its own species.
    Kin,
    Block,
    Wall,
    /// Any other critter, or a plant that it does not eat.
    Other,
}

impl Neighbour {
    #[inline(always)]
    pub fn is_food(self) -> bool {
        matches!(self, Self::Plant | Self::Prey)
    }

    pub const ALL: [Self; 7] =
        [Self::Nothing, Self::Plant, Self::Prey, Self::Kin, Self::Block, Self::Wall, Self::Other];
}

/// It derefs to the species' keys, so a rule reads `species.rest_cost`.
pub(crate) struct LivingSpecies {
    values: Species,
    /// Its place among the world's species.
    pub number: usize,
    /// By the byte of a cell.
    neighbours: [Neighbour; 256],
    /// How blocks and walls feel.
    pub block_texture: Texture,
    pub anatomy: Anatomy,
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
        let eats_plants = species.eats("plant");
        let is_prey =
            |other: u8| world.species().get(usize::from(other)).is_some_and(|other| species.eats(&other.name));
        let neighbour = |byte: usize| match PackedThing(byte as u8).thing() {
            Thing::Empty => Neighbour::Nothing,
            Thing::Plant if eats_plants => Neighbour::Plant,
            Thing::Food(food) if species.named_foods.contains(&food) => Neighbour::Plant,
            Thing::Critter(other) if usize::from(other) == number => Neighbour::Kin,
            Thing::Critter(other) if is_prey(other) => Neighbour::Prey,
            Thing::Block(_) => Neighbour::Block,
            Thing::Wall => Neighbour::Wall,
            Thing::Plant | Thing::Food(_) | Thing::Critter(_) => Neighbour::Other,
        };
        Ok(Self {
            values: species.clone(),
            number,
            neighbours: std::array::from_fn(neighbour),
            block_texture: world.blocks.texture,
            anatomy: species.anatomy(),
            genome_shape: species.genome_shape(),
            mutation: Mutation::new(species.mutation_rate),
            brain_with_memory: brain_with_memory(species, world),
            operators: world.operators().select(&species.own_operators)?,
        })
    }

    #[inline(always)]
    pub fn neighbour(&self, thing: PackedThing) -> Neighbour {
        self.neighbours[usize::from(thing.0)]
    }

    pub fn can_carry(&self) -> bool {
        self.brain_with_memory.is_some() || self.anatomy.carries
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
        (CRITTER + brain + self.founders_values().map_or(0, |own| size_of_val(&own))) as u64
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
    pub(crate) fn piler(&self, world: &World) -> Piler {
        let Self { tired_ticks, wander_rate, hungry_below, .. } = *self;
        Piler { tired_ticks, wander_rate, hungry_below, sorts: world.blocks.colours > 1 }
    }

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
    match &species.brain {
        BrainKind::Genome | BrainKind::Random => None,
        BrainKind::Learner => Some(Arc::new(species.learner())),
        BrainKind::Piler => Some(Arc::new(species.piler(world))),
        BrainKind::Registered(_, brain) => Some(brain.clone()),
    }
}
