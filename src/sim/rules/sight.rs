//! Sight: in each direction, a critter sees whether the first thing beyond the cell it touches is food.

use super::food_chains::after_paying;
use crate::brain::POSITIONS;
use crate::sim::store::{Acting, CritterRef, Neighbour, Surroundings, View};

/// The line must be clear and lit: from the critter's own cell to that of the food.
#[inline]
pub fn look(world: &impl View, around: &Surroundings) -> [bool; POSITIONS] {
    let sight = usize::from(world.values(around.critter).sight);
    if sight == 0 || world.is_dark(around.body.pose) {
        return [false; POSITIONS];
    }
    std::array::from_fn(|position| {
        let line = world.line_from(around.critter, position).take(1 + sight).take_while(|cell| !cell.is_dark);
        let first = line.enumerate().find(|(_, cell)| cell.neighbour != Neighbour::Nothing);
        matches!(first, Some((beyond_touch, cell)) if beyond_touch > 0 && cell.neighbour.is_food())
    })
}

/// Pays for its eyes, as much of the fee as it has.
#[inline]
pub fn pay_for_sight(world: &mut Acting, critter: CritterRef) {
    let fee = sight_fee(world, critter);
    if fee > 0 {
        world.set_strength(critter, (world.body(critter).strength - fee).max(0));
        after_paying(world, critter);
    }
}

/// Each cell of sight costs `sight_cost` a tick, in the dark too. Strength is whole, so a fee is due whenever what a
/// critter owes since its birth has reached another whole number.
#[inline(always)]
pub fn sight_fee(world: &Acting, critter: CritterRef) -> i32 {
    const MILLION: u64 = 1_000_000;
    let values = world.values(critter);
    if !values.eyes || values.sight_cost == 0.0 {
        return 0;
    }
    let millionths_a_tick = (0.5 - values.sight_cost * f64::from(values.sight) * MILLION as f64) as i64 as u64;
    let owed_before = world.age(critter) % MILLION * millionths_a_tick % MILLION;
    ((owed_before + millionths_a_tick) / MILLION) as i32
}
