//! Sensing: a critter feels the texture of its six neighbours.

use super::bodies::can_eat;
use super::mating::{are_of_opposite_sex, is_matable};
use super::sight::{Seen, look};
use crate::brain::{POSITIONS, Senses, Texture};
use crate::config::Thing;
use crate::sim::store::{LivingSpecies, Neighbour, Surroundings, WorldView};

/// How a mate feels.
pub const MATE: Texture = Texture::Hard;

#[inline(always)]
pub fn sense(world: &impl WorldView, around: &Surroundings) -> Senses {
    let species = world.species(around.critter);
    let (mut textures, mut prey) = (around.map(|neighbour| texture(species, neighbour)), [false; POSITIONS]);
    for position in around.positions_of_kin() {
        prey[position] = neighbour(world, around, position) == Neighbour::Prey;
        if prey[position] {
            textures[position] = texture(species, Neighbour::Prey);
        } else if is_mate(world, around, position) {
            textures[position] = MATE;
        }
    }
    let mut senses = Senses::new(textures);
    (senses.blocks, senses.load, senses.strength) =
        (around.block_colours(), world.load(around.critter), around.body.strength as u32);
    if !species.anatomy.is_classic() {
        senses.anatomy = species.anatomy;
        senses.foods = std::array::from_fn(|position| named_food(species, around.thing(position)));
        let seen = look(world, around);
        senses.seen = seen.map(|seen| seen == Seen::Food);
        senses.hunters_seen = seen.map(|seen| seen == Seen::Hunter);
        senses.prey = prey;
    }
    if species.feels_hunters {
        let is_hunter = |other| can_eat(world, other, around.critter);
        senses.hunters = std::array::from_fn(|position| around.critter(world, position).is_some_and(is_hunter));
    }
    senses
}

/// What the thing at a position is to a critter. One of its own species that it can eat is prey.
#[inline(always)]
pub fn neighbour(world: &impl WorldView, around: &Surroundings, position: usize) -> Neighbour {
    let is_prey = |other| can_eat(world, around.critter, other);
    let eats_kin = world.species(around.critter).prey_ratio > 0.0;
    match around.neighbour(position) {
        Neighbour::Kin if eats_kin && around.critter(world, position).is_some_and(is_prey) => Neighbour::Prey,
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
pub fn is_mate(world: &impl WorldView, around: &Surroundings, position: usize) -> bool {
    let Some(kin) = around.kin(world, position) else { return false };
    is_matable(world.species(kin), &world.body(kin), world.tick()) & are_of_opposite_sex(world, around.critter, kin)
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
