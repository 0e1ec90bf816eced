//! Sensing: a critter feels the texture of its six neighbours.

use super::mating::is_matable;
use super::sight::look;
use crate::brain::{POSITIONS, Senses, Texture};
use crate::config::Thing;
use crate::sim::store::{LivingSpecies, Neighbour, Surroundings, View};

/// How a mate feels.
pub const MATE: Texture = Texture::Hard;

#[inline(always)]
pub fn sense(world: &impl View, around: &Surroundings) -> Senses {
    let species = world.species(around.critter);
    let mut usual = [Texture::Empty; Neighbour::ALL.len()];
    for neighbour in Neighbour::ALL {
        usual[neighbour as usize] = texture(species, neighbour);
    }
    let mut textures = [Texture::Empty; POSITIONS];
    for position in 0..POSITIONS {
        textures[position] = usual[around.neighbour(position) as usize];
    }
    for position in around.positions_of_kin() {
        textures[position] = if is_mate(world, around, position) { MATE } else { textures[position] };
    }
    let mut senses = Senses::new(textures);
    (senses.blocks, senses.load, senses.strength) =
        (around.block_colours(), world.load(around.critter), around.body.strength as u32);
    if !species.anatomy.is_classic() {
        senses.anatomy = species.anatomy;
        senses.foods = std::array::from_fn(|position| named_food(species, around.thing(position)));
        senses.seen = look(world, around);
    }
    senses
}

/// Which of the named foods that a species eats a thing is.
#[inline]
pub fn named_food(species: &LivingSpecies, thing: Thing) -> Option<u8> {
    let Thing::Food(food) = thing else { return None };
    species.named_foods.iter().position(|&eaten| eaten == food).map(|nth| nth as u8)
}

/// Whether there is a critter of the same species at a position, which can mate now.
#[inline(always)]
pub fn is_mate(world: &impl View, around: &Surroundings, position: usize) -> bool {
    around.kin(world, position).is_some_and(|kin| is_matable(world.species(kin), &world.body(kin), world.tick()))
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
