//! Camouflage: prey whose shade is like the ground's may escape a hunter, who then only bumps.

use crate::sim::store::{Acting, CritterRef, WorldView};

/// Whether the prey ahead of a hunter escapes.
#[inline]
pub fn escapes(world: &mut Acting, hunter: CritterRef) -> bool {
    let chance = world.critter_ahead(hunter).map_or(0.0, |prey| chance_to_escape(world, prey));
    chance > 0.0 && world.luck.chance(chance)
}

#[inline]
pub fn chance_to_escape(world: &impl WorldView, prey: CritterRef) -> f64 {
    let (values, ground) = (world.values(prey), world.species(prey).grounds[world.zone(world.body(prey).pose)]);
    values.camouflage * (1.0 - (values.shade - ground).abs())
}
