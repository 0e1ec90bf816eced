//! Food chains: eating prey, starving, splitting, and how a fixed population makes up for those that were eaten.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::founding::{any_heading, founders_brain};
use super::inheriting::mutate;
use crate::brain::Luck;
use crate::config::{Population, Thing};
use crate::hex::Cell;
use crate::sim::event::{Cause, Inheritance};
use crate::sim::luck::Phase;
use crate::sim::store::{Acting, BrainState, CritterRef, EmptyCells, Newborn, State, TurnResults, View};

/// The prey's load falls on the cell that its eater left, so no block is lost however crowded it is.
pub fn eat_prey(world: &mut Acting, critter: CritterRef) {
    let from = world.body(critter).pose;
    let Some(prey) = world.critter_ahead(critter) else { return };
    world.move_ahead(critter);
    world.count_prey_eaten(critter, prey);
    world.kill(prey, Cause::Eaten, from);
}

/// In an open population, a cost that cannot be paid kills. In a fixed one nothing happens.
#[inline]
pub fn fail_to_pay(world: &mut Acting, critter: CritterRef) {
    if world.species(critter).population == Population::Open {
        world.kill(critter, Cause::Starved, world.body(critter).pose);
    }
}

/// In an open population, a critter dies at strength 0, and is to split at `split_at`.
#[inline]
pub fn after_action(world: &mut Acting, critter: CritterRef) {
    let (species, body) = (world.species_of(critter), world.body(critter));
    if species.population == Population::Open && body.strength == 0 {
        world.kill(critter, Cause::Starved, body.pose);
    } else if species.split_at > 0 && body.strength >= species.split_at {
        world.note_ready_to_split(critter);
    }
}

/// A fixed population is owed a birth for each death.
#[inline]
pub fn remove_dead(world: &mut State, results: &TurnResults) {
    for species in (0..world.species.len()).filter(|&species| results.any_dead(species)) {
        let dead = results.dead(species);
        if world.species[species].population == Population::Fixed {
            world.owed[species] += dead.len() as u32;
        }
        world.remove_all(species, dead);
    }
}

#[inline]
pub fn restock_and_split(world: &mut State, results: &TurnResults) {
    if results.ready_to_split().is_empty() && world.owed.iter().all(|&owed| owed == 0) {
        return;
    }
    let luck = &mut world.luck(Phase::Births, 0);
    restock(world, luck);
    // Two may want the same free cell.
    let mut ready = results.ready_to_split().to_vec();
    ready.shuffle(&mut luck.0);
    ready.into_iter().for_each(|(species, at)| split(world, species, at, luck));
}

/// For each one eaten, the child of a random survivor, or failing that a new founder, appears on a random empty cell.
fn restock(world: &mut State, luck: &mut Luck) {
    let mut empty_cells = EmptyCells::default();
    for species in 0..world.species.len() {
        let (survivors, strength) = (world.population(species), world.species[species].strength);
        while world.owed[species] > 0 {
            let Some(at) = empty_cells.draw(world, luck) else { return };
            let survivor = (survivors > 0).then(|| CritterRef { species, slot: luck.index(survivors) });
            let (brain, inheritance) = childs_brain(world, species, survivor, luck);
            let (parent, heading) = (survivor.map(|parent| world.who(parent).id), any_heading(luck));
            world.give_birth(Newborn { species, at, heading, strength, parent, brain, inheritance });
            world.owed[species] -= 1;
        }
    }
}

/// Gives half the strength to a child on a random free neighbour. With none, the critter tries again after its next turn.
fn split(world: &mut State, species: usize, from: Cell, luck: &mut Luck) {
    // Since its turn it may have been eaten, or have paid for a mating.
    let Some(critter) = world.critter_at(from).filter(|critter| critter.species == species) else { return };
    let whole = world.body(critter).strength;
    let free: SmallVec<[Cell; 6]> =
        world.grid.lattice.neighbours(from).filter(|&cell| world.thing(cell) == Thing::Empty).collect();
    if free.is_empty() || whole < world.species(critter).split_at {
        return;
    }
    let strength = whole / 2;
    world.set_strength(critter, whole - strength);
    let (brain, inheritance) = childs_brain(world, species, Some(critter), luck);
    let (at, heading, parent) = (free[luck.index(free.len())], any_heading(luck), Some(world.who(critter).id));
    world.give_birth(Newborn { species, at, heading, strength, parent, brain, inheritance });
}

/// A mutated copy of the parent's genome. Nothing learned is inherited.
fn childs_brain(
    world: &State,
    species: usize,
    parent: Option<CritterRef>,
    luck: &mut Luck,
) -> (BrainState, Option<Inheritance>) {
    let species = &world.species[species];
    let Some(genome) = parent.and_then(|parent| world.genome(parent)) else {
        return (founders_brain(species, 0, luck), None);
    };
    let (mut genome, mut inheritance) = (genome.to_table(), Inheritance::default());
    mutate(species, &mut genome, Some(&mut inheritance), luck);
    (BrainState::Genome(genome), Some(inheritance))
}
