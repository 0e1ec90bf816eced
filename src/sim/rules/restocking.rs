//! Restocking: for each critter that a fixed population loses, a child of its survivors appears on an empty cell.

use super::dying::Vacancies;
use super::founding::{any_heading, founder, newborn};
use super::inheriting::{from_one_parent, from_two_parents};
use super::mating::{are_of_opposite_sex, can_have_offspring};
use super::viability::lives;
use crate::brain::Luck;
use crate::config::{Place, Thing};
use crate::hex::Cell;
use crate::sim::store::{CritterRef, EmptyCells, Newborn, State, Walker, WorldView};

/// After so many newcomers in a row that do not live, the birth waits for the next tick.
const TRIES: usize = 50;

/// Draws one of the survivors that suit.
type DrawSurvivor<'a> = dyn FnMut(&State, &dyn Fn(CritterRef) -> bool, &mut Luck) -> Option<CritterRef> + 'a;

pub fn restock(world: &mut State, vacancies: &Vacancies, walker: &mut Walker, luck: &mut Luck) {
    restock_anywhere(world, luck);
    restock_nearby(world, vacancies, walker, luck);
}

fn restock_anywhere(world: &mut State, luck: &mut Luck) {
    let mut empty_cells = EmptyCells::default();
    for species in 0..world.species.len() {
        let survivors = world.critters(species);
        let mut draw = |_: &State, suits: &dyn Fn(CritterRef) -> bool, luck: &mut Luck| {
            // A few guesses nearly always spare the list of all that suit.
            let mut guesses =
                (0..survivors.len().min(16)).map(|_| CritterRef { species, slot: luck.index(survivors.len()) });
            let guessed = guesses.find(|&survivor| suits(survivor));
            guessed.or_else(|| {
                let suiting: Vec<_> = survivors.clone().filter(|&survivor| suits(survivor)).collect();
                (!suiting.is_empty()).then(|| suiting[luck.index(suiting.len())])
            })
        };
        while world.owed[species] > 0 && world.species[species].dispersal == 0 {
            let Some(at) = empty_cells.draw(world, luck) else { return };
            if !restock_cell(world, species, at, &mut draw, luck) {
                break;
            }
        }
    }
}

/// With `dispersal`, the parents and the cell are within it of where the critter died, or else are the nearest. A birth
/// that finds no cell is tried again in later ticks, near a random survivor.
fn restock_nearby(world: &mut State, vacancies: &Vacancies, walker: &mut Walker, luck: &mut Luck) {
    let first_newborn = world.next_id;
    for species in 0..world.species.len() {
        let mut places = vacancies.iter().filter(|&&(whose, _)| whose == species).map(|&(_, cell)| cell);
        let steps = world.species[species].dispersal;
        for _ in 0..if steps > 0 { world.owed[species] } else { 0 } {
            let place = places.next().or_else(|| Some(luck.choose(world.bodies(species))?.pose.cell()));
            let Some(place) = place.or_else(|| EmptyCells::default().draw(world, luck)) else { break };
            let empty = walker.nearest(world, place, steps, |cell| (world.thing(cell) == Thing::Empty).then_some(cell));
            let Some(at) = luck.choose(&empty) else { continue };
            let mut draw = |world: &State, suits: &dyn Fn(CritterRef) -> bool, luck: &mut Luck| {
                let is_parent =
                    |&one: &CritterRef| one.species == species && world.id(one) < first_newborn && suits(one);
                luck.choose(&walker.nearest(world, place, steps, |cell| world.critter_at(cell).filter(is_parent)))
            };
            restock_cell(world, species, at, &mut draw, luck);
        }
    }
}

/// Returns whether a newcomer lived.
fn restock_cell(world: &mut State, species: usize, at: Cell, draw: &mut DrawSurvivor, luck: &mut Luck) -> bool {
    for _ in 0..TRIES {
        let child = newcomer(world, species, at, draw, luck);
        let heading = any_heading(luck);
        if child.parents == [0; 2] || lives(world, species, child.heritage.as_ref(), at, luck) {
            let strength = world.species_with(species, child.heritage.as_ref(), at).strength;
            world.give_birth(Newborn { at, heading, strength, ..child });
            world.owed[species] -= 1;
            return true;
        }
    }
    false
}

/// With genes or sexes it is the child of two survivors that could mate. Failing that, and in any other species, it is
/// the child of one. With no survivor it is a founder.
fn newcomer(world: &State, species: usize, at: Cell, draw: &mut DrawSurvivor, luck: &mut Luck) -> Newborn {
    let Some(first) = draw(world, &|_| true, luck) else {
        let place = Place { heading: Some(Default::default()), ..Place::plain(Thing::Critter(species as u8), at) };
        return founder(world, species, &place, 0, luck);
    };
    let (values, traced) = (world.species(first), world.listening.to_lives());
    let could_mate = |other: CritterRef| {
        let genomes = world.genome(first).zip(world.genome(other));
        other != first
            && are_of_opposite_sex(world, first, other)
            && genomes.is_none_or(|(a, b)| can_have_offspring(values, a, b))
    };
    match (values.sexes || !values.genes.is_empty()).then(|| draw(world, &could_mate, luck)).flatten() {
        Some(second) => {
            let [child, _] = from_two_parents(world, [first, second], traced, luck);
            newborn(world, species, [world.id(first), world.id(second)], child, luck)
        }
        None => newborn(world, species, [world.id(first), 0], from_one_parent(world, first, traced, luck), luck),
    }
}
