//! Dying: being eaten, starving, and accidents. A fixed population is owed a birth for each such death.

use crate::config::Population;
use crate::hex::Cell;
use crate::sim::event::Cause;
use crate::sim::luck::Phase;
use crate::sim::store::{Acting, CritterRef, State, TurnResults, WorldView};

/// The species and cell of those that died in a fixed population with `dispersal`.
pub type Vacancies = Vec<(usize, Cell)>;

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
#[inline(always)]
pub fn die_if_spent(world: &mut Acting, critter: CritterRef, cause: Cause) {
    if world.body(critter).strength == 0 && world.species(critter).population == Population::Open {
        world.kill(critter, cause, world.body(critter).pose);
    }
}

/// Removes those that died in their turns, and then each other critter with the chance `death_rate`.
#[inline]
pub fn remove_dead(world: &mut State, results: &TurnResults) -> Vacancies {
    let mut vacancies = Vacancies::new();
    for species in 0..world.species.len() {
        if results.any_dead(species) {
            remove(world, species, results.dead(species), &mut vacancies);
        }
        if world.species[species].has_accidents {
            let luck = &mut world.luck(Phase::Accidents, species);
            let mut unlucky = Vec::new();
            for critter in world.critters(species) {
                if luck.chance(world.values(critter).death_rate) {
                    unlucky.push(critter);
                }
            }
            kill(world, species, &unlucky, Cause::Accident, &mut vacancies);
        }
    }
    vacancies
}

/// Ends the lives of some critters of a species, outside their turns.
pub fn kill(world: &mut State, species: usize, critters: &[CritterRef], cause: Cause, vacancies: &mut Vacancies) {
    critters.iter().for_each(|&critter| world.kill(critter, cause));
    remove(world, species, critters.iter().map(|critter| critter.slot as u32).collect(), vacancies);
}

fn remove(world: &mut State, species: usize, dead: Vec<u32>, vacancies: &mut Vacancies) {
    if world.species[species].population == Population::Fixed {
        world.owed[species] += dead.len() as u32;
        let local = dead.iter().filter(|_| world.species[species].dispersal > 0);
        vacancies.extend(local.map(|&slot| (species, world.bodies(species)[slot as usize].pose.cell())));
    }
    world.remove_all(species, dead);
}
