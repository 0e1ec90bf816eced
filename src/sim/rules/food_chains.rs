//! Food chains: eating prey, starving, splitting, and how a fixed population makes up for those that were eaten.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::dispersal::parent_and_cell_near;
use super::evolving_values::inherit_values;
use super::founding::{any_heading, founders_brain};
use super::inheriting::mutate;
use crate::brain::Luck;
use crate::config::{Population, Thing};
use crate::hex::{Cell, Heading};
use crate::sim::event::{Cause, Inheritance};
use crate::sim::luck::Phase;
use crate::sim::store::{Acting, BrainState, CritterRef, EmptyCells, Newborn, State, TurnResults, View, Walker};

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

/// In an open population, a critter dies at strength 0.
#[inline]
pub fn after_paying(world: &mut Acting, critter: CritterRef) {
    die_if_spent(world, critter, Cause::Starved);
}

#[inline(always)]
fn die_if_spent(world: &mut Acting, critter: CritterRef, cause: Cause) {
    if world.species(critter).population == Population::Open && world.body(critter).strength == 0 {
        world.kill(critter, cause, world.body(critter).pose);
    }
}

/// In an open population, a critter dies at strength 0, and is to split at `split_at`.
#[inline(always)]
pub fn after_action(world: &mut Acting, critter: CritterRef, poisoned: bool) {
    let split_at = world.species(critter).split_at;
    if split_at > 0 && world.body(critter).strength >= split_at {
        world.note_ready_to_split(critter);
    }
    die_if_spent(world, critter, if poisoned { Cause::Poisoned } else { Cause::Starved });
}

/// A fixed population is owed a birth for each death. Returns the species and cell of those that died in one with `dispersal`.
#[inline]
pub fn remove_dead(world: &mut State, results: &TurnResults) -> Vec<(usize, Cell)> {
    let mut eaten = Vec::new();
    for species in (0..world.species.len()).filter(|&species| results.any_dead(species)) {
        let dead = results.dead(species);
        if world.species[species].population == Population::Fixed {
            world.owed[species] += dead.len() as u32;
            let local = dead.iter().filter(|_| world.species[species].dispersal > 0);
            eaten.extend(local.map(|&slot| (species, world.bodies(species)[slot as usize].pose.cell())));
        }
        world.remove_all(species, dead);
    }
    eaten
}

/// `eaten` is what [`remove_dead`] returned.
#[inline]
pub fn restock_and_split(world: &mut State, results: &TurnResults, eaten: &[(usize, Cell)], walker: &mut Walker) {
    if results.ready_to_split().is_empty() && world.owed.iter().all(|&owed| owed == 0) {
        return;
    }
    let luck = &mut world.luck(Phase::Births, 0);
    restock_anywhere(world, luck);
    restock_nearby(world, eaten, walker, luck);
    // Two may want the same free cell.
    let mut ready = results.ready_to_split().to_vec();
    ready.shuffle(&mut luck.0);
    ready.into_iter().for_each(|(species, at)| split(world, species, at, luck));
}

/// For each one eaten, the child of a random survivor, or failing that a new founder, appears on a random empty cell.
fn restock_anywhere(world: &mut State, luck: &mut Luck) {
    let mut empty_cells = EmptyCells::default();
    for species in 0..world.species.len() {
        let survivors = world.population(species);
        while world.owed[species] > 0 && world.species[species].dispersal == 0 {
            let Some(at) = empty_cells.draw(world, luck) else { return };
            let survivor = (survivors > 0).then(|| CritterRef { species, slot: luck.index(survivors) });
            restock(world, species, survivor, at, luck);
        }
    }
}

/// With `dispersal`, parent and cell are near where it was eaten. A birth that finds no cell is tried again in later
/// ticks, near a random survivor.
fn restock_nearby(world: &mut State, eaten: &[(usize, Cell)], walker: &mut Walker, luck: &mut Luck) {
    let first_newborn = world.next_id;
    for species in 0..world.species.len() {
        let mut places = eaten.iter().filter(|&&(whose, _)| whose == species).map(|&(_, cell)| cell);
        let births = if world.species[species].dispersal > 0 { world.owed[species] } else { 0 };
        for _ in 0..births {
            let place = places.next().or_else(|| Some(luck.choose(world.bodies(species))?.pose.cell()));
            let Some(place) = place.or_else(|| EmptyCells::default().draw(world, luck)) else { break };
            if let Some((survivor, at)) = parent_and_cell_near(world, species, place, first_newborn, walker, luck) {
                restock(world, species, survivor, at, luck);
            }
        }
    }
}

fn restock(world: &mut State, species: usize, survivor: Option<CritterRef>, at: Cell, luck: &mut Luck) {
    let child = child_of(world, species, survivor, luck);
    world.give_birth(Newborn { at, heading: any_heading(luck), ..child });
    world.owed[species] -= 1;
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
    let child = child_of(world, species, Some(critter), luck);
    world.give_birth(Newborn { at: free[luck.index(free.len())], heading: any_heading(luck), strength, ..child });
}

/// The child of one parent, or of none, at full strength but still without its cell and heading. It has a mutated copy
/// of the parent's genome. Nothing learned is inherited.
fn child_of(world: &State, number: usize, parent: Option<CritterRef>, luck: &mut Luck) -> Newborn {
    let species = &world.species[number];
    let own_values = match parent.and_then(|parent| world.own_values(parent)) {
        Some(parents) => Some(inherit_values(species, [parents; 2], luck)),
        None => species.founders_values(),
    };
    let (brain, inheritance) = match parent.and_then(|parent| world.genome(parent)) {
        Some(genome) => {
            let (mut genome, mut inheritance) = (genome.to_table(), Inheritance::default());
            mutate(species, &mut genome, own_values.as_ref(), Some(&mut inheritance), luck);
            (BrainState::Genome(genome), Some(inheritance))
        }
        None => (founders_brain(species, 0, luck), None),
    };
    let (at, heading, parent) = (Cell::new(0, 0), Heading::default(), parent.map(|parent| world.who(parent).id));
    Newborn { species: number, at, heading, strength: species.strength, parent, brain, own_values, inheritance }
}
