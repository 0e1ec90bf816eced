//! Sensing: a critter feels the texture of its six neighbours.

use super::mating::is_matable;
use crate::brain::{Senses, Texture};
use crate::config::Thing;
use crate::sim::store::{CritterRef, LivingSpecies, Pose, View};

/// What a thing is to a critter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Nothing,
    /// One that it eats.
    Plant,
    Prey,
    /// A critter of its own species that can mate now.
    Mate,
    Block,
    Wall,
    /// Any other critter, or a plant that it does not eat.
    Other,
}

#[inline]
pub fn sense(world: &impl View, critter: CritterRef) -> Senses {
    let (species, body) = (world.species(critter), world.body(critter));
    Senses {
        textures: std::array::from_fn(|position| texture(species, neighbour(world, species, body.pose, position))),
        blocks: world.things_around(body.pose).map(Thing::block_colour),
        load: world.load(critter),
        strength: body.strength as u32,
    }
}

/// What is at a position around a critter: 0 is ahead, and the others follow clockwise.
#[inline(always)]
pub fn neighbour(world: &impl View, species: &LivingSpecies, pose: Pose, position: usize) -> Neighbour {
    let can_mate = |other| is_matable(species, &world.body(other), world.tick());
    recognise(species, world.thing_beside(pose, position), || {
        world.critter_beside(pose, position).is_some_and(can_mate)
    })
}

/// `can_mate` is asked only of a critter of the same species.
#[inline(always)]
pub fn recognise(species: &LivingSpecies, thing: Thing, can_mate: impl FnOnce() -> bool) -> Neighbour {
    match thing {
        Thing::Empty => Neighbour::Nothing,
        Thing::Plant if species.eats_plants => Neighbour::Plant,
        Thing::Critter(other) if species.hunts(other.into()) => Neighbour::Prey,
        Thing::Critter(other) if usize::from(other) == species.number && can_mate() => Neighbour::Mate,
        Thing::Block(_) => Neighbour::Block,
        Thing::Wall => Neighbour::Wall,
        Thing::Plant | Thing::Critter(_) => Neighbour::Other,
    }
}

#[inline(always)]
pub fn texture(species: &LivingSpecies, neighbour: Neighbour) -> Texture {
    match neighbour {
        Neighbour::Nothing => Texture::Empty,
        Neighbour::Plant | Neighbour::Prey => Texture::Soft,
        Neighbour::Mate => Texture::Hard,
        Neighbour::Block | Neighbour::Wall => species.block_texture,
        Neighbour::Other => Texture::Fuzzy,
    }
}
