//! Inheriting: how genomes are crossed and mutated on their way to the offspring.

use super::heritage::inherit;
use crate::brain::{BitFlipper, Luck, Swapped, TraitTable};
use crate::sim::event::Inheritance;
use crate::sim::store::{CritterRef, Heritage, LivingSpecies, WorldView};

/// All that an offspring has from its parents.
pub struct Inherited {
    /// `None` for another brain: nothing learned is inherited.
    pub genome: Option<TraitTable>,
    pub heritage: Option<Box<Heritage>>,
    /// Where the genome's bits came from, if that was asked for and is known.
    pub inheritance: Option<Box<Inheritance>>,
}

/// The two offspring of two parents, by the values of the first. If `traced`, it tells where the bits came from.
#[inline]
pub fn from_two_parents(
    world: &impl WorldView,
    parents: [CritterRef; 2],
    traced: bool,
    luck: &mut Luck,
) -> [Inherited; 2] {
    let species = world.species(parents[0]);
    let is_crossed = luck.chance(species.crossover_rate) && species.evolve;
    let heritages = [0, 1].map(|own| inherit(world, parents, own, is_crossed, luck).map(Box::new));
    let copy = |parent, heritage| Inherited {
        genome: world.genome(parent).map(|genome| genome.to_table()),
        heritage,
        inheritance: None,
    };
    let [first, second] = heritages;
    let mut offspring = [copy(parents[0], first), copy(parents[1], second)];
    if let [Inherited { genome: Some(first), .. }, Inherited { genome: Some(second), .. }] = &mut offspring {
        let swapped = if is_crossed { cross(species, [first, second], luck) } else { Some(Swapped::NOTHING) };
        if let Some(swapped) = swapped.filter(|_| traced) {
            [offspring[0].inheritance, offspring[1].inheritance] =
                inheritances_after(&swapped, species.genome_shape.bits());
        }
    }
    offspring.iter_mut().for_each(|child| mutate(world, parents[0], child, luck));
    offspring
}

/// The child of one parent has a mutated copy of all that the parent has.
#[inline]
pub fn from_one_parent(world: &impl WorldView, parent: CritterRef, traced: bool, luck: &mut Luck) -> Inherited {
    let (genome, heritage) = (world.genome(parent), inherit(world, [parent; 2], 0, false, luck).map(Box::new));
    let inheritance = genome.filter(|_| traced).map(|_| Box::default());
    let mut child = Inherited { genome: genome.map(|genome| genome.to_table()), heritage, inheritance };
    mutate(world, parent, &mut child, luck);
    child
}

/// The first offspring has the swapped bits from the second parent, and the other one those that were kept.
#[inline]
pub fn inheritances_after(swapped: &Swapped, length: usize) -> [Option<Box<Inheritance>>; 2] {
    swapped.stretches(length).map(|from_second| Some(Box::new(Inheritance { from_second, ..Inheritance::default() })))
}

/// Returns the bits that were swapped, which a program's own crossover does not tell.
#[inline]
fn cross(species: &LivingSpecies, [first, second]: [&mut TraitTable; 2], luck: &mut Luck) -> Option<Swapped> {
    let Some(own) = &species.operators.crossover else { return Some(species.crossover.apply(first, second, luck)) };
    own.cross(first, second, luck);
    [first, second].into_iter().for_each(|genome| check_shape(species, genome, "crossover"));
    None
}

/// Flips each bit with the offspring's own `mutation_rate`, or else its parent's, and notes those bits.
#[inline]
fn mutate(world: &impl WorldView, parent: CritterRef, child: &mut Inherited, luck: &mut Luck) {
    let (species, Inherited { genome, heritage, inheritance }) = (world.species(parent), child);
    let Some(genome) = genome.as_mut().filter(|_| species.evolve) else { return };
    let note = |bit: usize| inheritance.iter_mut().for_each(|inheritance| inheritance.flipped.push(bit as u16));
    match &species.operators.mutate {
        None => {
            let rate = species.values_of(heritage.as_ref().map(|heritage| &heritage.values)).mutation_rate;
            BitFlipper::new(rate).apply(genome, luck, note);
        }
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
