//! Regrowth: each missing plant grows, with the chance `regrow`, on a uniformly random empty cell. A surplus stays.
//!
//! With regions or named foods, that holds for each food by itself, and within each region that has a count for it.

use crate::brain::Luck;
use crate::config::Growth;
use crate::sim::luck::{Phase, binomial};
use crate::sim::store::State;

#[inline]
pub fn regrow(world: &mut State) {
    if world.zones.is_some() {
        return grow_in_zones(world, &mut world.luck(Phase::Regrowth, 0), |growth| growth.regrow);
    }
    let missing = world.plants.count.saturating_sub(world.census.plants);
    if missing == 0 {
        return;
    }
    let luck = &mut world.luck(Phase::Regrowth, 0);
    let growing = binomial(missing, world.plants.regrow, &mut luck.0);
    world.sow_plants(growing.min(world.empty_cells()), luck);
}

/// `chance` gives the chance that a missing plant grows.
pub fn grow_in_zones(world: &mut State, luck: &mut Luck, chance: impl Fn(&Growth) -> f64) {
    let Some(growths) = world.zones.as_ref().map(|zones| zones.growths.clone()) else { return };
    // Where cells are scarce, no food is always the first to get them.
    let (before, from) = growths.split_at(luck.below(growths.len() as u32) as usize);
    for growth in from.iter().chain(before) {
        let standing = world.zones.as_ref().map_or(0, |zones| zones.standing(growth));
        let growing = binomial(growth.count.saturating_sub(standing), chance(growth), &mut luck.0);
        if growing > 0 {
            world.sow_in_zones(growth, growing, luck);
        }
    }
}
