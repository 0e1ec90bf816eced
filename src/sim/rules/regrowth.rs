//! Regrowth: each missing plant grows, with the chance `regrow`, on a uniformly random empty cell. A surplus stays.

use crate::sim::luck::{Phase, binomial};
use crate::sim::store::State;

#[inline]
pub fn regrow(world: &mut State) {
    let missing = world.plants.count.saturating_sub(world.census.plants);
    if missing == 0 {
        return;
    }
    let luck = &mut world.luck(Phase::Regrowth, 0);
    let growing = binomial(missing, world.plants.regrow, &mut luck.0);
    world.sow_plants(growing.min(world.empty_cells()), luck);
}
