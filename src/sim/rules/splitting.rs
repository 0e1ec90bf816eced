//! Splitting: in an open population, the strong give half their strength to a child.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::founding::{any_heading, newborn};
use super::inheriting::from_one_parent;
use super::viability::lives;
use crate::brain::Luck;
use crate::config::Thing;
use crate::hex::Cell;
use crate::sim::store::{Acting, CritterRef, Newborn, State, TurnResults, WorldView};

/// A critter that has `split_at` times its size after its turn is to split, when all have acted.
#[inline(always)]
pub fn note_if_strong_enough(world: &mut Acting, critter: CritterRef) {
    let needed = world.values(critter).strength_to_split();
    if needed > 0 && world.body(critter).strength >= needed {
        world.note_ready_to_split(critter);
    }
}

/// They split in a random order, since two may want the same free cell.
pub fn split_all(world: &mut State, results: &TurnResults, luck: &mut Luck) {
    let mut ready = results.ready_to_split().to_vec();
    ready.shuffle(&mut luck.0);
    ready.into_iter().for_each(|(species, at)| split(world, species, at, luck));
}

/// The child goes on a random free neighbour. With none, the critter tries again after its next turn. The strength
/// of a child that does not live is lost.
fn split(world: &mut State, species: usize, from: Cell, luck: &mut Luck) {
    // Since its turn it may have been eaten, or have paid for a mating.
    let Some(critter) = world.critter_at(from).filter(|critter| critter.species == species) else { return };
    let (whole, needed) = (world.body(critter).strength, world.values(critter).strength_to_split());
    let free: SmallVec<[Cell; 6]> =
        world.grid.lattice.neighbours(from).filter(|&cell| world.thing(cell) == Thing::Empty).collect();
    if free.is_empty() || needed == 0 || whole < needed {
        return;
    }
    world.set_strength(critter, whole - whole / 2);
    let inherited = from_one_parent(world, critter, world.listening.to_lives(), luck);
    let child = newborn(world, species, [world.id(critter), 0], inherited, luck);
    let (at, heading) = (free[luck.index(free.len())], any_heading(luck));
    if lives(world, species, child.heritage.as_ref(), at, luck) {
        let own = child.heritage.as_ref();
        let cap = world.species_with(species, own, at).values_of(own.map(|own| &own.values)).cap();
        world.give_birth(Newborn { at, heading, strength: (whole / 2).min(cap), ..child });
    }
}
