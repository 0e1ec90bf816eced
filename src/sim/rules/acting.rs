//! Acting: what comes of an action, and what it costs or gains.

use super::food_chains::{after_action, eat_prey, fail_to_pay};
use super::mating::{is_matable, mate};
use super::sensing::is_mate;
use crate::brain::Action;
use crate::sim::store::{Acting, CritterRef, LivingSpecies, Neighbour, Surroundings, View};

/// What an action comes to, given what is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Step,
    EatPlant,
    EatPrey,
    Mate,
    TakeOrDrop,
    Bump,
    /// Clockwise, by 1 to 5 sixths.
    Turn(u8),
    Rest,
}

/// How an action went.
pub struct Attempt {
    /// What it was worth, whether or not it could be paid for.
    pub reinforcement: i32,
    pub succeeded: bool,
}

#[inline(always)]
pub fn act(world: &mut Acting, around: &Surroundings, action: Action) -> Attempt {
    let effect = foresee(world, around, action);
    carry_out(world, around.critter, effect)
}

/// What an action would come to, as things are now.
#[inline(always)]
pub fn foresee(world: &impl View, around: &Surroundings, action: Action) -> Effect {
    let species = world.species(around.critter);
    let both_matable = is_mate(world, around, 0) && is_matable(species, &around.body, world.tick());
    effect(action, around.neighbour(0), both_matable, world.load(around.critter).is_some())
}

/// `laden` is whether the critter carries a block.
#[inline(always)]
pub fn effect(action: Action, ahead: Neighbour, both_matable: bool, laden: bool) -> Effect {
    match (action, ahead) {
        (Action::Move, Neighbour::Nothing) => Effect::Step,
        (Action::Move, Neighbour::Plant) => Effect::EatPlant,
        (Action::Move, Neighbour::Prey) => Effect::EatPrey,
        (Action::Move, Neighbour::Kin) if both_matable => Effect::Mate,
        (Action::Take, Neighbour::Block) if !laden => Effect::TakeOrDrop,
        (Action::Drop, Neighbour::Nothing) if laden => Effect::TakeOrDrop,
        (Action::Move | Action::Take | Action::Drop, _) => Effect::Bump,
        (Action::Turn(sixths), _) if sixths % 6 > 0 => Effect::Turn(sixths % 6),
        (Action::Turn(_) | Action::Rest, _) => Effect::Rest,
    }
}

/// The change of strength. Costs are negative.
#[inline]
pub fn reinforcement(species: &LivingSpecies, effect: Effect) -> i32 {
    match effect {
        Effect::Step | Effect::TakeOrDrop => species.move_cost,
        Effect::EatPlant | Effect::EatPrey => species.eat_reward,
        Effect::Mate => species.mate_cost,
        Effect::Bump => species.bump_cost,
        Effect::Turn(_) => species.turn_cost,
        Effect::Rest => species.rest_cost,
    }
}

/// An action that would take strength below 0 fails.
#[inline]
pub fn can_pay(strength: i32, reinforcement: i32) -> bool {
    strength + reinforcement >= 0
}

#[inline(always)]
pub fn carry_out(world: &mut Acting, critter: CritterRef, effect: Effect) -> Attempt {
    let (species, strength) = (world.species_of(critter), world.body(critter).strength);
    let reinforcement = reinforcement(species, effect);
    if !can_pay(strength, reinforcement) {
        fail_to_pay(world, critter);
        return Attempt { reinforcement, succeeded: false };
    }
    world.set_strength(critter, species.cap().min(strength + reinforcement));
    match effect {
        Effect::Step => world.move_ahead(critter),
        Effect::EatPlant => {
            world.move_ahead(critter);
            world.count_plant_eaten(critter);
        }
        Effect::EatPrey => eat_prey(world, critter),
        Effect::Mate => mate(world, critter),
        Effect::TakeOrDrop => world.swap_load_with_cell_ahead(critter),
        Effect::Turn(sixths) => world.turn_clockwise(critter, sixths),
        Effect::Bump | Effect::Rest => {}
    }
    after_action(world, critter);
    Attempt { reinforcement, succeeded: true }
}
