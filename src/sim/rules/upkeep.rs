//! Upkeep: before each turn, a critter pays for its sight and its size.

use super::dying::die_if_spent;
use crate::config::CritterValues;
use crate::sim::event::Cause;
use crate::sim::store::{Acting, CritterRef, WorldView};

/// It pays as much of the fee as it has.
#[inline]
pub fn pay_upkeep(world: &mut Acting, critter: CritterRef) {
    let fee = upkeep(&world.values(critter), || world.age(critter));
    if fee > 0 {
        world.set_strength(critter, (world.body(critter).strength - fee).max(0));
        die_if_spent(world, critter, Cause::Starved);
    }
}

/// Each cell of sight costs `sight_cost` a tick, in the dark too, and each unit of size `size_cost`. Strength is whole,
/// so a fee is due whenever what a critter owes since its birth has reached another whole number.
#[inline(always)]
pub fn upkeep(values: &CritterValues, age: impl FnOnce() -> u64) -> i32 {
    const MILLION: u64 = 1_000_000;
    if !values.eyes && values.size_cost == 0.0 {
        return 0;
    }
    let for_sight = if values.eyes { values.sight_cost * f64::from(values.sight) } else { 0.0 };
    let cost = for_sight + values.size_cost * values.size;
    let millionths_a_tick = (0.5 - cost * MILLION as f64) as i64 as u64;
    let owed_before = age() % MILLION * millionths_a_tick % MILLION;
    ((owed_before + millionths_a_tick) / MILLION) as i32
}
