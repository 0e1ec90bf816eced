//! Bodies: size and diet decide who can eat whom within a species, and what a meal is worth.

use crate::config::CritterValues;
use crate::sim::store::{CritterRef, Neighbour, WorldView};

/// Whether a critter can eat one of its own species: it needs some diet, and `prey_ratio` times the other's size.
#[inline(always)]
pub fn can_eat_kin(world: &impl WorldView, eater: &CritterValues, other: CritterRef) -> bool {
    eater.prey_ratio > 0.0 && eater.diet > 0.0 && eater.size >= eater.prey_ratio * world.values(other).size
}

/// Whether a critter could eat another, of any species.
#[inline(always)]
pub fn can_eat(world: &impl WorldView, eater: CritterRef, other: CritterRef) -> bool {
    match world.species(eater).relation_to(other.species) {
        Neighbour::Kin => can_eat_kin(world, &world.values(eater), other),
        relation => relation == Neighbour::Prey,
    }
}

/// What a plant gives, or as poison takes, is less for one that lives on meat.
#[inline(always)]
pub fn plant_gain(diet: f64, reward: i32) -> i32 {
    rounded(f64::from(reward) * (1.0 - diet))
}

/// What prey of its own species gives.
#[inline]
pub fn meat_gain(eater: &CritterValues, strength_of_prey: i32) -> i32 {
    rounded(eater.meat * f64::from(strength_of_prey) * eater.diet)
}

#[inline(always)]
fn rounded(gain: f64) -> i32 {
    (gain + 0.5f64.copysign(gain)) as i32
}
