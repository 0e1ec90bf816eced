//! Mating: who can, and what comes of it. The offspring are born after all turns: see `replacing.rs`.

use super::inheriting::{Inherited, from_two_parents};
use crate::brain::TableRef;
use crate::sim::store::{Acting, Body, CritterRef, LivingSpecies, Offspring, WorldView};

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

/// Where there are sexes, a mating needs a female and a male.
#[inline(always)]
pub fn are_of_opposite_sex(world: &impl WorldView, a: CritterRef, b: CritterRef) -> bool {
    world.sex(a).is_none() || world.sex(a) != world.sex(b)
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
    world.set_strength(partner, world.body(partner).strength + world.species(partner).mate_cost);
    world.note_mating(critter);
    world.note_mating(partner);

    let (Some(first), Some(second)) = (world.genome_of(critter), world.genome_of(partner)) else { return };
    if !can_have_offspring(species, first, second) {
        return;
    }
    let (mut luck, pair) = (world.luck.copy(), [critter, partner]);
    let mut offspring = from_two_parents(world, pair, world.traces_inheritance(), &mut luck);
    world.luck = luck;
    let (parents, conceived_at) = (pair.map(|parent| world.id(parent)), world.body(critter).pose.cell());
    let (dispersal, replace) = (species.dispersal, species.replace);
    for Inherited { genome, heritage, inheritance } in &mut offspring {
        let (Some(genome), heritage, inheritance) = (genome.take(), heritage.take(), inheritance.take()) else {
            continue;
        };
        world.add_offspring(
            critter.species,
            Offspring { genome, parents, conceived_at, heritage, dispersal, replace, inheritance },
        );
    }
}
