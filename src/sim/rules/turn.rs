//! One critter's turn.

use super::acting::act;
use super::deciding::{decide, learn};
use super::sensing::sense;
use super::upkeep::pay_upkeep;
use crate::sim::store::{Acting, CritterRef, WorldView};

/// `tie_break` is 32 random bits, which were drawn for this critter along with the order of turns.
pub fn take_turn(world: &mut Acting, critter: CritterRef, tie_break: u32) {
    if world.is_alive(critter) {
        pay_upkeep(world, critter);
    }
    // Prey that is eaten before its turn does not act.
    if !world.is_alive(critter) {
        return;
    }
    let around = world.surroundings(critter);
    let senses = sense(world, &around);
    let action = decide(world, critter, &senses, tie_break);
    let attempt = act(world, &around, action);
    learn(world, critter, action, attempt.reinforcement);
    world.report_turn(critter, &senses, action, attempt.succeeded);
}
