//! A species' values as they hold for each combination of forms, in each region.

use super::genes::{Gene, Genotype, Genotypes};
use crate::config::{Species, World};

/// Each variant's values are worked out whenever the world's change.
pub(in crate::config) const MAX_VARIANTS: usize = 4096;

/// The numbering of a species' variants. Viability is left out of them, since that of several genes multiplies.
#[derive(Clone, Debug)]
pub(crate) struct Variants {
    /// The genes that have a form with other values: each one's place; by genotype its form, from 1, or 0 for none; and
    /// how many those are.
    genes: Vec<(usize, [u8; 256], usize)>,
    /// The regions and the rest of the world, or 1 if no value differs between them.
    zones: usize,
}

impl Variants {
    /// It is 1 if all critters of the species have its values.
    pub fn count(&self) -> usize {
        self.genes.iter().fold(self.zones, |count, &(.., forms)| count.saturating_mul(forms))
    }

    /// The variant of a critter with these genes in a zone, where 0 is outside all regions.
    #[inline]
    pub fn number(&self, genes: &Genotypes, zone: usize) -> usize {
        let zone = if self.zones > 1 { zone } else { 0 };
        self.genes
            .iter()
            .fold(zone, |number, (gene, form, forms)| number * forms + usize::from(form[usize::from(genes.0[*gene].0)]))
    }
}

impl World {
    pub(crate) fn variants(&self, species: usize) -> Variants {
        let values = |gene: &'_ Gene| -> Vec<Option<usize>> {
            let all = gene.forms.iter().flat_map(|form| &form.values);
            all.filter(|value| value.key != "viability").map(|value| value.region).collect()
        };
        let varying: Vec<(usize, &Gene)> =
            self.genes_of(species).filter(|(_, gene)| !values(gene).is_empty()).collect();
        let is_local = varying.iter().any(|(_, gene)| values(gene).iter().any(Option::is_some));
        let numbered = |(place, gene): (usize, &Gene)| {
            let form = |genotype: usize| gene.form_of(Genotype(genotype as u8)).map_or(0, |form| form as u8 + 1);
            (place, std::array::from_fn(form), 1 + gene.forms.len())
        };
        Variants {
            genes: varying.into_iter().map(numbered).collect(),
            zones: if is_local { 1 + self.regions.len() } else { 1 },
        }
    }

    /// The values of each variant of a species, in the order of [`Variants::number`].
    pub(crate) fn variant_values(&self, species: usize) -> Vec<Species> {
        let variants = self.variants(species);
        let mut all: Vec<_> =
            (0..variants.zones).map(|zone| (self.species[species].clone(), zone.checked_sub(1))).collect();
        for gene in variants.genes.iter().map(|&(place, ..)| &self.genes[place]) {
            for (values, region) in std::mem::take(&mut all) {
                all.push((values.clone(), region));
                for form in &gene.forms {
                    let mut values = values.clone();
                    let own = form.values_in(region).filter(|own| own.key != "viability");
                    own.for_each(|own| values.set(own.key, &own.value));
                    values.evolve &= values.has_genome();
                    all.push((values, region));
                }
            }
        }
        all.into_iter().map(|(values, _)| values).collect()
    }
}
