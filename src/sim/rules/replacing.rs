//! Replacing: after k matings, the 2k weakest of the species make way for the offspring, parents too.

use smallvec::SmallVec;

use super::dispersal::replace_nearby;
use crate::config::Replace;
use crate::sim::luck::Phase;
use crate::sim::store::{Offspring, State, TurnResults, Walker};

/// The slots of those that may be replaced, each list in order.
#[derive(Default)]
pub struct Candidates {
    /// These are.
    pub certain: SmallVec<[u32; 16]>,
    /// Among these, luck decides.
    pub tied: SmallVec<[u32; 32]>,
}

/// `weakest` is [`find_weakest`], or a shortcut to the same.
#[inline]
pub fn replace(
    world: &mut State,
    results: &TurnResults,
    walker: &mut Walker,
    mut weakest: impl FnMut(&State, usize, usize) -> Candidates,
) {
    for species in (0..world.species.len()).filter(|&species| results.any_offspring(species)) {
        let mut offspring: SmallVec<[&Offspring; 32]> = results.offspring(species).collect();
        // Parents can be eaten after mating, and then there may be fewer to replace than offspring.
        let count = offspring.len().min(world.population(species));
        if count == 0 {
            continue;
        }
        let luck = &mut world.luck(Phase::Replacing, species);
        if world.species[species].dispersal > 0 {
            replace_nearby(world, species, &offspring, walker, luck);
            continue;
        }
        let Candidates { certain: mut replaced, mut tied } = match world.species[species].replace {
            Replace::Weakest => weakest(world, species, count),
            Replace::Random => {
                Candidates { tied: (0..world.population(species) as u32).collect(), ..Candidates::default() }
            }
        };
        let missing = count - replaced.len();
        luck.draw_to_front(&mut tied, missing);
        replaced.extend_from_slice(&tied[..missing]);

        luck.draw_to_front(&mut offspring, count);
        world.replace_each(species, &replaced, &offspring, luck);
    }
}

/// The `count` weakest of a species, and any that tie with the strongest of those.
pub fn find_weakest(world: &State, species: usize, count: usize) -> Candidates {
    let strengths = || world.bodies(species).iter().map(|body| body.strength);
    let cutoff = *strengths().collect::<Vec<_>>().select_nth_unstable(count - 1).1;
    let mut candidates = Candidates::default();
    for (slot, strength) in (0..).zip(strengths()).filter(|&(_, strength)| strength <= cutoff) {
        if strength < cutoff { candidates.certain.push(slot) } else { candidates.tied.push(slot) }
    }
    candidates
}
