//! Many turns in one loop. Nearly all of a run's time goes here.
//!
//! What critters do is as good as random, so a branch on it would be mispredicted every other turn. Stepping, turning,
//! resting, bumping and eating a plant are therefore looked up and selected. Matings may have a shortcut of
//! their own, and all else is handed to the rules.

use std::hint::select_unpredictable as select;
use std::sync::atomic::Ordering::Relaxed;

use super::deciders::{AtRandom, ByBrain, ByGenome, ByMoreSenses, ByWideGenome, Decider, Situation};
use super::individuals::ByIndividual;
use super::marks::mark_after_action;
use super::nets::VectorNet;
use super::pilers::ByPiler;
use super::tables::{Limits, Tables, Update};
use crate::brain::BrainKind;
use crate::config::Thing;
use crate::sim::order::Turn;
use crate::sim::rules::acting::{Effect, carry_out};
use crate::sim::rules::turn::take_turn;
use crate::sim::store::{Acting, CritterRef, PackedThing, SharedHerd, View};

/// From this many critters on, a herd is so far out of the cache that fetching ahead pays.
const PREFETCH_FROM: usize = 100_000;

#[inline]
pub fn take_turns(world: &mut Acting, species: usize, tables: &Tables, mut turns: &[Turn]) {
    // Only the plain turn reports what was sensed and done.
    let watched = world.shared.watched;
    while !watched.is_empty()
        && let Some(nth) = turns.iter().position(|turn| watched.contains(&turn.critter(species)))
    {
        take_unwatched(world, species, tables, &turns[..nth]);
        let critter = turns[nth].critter(species);
        let last_mated = world.body(critter).mated;
        take_turn(world, critter, turns[nth].tie_break);
        mark_after_action(world, critter, world.body(critter).mated != last_mated);
        turns = &turns[nth + 1..];
    }
    take_unwatched(world, species, tables, turns);
}

#[inline]
fn take_unwatched(world: &mut Acting, species: usize, tables: &Tables, turns: &[Turn]) {
    let herd = &world.shared.herds[species];
    let species = herd.species;
    match (&species.brain, &species.brain_with_memory) {
        _ if tables.is_individual => take_all(ByIndividual, world, herd, tables, turns),
        (BrainKind::Piler, _) if !species.decide_randomly => take_all(ByPiler, world, herd, tables, turns),
        (BrainKind::Learner, _) if !species.decide_randomly => match tables.learner.hidden_units {
            0 => take_all(VectorNet::<0>(tables.learner), world, herd, tables, turns),
            8 => take_all(VectorNet::<2>(tables.learner), world, herd, tables, turns),
            16 => take_all(VectorNet::<4>(tables.learner), world, herd, tables, turns),
            _ => take_all(ByBrain(&tables.learner), world, herd, tables, turns),
        },
        (_, Some(brain)) => take_all(ByBrain(&**brain), world, herd, tables, turns),
        _ if species.anatomy.eyes => take_all(ByMoreSenses::<true>, world, herd, tables, turns),
        _ if !species.has_genome() || species.decide_randomly => take_all(AtRandom, world, herd, tables, turns),
        _ if !species.anatomy.is_classic() => take_all(ByMoreSenses::<false>, world, herd, tables, turns),
        _ if herd.columns.classic_genomes.is_empty() => take_all(ByWideGenome, world, herd, tables, turns),
        _ if herd.bodies.len() < PREFETCH_FROM => take_all(ByGenome::<false>, world, herd, tables, turns),
        _ => take_all(ByGenome::<true>, world, herd, tables, turns),
    }
}

#[inline(never)]
fn take_all<D: Decider>(decider: D, world: &mut Acting, herd: &SharedHerd, tables: &Tables, turns: &[Turn]) {
    let shared = world.shared;
    let (cells, bodies, neighbours, species) = (shared.cells, herd.bodies, shared.neighbours, herd.species.number);
    let occupants = &shared.occupants[..cells.len()];
    let unmarked = PackedThing::critter(species, false).0;
    let least = tables.least_fast_strength;
    let rested_since = shared.tick as i64 - herd.species.mating_refractory as i64;
    // A meal within the band need only be counted, unless someone listens or it counts for a region.
    let band = neighbours.grid_indices(shared.bands.rows(world.results.band));
    let (band_start, band_length) =
        if shared.listening.to_all || shared.zones.is_some() { (0, 1) } else { (band.start, band.len() as u32) };
    let mut meals = 0u32;
    decider.check(herd);
    for (nth, turn) in turns.iter().enumerate() {
        decider.prefetch(world, herd, &turns[nth..]);
        decider.begin_turn(world, herd, tables, turn.critter(species));
        let body = &bodies[turn.slot as usize];
        let (index, neighbourhood) = (turn.grid_index, neighbours.neighbourhood(turn.neighbourhood as u8));
        let (here, cell_at) = neighbourhood.offsets.around(cells, index);
        let (own_occupant, occupant_at) = neighbourhood.offsets.around(occupants, index);
        let (ahead, occupant_ahead, index_ahead) = (cell_at(0), occupant_at(0), neighbourhood.offsets.at(index, 0));
        let met = PackedThing(ahead.load(Relaxed));
        let thing_at = |position| if position == 0 { met } else { PackedThing(cell_at(position).load(Relaxed)) };
        let Limits { updates, cap, fast_strengths, for_diet } = decider.limits(world, tables, turn.critter(species));
        let updates = &updates[tables.row(met, PackedThing(here.load(Relaxed)))];
        let update = &updates[decider.decide(Situation { world, herd, tables, turn, thing_at, updates }) % 16];

        let sum = body.strength.load(Relaxed) + update.fast_path_change + (for_diet & update.plant_mask as i32);
        if sum.wrapping_sub(least) as u32 >= fast_strengths {
            std::hint::cold_path();
            take_rare_turn(world, herd, tables, turn, update.effect);
            continue;
        }
        let Update { step, moves, plant_mask, .. } = *update;
        let strength = sum.min(cap);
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
            count_meal(world, turn.critter(species));
        } else {
            meals = meals.wrapping_sub(plant_mask);
        }
    }
    world.results.count_plants_eaten(species, meals, 0);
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
fn count_meal(world: &mut Acting, critter: CritterRef) {
    world.count_plant_eaten(critter, Thing::Plant);
}
