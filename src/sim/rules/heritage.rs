//! What founders and offspring get besides a genome: values of their own, genes, and a sex.

use std::collections::BTreeMap;

use super::evolving_values::inherit_values;
use super::genes::{deal_copies, founders_genes, inherit_genes};
use crate::brain::Luck;
use crate::config::{Genotype, Sex, Specimen, plain};
use crate::sim::store::{CritterRef, Heritage, LivingSpecies, State, WorldView};

/// A founder has its species' values, copies by the alleles' shares, and is male with the chance `sons`.
pub fn founders_heritage(species: &LivingSpecies, luck: &mut Luck) -> Option<Heritage> {
    species.has_heritage().then(|| Heritage {
        values: species.founders_values(&BTreeMap::new()),
        genes: founders_genes(species, luck),
        sex: species.sexes.then(|| sex_by_chance(species.sons, luck.fraction())),
        parents_genes: Default::default(),
    })
}

/// Gives a world's founders their alleles and sexes in the stated shares, as nearly as can be.
pub fn deal_genes_and_sexes(world: &mut State, species: usize, founders: &[CritterRef], luck: &mut Luck) {
    for (place, gene) in world.species[species].genes.clone().iter() {
        for (&founder, genotype) in founders.iter().zip(deal_copies(gene, founders.len(), luck)) {
            change_founder(world, founder, |heritage| heritage.genes.0[*place] = genotype);
        }
    }
    if world.species[species].sexes {
        let (sons, offset, count) = (world.species[species].sons, luck.fraction(), founders.len());
        let mut sexes: Vec<Sex> =
            (0..count).map(|nth| sex_by_chance(sons, (nth as f64 + offset) / count as f64)).collect();
        luck.shuffle(&mut sexes);
        founders
            .iter()
            .zip(sexes)
            .for_each(|(&founder, sex)| world.change_heritage(founder, |heritage| heritage.sex = Some(sex)));
    }
}

/// A founder that had the full strength of its old forms has that of its new ones.
pub fn change_founder(world: &mut State, founder: CritterRef, change: impl FnOnce(&mut Heritage)) {
    let was_full = world.body(founder).strength == world.species(founder).strength;
    world.change_heritage(founder, change);
    if was_full {
        world.set_strength(founder, world.species(founder).strength);
    }
}

impl Heritage {
    pub fn set_genes(&mut self, given: &[(usize, Genotype)]) {
        given.iter().for_each(|&(place, genotype)| self.genes.0[place] = genotype);
    }

    /// Takes as much of a specimen's values and genes as a species has a place for.
    pub fn take_from(&mut self, specimen: &Specimen, species: &LivingSpecies) {
        self.values = species.founders_values(&specimen.values);
        for (place, gene) in species.genes.iter() {
            let brought = specimen.genes.iter().find(|(name, _)| plain(name) == plain(&gene.name));
            self.set_genes(brought.and_then(|(_, text)| Some((*place, gene.parse(text).ok()?))).as_slice());
        }
    }
}

/// What an offspring gets from its parents; after a split, both are the same. It starts as a copy of the parent `own`,
/// and takes values from the other only if their genomes are crossed.
#[inline]
pub fn inherit(
    world: &impl WorldView,
    parents: [CritterRef; 2],
    own: usize,
    is_crossed: bool,
    luck: &mut Luck,
) -> Option<Heritage> {
    let (species, both) = (world.species(parents[0]), [world.heritage(parents[0])?, world.heritage(parents[1])?]);
    let values_from = if is_crossed { both } else { [both[own]; 2] };
    let values = inherit_values(species, values_from.map(|parent| &parent.values), luck);
    let genes_from = (parents[0] != parents[1]).then(|| both.map(|parent| &parent.genes));
    let genes = inherit_genes(species, &both[own].genes, genes_from, luck);
    let mother = parents[usize::from(both[1].sex == Some(Sex::Female))];
    let sex = species.sexes.then(|| sex_by_chance(world.values(mother).sons, luck.fraction()));
    Some(Heritage { values, sex, genes, parents_genes: both.map(|parent| parent.genes) })
}

/// `draw` is from 0 to 1.
fn sex_by_chance(sons: f64, draw: f64) -> Sex {
    if draw < sons { Sex::Male } else { Sex::Female }
}
