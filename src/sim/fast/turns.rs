//! Many turns in one loop. Nearly all of a run's time goes here.
//!
//! What critters do is as good as random, so a branch on it would be mispredicted every other turn. Stepping, turning,
//! resting, bumping and eating a plant are therefore looked up and selected. Matings may have a shortcut of
//! their own, and all else is handed to the rules.

use std::hint::select_unpredictable as select;
use std::sync::atomic::Ordering::Relaxed;

use super::constants::KeptCritter;
use super::deciders::{AtRandom, ByBrain, ByGenome, ByMoreSenses, ByWideGenome, Decider, DecisionInputs};
use super::individuals::ByIndividual;
use super::marks::mark_after_action;
use super::nets::VectorNet;
use super::pilers::ByPiler;
use super::tables::{Tables, Update};
use crate::brain::BrainKind;
use crate::sim::order::Turn;
use crate::sim::rules::acting::{Effect, carry_out};
use crate::sim::rules::turn::take_turn;
use crate::sim::rules::upkeep::pay_upkeep;
use crate::sim::store::{Acting, CritterRef, PackedThing, SharedHerd, WorldView, prefetch};

/// From this many critters on, a herd is so far out of the cache that fetching ahead pays.
const PREFETCH_FROM: usize = 100_000;
/// The places of so many meals are noted before they are counted.
const NOTED_MEALS: usize = 32;
/// A genome that is not classic is fetched this many turns before it is needed.
const GENOMES_AHEAD: usize = 4;

/// Turns of one species.
#[derive(Clone, Copy)]
struct Batch<'a> {
    herd: &'a SharedHerd<'a>,
    tables: &'a Tables,
    /// By slot, with [`Tables::has_own_values`].
    kept: &'a [KeptCritter],
    turns: &'a [Turn],
}

#[inline]
pub fn take_turns(world: &mut Acting, species: usize, tables: &Tables, kept: &[KeptCritter], mut turns: &[Turn]) {
    let herd = &world.shared.herds[species];
    // Only the plain turn reports what was sensed and done.
    let watched = world.shared.watched;
    while !watched.is_empty()
        && let Some(nth) = turns.iter().position(|turn| watched.contains(&turn.critter(species)))
    {
        take_unwatched(world, Batch { herd, tables, kept, turns: &turns[..nth] });
        let critter = turns[nth].critter(species);
        let last_mated = world.body(critter).mated;
        take_turn(world, critter, turns[nth].tie_break);
        mark_after_action(world, critter, world.body(critter).mated != last_mated);
        turns = &turns[nth + 1..];
    }
    take_unwatched(world, Batch { herd, tables, kept, turns });
}

#[inline]
fn take_unwatched(world: &mut Acting, batch @ Batch { herd, tables, .. }: Batch) {
    let species = herd.species;
    match (&species.brain, &species.brain_with_memory) {
        _ if tables.is_individual => take_all::<_, true>(ByIndividual, world, batch),
        (BrainKind::Piler, _) if !species.decide_randomly => take_all::<_, false>(ByPiler, world, batch),
        (BrainKind::Learner, _) if !species.decide_randomly => match tables.learner.hidden_units {
            0 => take_all::<_, false>(VectorNet::<0>(tables.learner), world, batch),
            8 => take_all::<_, false>(VectorNet::<2>(tables.learner), world, batch),
            16 => take_all::<_, false>(VectorNet::<4>(tables.learner), world, batch),
            _ => take_all::<_, false>(ByBrain(&tables.learner), world, batch),
        },
        (_, Some(brain)) => take_all::<_, false>(ByBrain(&**brain), world, batch),
        _ if species.anatomy.eyes => take_all::<_, true>(ByMoreSenses::<true>, world, batch),
        _ if !species.has_genome() || species.decide_randomly => take_all::<_, false>(AtRandom, world, batch),
        _ if !species.anatomy.is_classic() => take_all::<_, true>(ByMoreSenses::<false>, world, batch),
        _ if herd.columns.classic_genomes.is_empty() => take_all::<_, false>(ByWideGenome, world, batch),
        _ if herd.bodies.len() >= PREFETCH_FROM => take_all::<_, false>(ByGenome::<true>, world, batch),
        _ if world.shared.zones.is_some() => take_all::<_, true>(ByGenome::<false>, world, batch),
        _ => take_all::<_, false>(ByGenome::<false>, world, batch),
    }
}

