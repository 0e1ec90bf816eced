//! Viability: an offspring lives with a chance that depends on its forms, and on where it is born.

use crate::brain::Luck;
use crate::hex::Cell;
use crate::sim::store::{Heritage, LivingSpecies, State};

/// Whether any offspring of a species can fail to live.
#[inline]
pub fn can_fail(species: &LivingSpecies) -> bool {
    species.viability < 1.0 || !species.genes.is_empty()
}

pub fn lives(world: &State, species: usize, heritage: Option<&Heritage>, at: Cell, luck: &mut Luck) -> bool {
    let viability = viability(&world.species[species], heritage, world.region_at(at));
    viability >= 1.0 || luck.chance(viability)
}

/// The viabilities of its forms multiply. If none of them states one, it is the species'.
pub fn viability(species: &LivingSpecies, heritage: Option<&Heritage>, region: Option<usize>) -> f64 {
    let of_forms = species
        .genes
        .iter()
        .filter_map(|(place, gene)| gene.forms[gene.form_of(heritage?.genes.0[*place])?].viability(region));
    of_forms.reduce(|product, viability| product * viability).unwrap_or(species.viability)
}
