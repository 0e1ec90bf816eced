//! Sensing: a critter feels the texture of its six neighbours.

use super::bodies::can_eat;
use super::mating::{are_of_opposite_sex, is_matable};
use super::sight::look;
use crate::brain::{POSITIONS, Senses, Texture};
use crate::config::Thing;
use crate::sim::store::{LivingSpecies, Neighbour, Surroundings, View};

/// How a mate feels.
pub const MATE: Texture = Texture::Hard;

#[inline(always)]
pub fn sense(world: &impl View, around: &Surroundings) -> Senses {
    let species = world.species(around.critter);
    let neighbours: [Neighbour; POSITIONS] = std::array::from_fn(|position| neighbour(world, around, position));
    let textures = std::array::from_fn(|position| match neighbours[position] {
        Neighbour::Kin if is_mate(world, around, position) => MATE,
        neighbour => texture(species, neighbour),
    });
    let mut senses = Senses::new(textures);
    (senses.blocks, senses.load, senses.strength) =
        (around.block_colours(), world.load(around.critter), around.body.strength as u32);
    if !species.anatomy.is_classic() {
        senses.anatomy = species.anatomy;
        senses.foods = std::array::from_fn(|position| named_food(species, around.thing(position)));
        senses.seen = look(world, around);
        senses.prey = std::array::from_fn(|position| neighbours[position] != around.neighbour(position));
    }
    if species.feels_hunters {
        let is_hunter = |other| can_eat(world, other, around.critter);
        senses.hunters = std::array::from_fn(|position| around.critter(world, position).is_some_and(is_hunter));
    }
    senses
}

/// What the thing at a position is to a critter. One of its own species that it can eat is prey.
#[inline(always)]
pub fn neighbour(world: &impl View, around: &Surroundings, position: usize) -> Neighbour {
    let is_prey = |other| can_eat(world, around.critter, other);
    match around.neighbour(position) {
        Neighbour::Kin if around.critter(world, position).is_some_and(is_prey) => Neighbour::Prey,
        neighbour => neighbour,
    }
}

/// Which of the named foods that a species eats a thing is.
#[inline]
pub fn named_food(species: &LivingSpecies, thing: Thing) -> Option<u8> {
    let Thing::Food(food) = thing else { return None };
    species.named_foods.iter().position(|&eaten| eaten == food).map(|nth| nth as u8)
}

/// Whether there is a critter of the same species at a position, which can mate now and is not of the same sex.
#[inline(always)]
pub fn is_mate(world: &impl View, around: &Surroundings, position: usize) -> bool {
    let can_mate = |kin| {
        is_matable(world.species(kin), &world.body(kin), world.tick())
            && are_of_opposite_sex(world, around.critter, kin)
    };
    around.neighbour(position) == Neighbour::Kin && around.critter(world, position).is_some_and(can_mate)
}

/// How anything but a mate feels.
#[inline(always)]
pub fn texture(species: &LivingSpecies, neighbour: Neighbour) -> Texture {
    match neighbour {
        Neighbour::Nothing => Texture::Empty,
        Neighbour::Plant | Neighbour::Prey => Texture::Soft,
        Neighbour::Kin | Neighbour::Other => Texture::Fuzzy,
        Neighbour::Block | Neighbour::Wall => species.block_texture,
    }
}