/// With `LOCAL_MEALS`, it looks up what each meal gives where it is, and notes the place. Without, it leaves such meals
/// to the rules, and is quicker for the rest.
#[inline(never)]
fn take_all<D: Decider, const LOCAL_MEALS: bool>(
    decider: D,
    world: &mut Acting,
    Batch { herd, tables, kept, turns }: Batch,
) {
    let shared = world.shared;
    let (cells, bodies, neighbours, species) = (shared.cells, herd.bodies, shared.neighbours, herd.species.number);
    let occupants = &shared.occupants[..cells.len()];
    let unmarked = PackedThing::critter(species, false).0;
    let least = tables.least_fast_strength;
    let rested_since = shared.tick as i64 - herd.species.mating_refractory as i64;
    // A meal within the band need only be counted, unless someone listens or it counts for a region.
    let band = neighbours.grid_indices(shared.bands.rows(world.results.band));
    let is_reported = shared.listening.to_all || shared.zones.is_some() && !LOCAL_MEALS;
    let (band_start, band_length) = if is_reported { (0, 1) } else { (band.start, band.len() as u32) };
    let (mut meals, mut places) = (0u32, [(0, PackedThing::EMPTY); NOTED_MEALS]);
    decider.check(herd);
    for (nth, turn) in turns.iter().enumerate() {
        decider.prefetch(world, herd, &turns[nth..]);
        let critter = turn.critter(species);
        let (mut constants, mut sight) = (&tables.constants, 0);
        if D::HAS_OWN_VALUES {
            if let Some(later) = turns.get(nth + GENOMES_AHEAD) {
                prefetch(kept, later.slot as usize);
                prefetch(herd.columns.genomes, later.slot as usize);
                prefetch(herd.columns.genomes, later.slot as usize + 1);
            }
            (constants, sight) = (&kept[critter.slot].constants, kept[critter.slot].sight);
            pay_upkeep_quickly(world, herd, tables, critter, kept[critter.slot].fee);
        }
        let body = &bodies[turn.slot as usize];
        let (index, neighbourhood) = (turn.grid_index, neighbours.neighbourhood(turn.neighbourhood as u8));
        let (here, cell_at) = neighbourhood.offsets.around(cells, index);
        let (own_occupant, occupant_at) = neighbourhood.offsets.around(occupants, index);
        let (ahead, occupant_ahead, index_ahead) = (cell_at(0), occupant_at(0), neighbourhood.offsets.at(index, 0));
        let met = PackedThing(ahead.load(Relaxed));
        let thing_at = |position| if position == 0 { met } else { PackedThing(cell_at(position).load(Relaxed)) };
        let updates = &decider.updates(tables, constants)[tables.row(met, PackedThing(here.load(Relaxed)))];
        let situation = DecisionInputs { world, herd, constants, sight, tables, turn, thing_at, updates };
        let update = &updates[decider.decide(situation) % 16];

        let mut change = update.fast_path_change;
        if LOCAL_MEALS {
            let mut gain = constants.plant_gain;
            if tables.meals_differ {
                let zone = shared.zones.map_or(0, |zones| zones.at(index_ahead as usize));
                gain = decider.plant_gain(constants, tables.reward(zone, met).unwrap_or(constants.eat_reward));
            }
            change = select(update.plant_mask != 0, gain, change);
        }
        let sum = body.strength.load(Relaxed) + change;
        if sum.wrapping_sub(least) as u32 >= constants.fast_strengths {
            std::hint::cold_path();
            take_rare_turn(world, herd, tables, turn, update.effect);
            continue;
        }
        let Update { step, moves, plant_mask, .. } = *update;
        let strength = sum.min(constants.cap);
        body.strength.store(strength, Relaxed);
        body.pose.store(body.pose().0.wrapping_add(neighbourhood.steps[usize::from(step % 8)]), Relaxed);
        let matable = (strength > tables.too_weak_to_mate) & (body.mated.load(Relaxed) as i64 <= rested_since);
        let own = unmarked + u8::from(matable);
        // Both cells are always written: with addresses known early, the next turns need not wait.
        here.store(select(moves, PackedThing::EMPTY.0, own), Relaxed);
        ahead.store(select(moves, own, met.0), Relaxed);
        // Nobody reads the occupant of a cell without a critter, so it can be written in case of a move.
        select(met.is_critter(), own_occupant, occupant_ahead).store(turn.slot, Relaxed);
        if index_ahead.wrapping_sub(band_start) & plant_mask >= band_length {
            std::hint::cold_path();
            count_meal(world, critter, met);
        } else {
            if LOCAL_MEALS {
                // It is overwritten unless this was a meal.
                places[meals as usize % NOTED_MEALS] = (index_ahead, met);
            }
            meals = meals.wrapping_sub(plant_mask);
            if LOCAL_MEALS && meals as usize == NOTED_MEALS {
                count_meals_at(world, species, &places);
                meals = 0;
            }
        }
    }
    match LOCAL_MEALS {
        true => count_meals_at(world, species, &places[..meals as usize]),
        false => world.results.count_plants_eaten(species, meals, 0),
    }
}

#[inline(always)]
fn pay_upkeep_quickly(world: &mut Acting, herd: &SharedHerd, tables: &Tables, critter: CritterRef, fee: i32) {
    let strength = &herd.bodies[critter.slot].strength;
    let (before, too_weak) = (strength.load(Relaxed), tables.too_weak_to_mate);
    // The rules take over where paying may kill it, or leave it too weak to mate. One comparison tells both.
    let to_spare = ((before - 1).max(0) as u32).min(before.wrapping_sub(too_weak).wrapping_sub(1) as u32);
    if fee as u32 <= to_spare {
        strength.store(before - fee, Relaxed);
    } else if world.is_alive(critter) {
        pay_upkeep(world, critter);
        mark_after_action(world, critter, false);
    }
}

#[inline(never)]
fn take_rare_turn(world: &mut Acting, herd: &SharedHerd, tables: &Tables, turn: &Turn, effect: Effect) {
    let critter = turn.critter(herd.species.number);
    if !world.is_alive(critter) {
        return;
    }
    if let (Some(matings), Effect::Mate) = (&tables.matings, effect) {
        matings.mate(world, herd, turn);
    } else if carry_out(world, critter, effect).succeeded {
        mark_after_action(world, critter, effect == Effect::Mate);
    }
}

#[inline(never)]
fn count_meal(world: &mut Acting, critter: CritterRef, food: PackedThing) {
    world.count_plant_eaten(critter, food.thing());
}

/// Each is a grid index within the band, and what was eaten there.
#[inline(never)]
fn count_meals_at(world: &mut Acting, species: usize, meals: &[(u32, PackedThing)]) {
    world.results.count_plants_eaten(species, meals.len() as u32, 0);
    if world.shared.zones.is_some() {
        world.results.meals_by_cell.extend_from_slice(meals);
    }
}
