//! Dispersal: offspring stay within some steps of the mating, by a walk that no wall lets through.

use rand::seq::SliceRandom;
use smallvec::SmallVec;

use crate::brain::Luck;
use crate::config::{Replace, Thing};
use crate::hex::Cell;
use crate::sim::store::{CritterRef, Offspring, State, View, Walker};

/// Mating by mating in a random order, two offspring replace the two weakest nearby. Those born in this tick are
/// spared, and an offspring that finds nobody to replace is lost.
pub fn replace_nearby(
    world: &mut State,
    species: usize,
    offspring: &[&Offspring],
    walker: &mut Walker,
    luck: &mut Luck,
) {
    let (steps, replace, first_newborn) =
        (world.species[species].dispersal, world.species[species].replace, world.next_id);
    let mut matings: SmallVec<[&[&Offspring]; 16]> = offspring.chunks(2).collect();
    matings.shuffle(&mut luck.0);
    for pair in matings {
        let critters =
            walker.within(world, pair[0].conceived_at, steps).iter().filter_map(|&cell| world.critter_at(cell));
        let mut nearby: SmallVec<[CritterRef; 32]> =
            critters.filter(|&critter| critter.species == species && world.who(critter).id < first_newborn).collect();
        // The shuffle breaks ties.
        nearby.shuffle(&mut luck.0);
        if replace == Replace::Weakest {
            nearby.sort_by_key(|&critter| world.body(critter).strength);
        }
        let replaced: SmallVec<[u32; 2]> = nearby.iter().take(pair.len()).map(|critter| critter.slot as u32).collect();
        let mut pair: SmallVec<[&Offspring; 2]> = pair.into();
        pair.shuffle(&mut luck.0);
        world.replace_each(species, &replaced, &pair, luck);
    }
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
