//! Inheriting: how genomes are crossed and mutated on their way to the offspring.

use crate::brain::{Luck, Mutation, Swapped, TraitTable};
use crate::config::OwnValues;
use crate::sim::event::Inheritance;
use crate::sim::store::LivingSpecies;

/// Turns copies of two parents' genomes into those of their two offspring. If `traced`, it tells where the bits came from.
#[inline]
pub fn cross_and_mutate(
    species: &LivingSpecies,
    genomes: &mut [TraitTable; 2],
    is_crossed: bool,
    own_values: &[Option<Box<OwnValues>>; 2],
    traced: bool,
    luck: &mut Luck,
) -> [Option<Box<Inheritance>>; 2] {
    let swapped = if is_crossed { cross(species, genomes, luck) } else { Some(Swapped::NOTHING) };
    let mut inheritances = match swapped.filter(|_| traced) {
        Some(swapped) => inheritances_after(&swapped, species.genome_shape.bits()),
        None => [None, None],
    };
    for ((genome, own), inheritance) in genomes.iter_mut().zip(own_values).zip(&mut inheritances) {
        mutate(species, genome, own.as_deref(), inheritance.as_deref_mut(), luck);
    }
    inheritances
}

/// The first offspring has the swapped bits from the second parent, and the other one those that were kept.
#[inline]
pub fn inheritances_after(swapped: &Swapped, length: usize) -> [Option<Box<Inheritance>>; 2] {
    swapped.stretches(length).map(|from_second| Some(Box::new(Inheritance { from_second, ..Inheritance::default() })))
}

/// Returns the bits that were swapped, which a program's own crossover does not tell.
#[inline]
fn cross(species: &LivingSpecies, genomes: &mut [TraitTable; 2], luck: &mut Luck) -> Option<Swapped> {
    let Some(own) = &species.operators.crossover else { return Some(species.crossover.apply(genomes, luck)) };
    let [first, second] = genomes;
    own.cross(first, second, luck);
    genomes.iter().for_each(|genome| check_shape(species, genome, "crossover"));
    None
}

/// Flips each bit with the offspring's `mutation_rate`, and notes those in `inheritance`.
#[inline]
pub fn mutate(
    species: &LivingSpecies,
    genome: &mut TraitTable,
    own_values: Option<&OwnValues>,
    mut inheritance: Option<&mut Inheritance>,
    luck: &mut Luck,
) {
    let note = |bit: usize| inheritance.iter_mut().for_each(|inheritance| inheritance.flipped.push(bit as u16));
    match &species.operators.mutate {
        _ if !species.evolve => {}
        None if own_values.is_some() => {
            Mutation::new(species.values_of(own_values).mutation_rate).apply(genome, luck, note)
        }
        None => species.mutation.apply(genome, luck, note),
        Some(own) => {
            let before = genome.clone();
            own.mutate(genome, luck);
            check_shape(species, genome, "mutate");
            (0..genome.shape().bits()).filter(|&bit| genome.bit(bit) != before.bit(bit)).for_each(note);
        }
    }
}

fn check_shape(species: &LivingSpecies, genome: &TraitTable, operator: &str) {
    assert_eq!(genome.shape(), species.genome_shape, "this program's own {operator} changed the shape of a genome");
}
