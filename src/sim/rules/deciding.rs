//! Deciding: from what a critter senses to an action.
//!
//! A genome's way is here. Learners and pilers, which never see more of the world than their senses, are in `brain/`.

use crate::brain::{ACTIONS, Action, Senses, Sums, TableRef, scale};
use crate::sim::store::{Acting, CritterRef};

#[inline]
pub fn decide(world: &mut Acting, critter: CritterRef, senses: &Senses, tie_break: u32) -> Action {
    let species = world.species_of(critter);
    if let Some(brain) = &species.brain_with_memory {
        // It is asked even when it will be overruled, so that it goes on learning.
        let chosen = brain.decide(senses, &mut world.memory(critter), &mut world.luck);
        return if species.decide_randomly { random_action(tie_break) } else { chosen };
    }
    match (world.genome_of(critter).filter(|_| !species.decide_randomly), &species.operators.decide) {
        (Some(genome), None) => Action::numbered(weigh(genome, senses).choose(tie_break)),
        (Some(genome), Some(own)) => own.decide(&genome.to_table(), senses, &mut world.luck),
        (None, _) => random_action(tie_break),
    }
}

/// For each action, the sum of the traits of all that is sensed. The highest sum wins.
#[inline(always)]
pub fn weigh(genome: TableRef, senses: &Senses) -> Sums {
    genome.sums(senses.rows())
}

/// Moving, one of the five turns, or resting, by 32 random bits.
#[inline(always)]
pub fn random_action(bits: u32) -> Action {
    Action::numbered(scale(bits, ACTIONS as u32) as usize)
}

/// A brain with a memory hears what its action was worth, even if it could not be paid for.
#[inline]
pub fn learn(world: &mut Acting, critter: CritterRef, action: Action, reinforcement: i32) {
    if let Some(brain) = &world.species_of(critter).brain_with_memory {
        brain.learn(action, reinforcement, &mut world.memory(critter));
    }
}
