//! Replacing: after k matings, the 2k weakest of the species make way for the offspring, parents too.

use smallvec::SmallVec;

use super::dispersal::{Mating, critters_near, draw_replaced};
use super::viability::{can_fail, lives};
use super::weakest::Candidates;
use crate::brain::Luck;
use crate::config::Replace;
use crate::sim::luck::Phase;
use crate::sim::store::{Offspring, Slots, State, TurnResults, Walker};

/// The two searches that replacing takes. Whoever runs the tick may find the same answers in another way.
pub trait Search {
    fn weakest(&mut self, world: &State, species: usize, count: usize) -> Candidates;
    fn replaced_near(&mut self, world: &State, mating: &Mating, walker: &mut Walker, luck: &mut Luck) -> Slots;
}

pub fn weakest(world: &State, species: usize, count: usize) -> Candidates {
    Candidates::weakest(world.bodies(species), 0..world.population(species) as u32, count)
}

pub fn replaced_near(world: &State, mating: &Mating, walker: &mut Walker, luck: &mut Luck) -> Slots {
    draw_replaced(world, mating, critters_near(world, mating, walker), luck)
}

#[inline]
pub fn replace(world: &mut State, results: &TurnResults, walker: &mut Walker, search: &mut impl Search) {
    for species in (0..world.species.len()).filter(|&species| results.any_offspring(species)) {
        let (luck, first_newborn) = (&mut world.luck(Phase::Replacing, species), world.next_id);
        let mut offspring = SmallVec::<[&Offspring; 32]>::new();
        results.offspring(species).for_each(|child| offspring.push(child));
        // Forms can differ in where their offspring go. Those that go anywhere come first.
        let way = |child: &&Offspring| (child.dispersal > 0, child.dispersal == 0 && child.replace == Replace::Random);
        if world.species[species].all_variants().len() > 1 {
            offspring.sort_by_key(way);
        }
        for alike in offspring.chunk_by_mut(|a, b| way(a) == way(b)) {
            match alike[0].dispersal {
                0 => replace_anywhere(world, species, alike, search, luck),
                _ => replace_nearby(world, species, alike, first_newborn, walker, search, luck),
            }
        }
    }
}

#[inline]
fn replace_anywhere(
    world: &mut State,
    species: usize,
    offspring: &mut [&Offspring],
    search: &mut impl Search,
    luck: &mut Luck,
) {
    // Parents can be eaten after mating, and then there may be fewer to replace than offspring.
    let count = offspring.len().min(world.population(species));
    if count == 0 {
        return;
    }
    let candidates = match offspring[0].replace {
        Replace::Weakest => search.weakest(world, species, count),
        Replace::Random => Candidates::any_of(0..world.population(species) as u32),
    };
    let mut replaced = candidates.draw(count, luck);
    luck.draw_to_front(offspring, count);
    take_places(world, species, &mut replaced, offspring, luck);
}

/// Mating by mating in a random order, two offspring replace two critters nearby. An offspring that finds nobody is lost.
fn replace_nearby(
    world: &mut State,
    species: usize,
    offspring: &[&Offspring],
    first_newborn: u64,
    walker: &mut Walker,
    search: &mut impl Search,
    luck: &mut Luck,
) {
    let mut pairs: SmallVec<[&[&Offspring]; 16]> = offspring.chunks(2).collect();
    luck.shuffle(&mut pairs);
    for pair in pairs {
        let &Offspring { conceived_at: at, dispersal, replace, .. } = pair[0];
        let mating = Mating { species, at, dispersal, replace, offspring: pair.len(), first_newborn };
        let (mut pair, before) = (SmallVec::<[&Offspring; 2]>::from_slice(pair), luck.copy());
        luck.shuffle(&mut pair);
        let mut replaced = search.replaced_near(world, &mating, walker, luck);
        if replaced.is_empty() {
            // A mating that finds nobody draws no luck.
            *luck = before;
        }
        take_places(world, species, &mut replaced, &pair, luck);
    }
}

/// Each offspring in turn is born in the next place. If it does not live, the critter there stays, for the next
/// offspring to replace; so those that are spared are the strongest.
#[inline]
fn take_places(world: &mut State, species: usize, replaced: &mut [u32], offspring: &[&Offspring], luck: &mut Luck) {
    if !can_fail(&world.species[species]) {
        return world.replace_each(species, replaced, offspring, luck);
    }
    let (bodies, mut living) = (world.bodies(species), SmallVec::<[&Offspring; 32]>::new());
    if offspring[0].replace == Replace::Weakest {
        replaced.sort_by_key(|&slot| bodies[slot as usize].strength);
    }
    for child in &offspring[..replaced.len()] {
        let at = bodies[replaced[living.len()] as usize].pose.cell();
        living.extend(lives(world, species, child.heritage.as_deref(), at, luck).then_some(*child));
    }
    world.replace_each(species, &replaced[..living.len()], &living, luck);
}
