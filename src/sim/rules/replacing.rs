//! Replacing: after k matings, the 2k weakest of the species make way for the offspring, parents too.

use smallvec::SmallVec;

use super::dispersal::{critters_near, replace_nearby};
use super::weakest::Candidates;
use crate::config::Replace;
use crate::hex::Cell;
use crate::sim::luck::Phase;
use crate::sim::store::{Offspring, Slots, State, TurnResults, Walker};

/// The two searches that replacing takes. `fast` has quicker ways to the same answers.
pub trait Search {
    fn weakest(&mut self, world: &State, species: usize, count: usize) -> Candidates {
        Candidates::weakest(world.bodies(species), 0..world.population(species) as u32, count)
    }

    fn near(&mut self, world: &State, species: usize, cell: Cell, walker: &mut Walker) -> Slots {
        critters_near(world, species, cell, walker)
    }
}

/// Searches without shortcuts.
pub struct PlainSearch;

impl Search for PlainSearch {}

#[inline]
pub fn replace(world: &mut State, results: &TurnResults, walker: &mut Walker, search: &mut impl Search) {
    for species in (0..world.species.len()).filter(|&species| results.any_offspring(species)) {
        let mut offspring = SmallVec::<[&Offspring; 32]>::new();
        results.offspring(species).for_each(|child| offspring.push(child));
        // Parents can be eaten after mating, and then there may be fewer to replace than offspring.
        let count = offspring.len().min(world.population(species));
        if count == 0 {
            continue;
        }
        let luck = &mut world.luck(Phase::Replacing, species);
        if world.species[species].dispersal > 0 {
            replace_nearby(world, species, &offspring, |world, cell| search.near(world, species, cell, walker), luck);
            continue;
        }
        let mut candidates = match world.species[species].replace {
            Replace::Weakest => search.weakest(world, species, count),
            Replace::Random => Candidates::any_of(0..world.population(species) as u32),
        };
        let replaced = candidates.draw(count, luck);
        luck.draw_to_front(&mut offspring, count);
        world.replace_each(species, replaced, &offspring, luck);
    }
}
