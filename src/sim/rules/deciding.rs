//! Deciding: from what a critter senses to an action.
//!
//! A genome's way is here. Learners and pilers, which never see more of the world than their senses, are in `brain/`.

use crate::brain::{Action, Senses, Sums, TableRef, scale, touch_rows};
use crate::sim::store::{Acting, CritterRef, LivingSpecies, WorldView};

#[inline]
pub fn decide(world: &mut Acting, critter: CritterRef, senses: &Senses, tie_break: u32) -> Action {
    let species = world.species_of(critter);
    if let Some(brain) = &species.brain_with_memory {
        // It is asked even when it will be overruled, so that it goes on learning.
        let chosen = world.with_memory(critter, |memory, luck| brain.decide(senses, memory, luck));
        return if species.decide_randomly { random_action(species, tie_break) } else { chosen };
    }
    let slip_rate = world.values(critter).slip_rate;
    if species.has_genome() && slip_rate > 0.0 && world.luck.chance(slip_rate) {
        return random_action(species, tie_break);
    }
    match (world.genome_of(critter).filter(|_| !species.decide_randomly), &species.operators.decide) {
        (Some(genome), None) => Action::numbered(weigh(genome, senses).choose(tie_break)),
        (Some(genome), Some(own)) => own.decide(&genome.to_table(), senses, &mut world.luck),
        (None, _) => random_action(species, tie_break),
    }
}

/// For each action, the sum of the traits of all that is sensed. The highest sum wins.
#[inline(always)]
pub fn weigh(genome: TableRef, senses: &Senses) -> Sums {
    if senses.anatomy.is_classic() { genome.sums(touch_rows(&senses.textures)) } else { genome.sums(senses.rows()) }
}

/// Moving, one of the five turns, or resting, by 32 random bits. A genome that carries may also take or drop.
#[inline(always)]
pub fn random_action(species: &LivingSpecies, bits: u32) -> Action {
    Action::numbered(scale(bits, species.anatomy.actions() as u32) as usize)
}

/// A brain with a memory hears what its action was worth, even if it could not be paid for.
#[inline]
pub fn learn(world: &mut Acting, critter: CritterRef, action: Action, reinforcement: i32) {
    if let Some(brain) = &world.species_of(critter).brain_with_memory {
        world.with_memory(critter, |memory, _| brain.learn(action, reinforcement, memory));
    }
}
