//! Mating: who can, and what comes of it. The offspring are born after all turns: see `replacing.rs`.

use super::evolving_values::inherit_values;
use super::inheriting::cross_and_mutate;
use crate::brain::TableRef;
use crate::sim::store::{Acting, Body, CritterRef, LivingSpecies, Offspring, View};

#[inline(always)]
pub fn is_matable(species: &LivingSpecies, body: &Body, tick: u64) -> bool {
    let rested = body.mated + species.mating_refractory <= tick;
    rested & (body.strength > too_weak_to_mate(species))
}

/// A critter is matable only above this strength.
#[inline(always)]
pub fn too_weak_to_mate(species: &LivingSpecies) -> i32 {
    if species.evolve { -species.mate_cost } else { i32::MAX }
}

/// Two genomes that differ in more than `mate_within` of their bits cannot.
#[inline]
pub fn can_have_offspring(species: &LivingSpecies, a: TableRef, b: TableRef) -> bool {
    species.mate_within >= 1.0 || f64::from(a.differences(b)) / a.shape.bits() as f64 <= species.mate_within
}

/// Mates a critter, which has paid, with the one ahead. That one pays too, and keeps its turn.
pub fn mate(world: &mut Acting, critter: CritterRef) {
    let species = world.species_of(critter);
    let Some(partner) = world.critter_ahead(critter) else { return };
    world.set_strength(partner, world.body(partner).strength + species.mate_cost);
    world.note_mating(critter);
    world.note_mating(partner);

    let (Some(first), Some(second)) = (world.genome_of(critter), world.genome_of(partner)) else { return };
    if !can_have_offspring(species, first, second) {
        return;
    }
    let is_crossed = world.luck.chance(species.crossover_rate);
    let of_parents = world.own_values_of(critter).zip(world.own_values_of(partner)).map(<[_; 2]>::from);
    // An offspring that has one parent's genome has that parent's values too.
    let own_values = [0, 1].map(|nth| {
        let sources = of_parents.map(|parents| if is_crossed { parents } else { [parents[nth]; 2] });
        sources.map(|sources| Box::new(inherit_values(species, sources, &mut world.luck)))
    });
    let (mut genomes, traced) = ([first.to_table(), second.to_table()], world.traces_inheritance());
    let inheritances = cross_and_mutate(species, &mut genomes, is_crossed, &own_values, traced, &mut world.luck);
    let parents = [world.who(critter).id, world.who(partner).id];
    let conceived_at = world.body(critter).pose.cell();
    for ((genome, own_values), inheritance) in genomes.into_iter().zip(own_values).zip(inheritances) {
        world.add_offspring(critter.species, Offspring { genome, parents, conceived_at, own_values, inheritance });
    }
}
