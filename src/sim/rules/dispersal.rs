//! Dispersal: offspring stay within some steps of the mating, by a walk that no wall lets through.

use smallvec::SmallVec;

use super::weakest::Candidates;
use crate::brain::Luck;
use crate::config::{Replace, Thing};
use crate::hex::Cell;
use crate::sim::store::{CritterRef, Offspring, Slots, State, Walker};

/// Mating by mating in a random order, two offspring replace the two weakest nearby. Those born in this tick are
/// spared, and an offspring that finds nobody to replace is lost. `near` gives what [`critters_near`] gives.
pub fn replace_nearby(
    world: &mut State,
    species: usize,
    offspring: &[&Offspring],
    mut near: impl FnMut(&State, Cell) -> Slots,
    luck: &mut Luck,
) {
    let first_newborn = world.next_id;
    let mut matings: SmallVec<[&[&Offspring]; 16]> = offspring.chunks(2).collect();
    luck.shuffle(&mut matings);
    for pair in matings {
        let (mut nearby, pedigrees) = (near(world, pair[0].conceived_at), world.pedigrees(species));
        nearby.retain(|slot| pedigrees[*slot as usize].id < first_newborn);
        let count = pair.len().min(nearby.len());
        if count == 0 {
            continue;
        }
        let mut candidates = match world.species[species].replace {
            Replace::Weakest => Candidates::weakest(world.bodies(species), nearby.iter().copied(), count),
            Replace::Random => Candidates::any_of(nearby.into_iter()),
        };
        let mut pair = SmallVec::<[&Offspring; 2]>::from_slice(pair);
        luck.shuffle(&mut pair);
        world.replace_each(species, candidates.draw(count, luck), &pair, luck);
    }
}

/// Those of a species that are within its `dispersal` of a cell, the nearest first.
pub fn critters_near(world: &State, species: usize, cell: Cell, walker: &mut Walker) -> Slots {
    let cells = walker.within(world, cell, world.species[species].dispersal);
    let critters = cells.iter().filter_map(|&cell| world.critter_at(cell));
    critters.filter(|critter| critter.species == species).map(|critter| critter.slot as u32).collect()
}

/// For restocking: a random survivor near where a critter was eaten, and a random empty cell near there. Where there
/// is none within `dispersal`, it is one of the nearest. Those born from `first_newborn` on are no survivors.
pub fn parent_and_cell_near(
    world: &State,
    species: usize,
    eaten_at: Cell,
    first_newborn: u64,
    walker: &mut Walker,
    luck: &mut Luck,
) -> Option<(Option<CritterRef>, Cell)> {
    let steps = world.species[species].dispersal;
    let empty = walker.nearest(world, eaten_at, steps, |cell| (world.thing(cell) == Thing::Empty).then_some(cell));
    let is_survivor = |critter: &CritterRef| critter.species == species && world.who(*critter).id < first_newborn;
    let cell = luck.choose(&empty)?;
    let survivors = walker.nearest(world, eaten_at, steps, |cell| world.critter_at(cell).filter(is_survivor));
    Some((luck.choose(&survivors), cell))
}
