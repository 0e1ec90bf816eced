//! Acting: what comes of an action, and what it costs or gains.

use super::food_chains::{after_action, eat_prey, fail_to_pay};
use super::mating::{is_matable, mate};
use super::sensing::{Neighbour, neighbour};
use crate::brain::Action;
use crate::sim::store::{Acting, CritterRef, LivingSpecies, View};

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

#[inline]
pub fn act(world: &mut Acting, critter: CritterRef, action: Action) -> Attempt {
    let effect = foresee(world, critter, action);
    carry_out(world, critter, effect)
}

/// What an action would come to, as things are now.
#[inline]
pub fn foresee(world: &impl View, critter: CritterRef, action: Action) -> Effect {
    let (species, body) = (world.species(critter), world.body(critter));
    let ahead = neighbour(world, species, body.pose, 0);
    effect(action, ahead, is_matable(species, &body, world.tick()), world.load(critter).is_some())
}

/// `matable` and `laden` are said of the critter that acts.
#[inline]
pub fn effect(action: Action, ahead: Neighbour, matable: bool, laden: bool) -> Effect {
    match (action, ahead) {
        (Action::Move, Neighbour::Nothing) => Effect::Step,
        (Action::Move, Neighbour::Plant) => Effect::EatPlant,
        (Action::Move, Neighbour::Prey) => Effect::EatPrey,
        (Action::Move, Neighbour::Mate) if matable => Effect::Mate,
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
