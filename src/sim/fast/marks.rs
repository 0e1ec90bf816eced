//! Matability, kept in the lowest bit of a critter's cell, so that sensing a neighbour takes one byte of the grid.
//!
//! The rules know nothing of it: any cell that they write is left unmarked.

use std::sync::atomic::Ordering::Relaxed;

use crate::sim::rules::mating::is_matable;
use crate::sim::store::{Acting, Body, CritterRef, LivingSpecies, PackedThing, State, TurnResults, WorldView};

#[inline(always)]
pub fn marked(species: &LivingSpecies, body: &Body, tick: u64) -> PackedThing {
    PackedThing::critter(species.number, is_matable(species, body, tick))
}

fn mark(world: &mut State, critter: CritterRef) {
    let body = world.body(critter);
    world.grid.set(body.pose.cell(), marked(world.species(critter), &body, world.tick));
}

pub fn mark_all(world: &mut State) {
    for species in 0..world.species.len() {
        world.critters(species).for_each(|critter| mark(world, critter));
    }
}

/// A parent may have become too weak.
#[inline]
pub fn mark_after_splits(world: &mut State, results: &TurnResults) {
    for &(_, cell) in results.ready_to_split() {
        if let Some(parent) = world.critter_at(cell) {
            mark(world, parent);
        }
    }
}

/// After the rules have carried out a critter's action, in which it may have `mated`.
#[inline]
pub fn mark_after_action(world: &Acting, critter: CritterRef, mated: bool) {
    let (shared, body) = (world.shared, world.body(critter));
    let store = |pose, thing: PackedThing| shared.cells[shared.neighbours.grid_index(pose)].store(thing.0, Relaxed);
    if mated {
        store(shared.neighbours.ahead(body.pose), PackedThing::critter(critter.species, false));
    }
    if world.is_alive(critter) {
        store(body.pose, marked(world.species(critter), &body, shared.tick));
    }
}
