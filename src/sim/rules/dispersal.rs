//! Dispersal: offspring stay within some steps of the mating, by a walk that no wall lets through.

use super::weakest::Candidates;
use crate::brain::Luck;
use crate::config::Replace;
use crate::hex::Cell;
use crate::sim::store::{Slots, State, Walker};

/// A mating whose offspring look for critters to replace.
pub struct Mating {
    pub species: usize,
    pub at: Cell,
    pub dispersal: u16,
    pub replace: Replace,
    /// 1 or 2.
    pub offspring: usize,
    /// Those born in this tick, who have this id or a later one, are spared.
    pub first_newborn: u64,
}

/// Those of a mating's species that are within its `dispersal`, the nearest first.
pub fn critters_near(world: &State, mating: &Mating, walker: &mut Walker) -> Slots {
    let cells = walker.within(world, mating.at, mating.dispersal);
    let critters = cells.iter().filter_map(|&cell| world.critter_at(cell));
    critters.filter(|critter| critter.species == mating.species).map(|critter| critter.slot as u32).collect()
}

/// The critters that a mating's offspring replace, from those that are `nearby`: one each, as far as there are any.
pub fn draw_replaced(world: &State, mating: &Mating, mut nearby: Slots, luck: &mut Luck) -> Slots {
    let pedigrees = world.pedigrees(mating.species);
    nearby.retain(|slot| pedigrees[*slot as usize].id < mating.first_newborn);
    let count = mating.offspring.min(nearby.len());
    let candidates = match mating.replace {
        Replace::Weakest if count > 0 => {
            Candidates::weakest(world.bodies(mating.species), nearby.iter().copied(), count)
        }
        _ => Candidates::any_of(nearby.into_iter()),
    };
    candidates.draw(count, luck)
}
