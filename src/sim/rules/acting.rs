//! Acting: what comes of an action, and what it costs or gains.

use super::bodies::{meat_gain, plant_gain};
use super::camouflage::escapes;
use super::dying::{die_if_spent, eat_prey, fail_to_pay};
use super::mating::{is_matable, mate};
use super::sensing::{is_mate, neighbour};
use super::splitting::note_if_strong_enough;
use crate::brain::Action;
use crate::config::CritterValues;
use crate::sim::event::Cause;
use crate::sim::store::{Acting, CritterRef, LivingSpecies, Neighbour, Surroundings, WorldView};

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
pub fn foresee(world: &impl WorldView, around: &Surroundings, action: Action) -> Effect {
    let species = world.species(around.critter);
    let both_matable = is_mate(world, around, 0) && is_matable(species, &around.body, world.tick());
    effect(species, action, neighbour(world, around, 0), both_matable, world.load(around.critter).is_some())
}

/// `laden` is whether the critter carries a block.
#[inline(always)]
pub fn effect(species: &LivingSpecies, action: Action, ahead: Neighbour, both_matable: bool, laden: bool) -> Effect {
    match (action, ahead) {
        (Action::Move, Neighbour::Nothing) => Effect::Step,
        (Action::Move, Neighbour::Plant) => Effect::EatPlant,
        (Action::Move, Neighbour::Prey) => Effect::EatPrey,
        (Action::Move, Neighbour::Kin) if both_matable => Effect::Mate,
        (Action::Take, Neighbour::Block) if !laden && species.can_carry() => Effect::TakeOrDrop,
        (Action::Drop, Neighbour::Nothing) if laden => Effect::TakeOrDrop,
        (Action::Move | Action::Take | Action::Drop, _) => Effect::Bump,
        (Action::Turn(sixths), _) if sixths % 6 > 0 => Effect::Turn(sixths % 6),
        (Action::Turn(_) | Action::Rest, _) => Effect::Rest,
    }
}

/// The change of strength. Costs are negative. `reward` is that of the food ahead, if it has one of its own.
#[inline]
pub fn reinforcement(values: &CritterValues, effect: Effect, reward: impl FnOnce() -> Option<i32>) -> i32 {
    match effect {
        Effect::Step | Effect::TakeOrDrop => values.move_cost,
        Effect::EatPlant => plant_gain(values.diet, reward().unwrap_or(values.eat_reward)),
        Effect::EatPrey => reward().unwrap_or(values.eat_reward),
        Effect::Mate => values.mate_cost,
        Effect::Bump => values.bump_cost,
        Effect::Turn(_) => values.turn_cost,
        Effect::Rest => values.rest_cost,
    }
}

/// What the food ahead gives in place of `eat_reward`: a plant by the world's values, and kin by its strength.
#[inline(always)]
pub fn reward_ahead(world: &impl WorldView, critter: CritterRef) -> Option<i32> {
    match world.critter_ahead(critter) {
        Some(prey) => {
            (prey.species == critter.species).then(|| meat_gain(&world.values(critter), world.body(prey).strength))
        }
        None => world.plant_reward_ahead(critter),
    }
}

/// An action that would take strength below 0 fails. Poison can always be eaten, and takes what there is.
#[inline]
pub fn can_pay(strength: i32, effect: Effect, reinforcement: i32) -> bool {
    strength + reinforcement >= 0 || effect == Effect::EatPlant
}

#[inline(always)]
pub fn carry_out(world: &mut Acting, critter: CritterRef, effect: Effect) -> Attempt {
    let effect = if effect == Effect::EatPrey && escapes(world, critter) { Effect::Bump } else { effect };
    let (values, strength) = (world.values(critter), world.body(critter).strength);
    let (reinforcement, cap) = (reinforcement(&values, effect, || reward_ahead(world, critter)), values.cap());
    if !can_pay(strength, effect, reinforcement) {
        fail_to_pay(world, critter);
        return Attempt { reinforcement, succeeded: false };
    }
    world.set_strength(critter, (strength + reinforcement).max(0).min(cap));
    match effect {
        Effect::Step => _ = world.move_ahead(critter),
        Effect::EatPlant => {
            let food = world.move_ahead(critter);
            world.count_plant_eaten(critter, food);
        }
        Effect::EatPrey => eat_prey(world, critter),
        Effect::Mate => mate(world, critter),
        Effect::TakeOrDrop => world.swap_load_with_cell_ahead(critter),
        Effect::Turn(sixths) => world.turn_clockwise(critter, sixths),
        Effect::Bump | Effect::Rest => {}
    }
    note_if_strong_enough(world, critter);
    let is_poisoned = effect == Effect::EatPlant && reinforcement < 0;
    die_if_spent(world, critter, if is_poisoned { Cause::Poisoned } else { Cause::Starved });
    Attempt { reinforcement, succeeded: true }
}
