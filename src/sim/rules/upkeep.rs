//! Upkeep: before each turn, a critter pays for its sight and its size.

use super::dying::die_if_spent;
use crate::config::CritterValues;
use crate::sim::event::Cause;
use crate::sim::store::{Acting, CritterRef, WorldView};

pub const MILLION: u64 = 1_000_000;

/// It pays as much of the fee as it has.
#[inline]
pub fn pay_upkeep(world: &mut Acting, critter: CritterRef) {
    let millionths = millionths_a_tick(&world.values(critter));
    let fee = if millionths == 0 { 0 } else { fee(millionths, world.age(critter)) };
    if fee > 0 {
        world.set_strength(critter, (world.body(critter).strength - fee).max(0));
        die_if_spent(world, critter, Cause::Starved);
    }
}

/// Each cell of sight costs `sight_cost` a tick, in the dark too, and each unit of size `size_cost`.
#[inline(always)]
pub fn millionths_a_tick(values: &CritterValues) -> u64 {
    let for_sight = if values.eyes { values.sight_cost * f64::from(values.sight) } else { 0.0 };
    let cost = for_sight + values.size_cost * values.size;
    (0.5 - cost * MILLION as f64) as i64 as u64
}

/// Strength is whole, so a fee is due whenever what a critter owes since its birth has reached another whole number.
#[inline(always)]
fn fee(millionths_a_tick: u64, age: u64) -> i32 {
    ((millionths_owed(millionths_a_tick, age) + millionths_a_tick) / MILLION) as i32
}

/// What is left to pay from the ticks before this one.
#[inline(always)]
pub fn millionths_owed(millionths_a_tick: u64, age: u64) -> u64 {
    age % MILLION * millionths_a_tick % MILLION
}
