//! Critters from elsewhere as members of a species: what they keep, and what they lose.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::brain::{Shape, TraitTable};
use crate::config::{Species, Specimen, Stock, Value, World};

impl Species {
    /// Bare bits in the shape of this species' genomes. An error continues the sentence "the genome".
    pub fn fit(&self, genome: &TraitTable) -> Result<TraitTable, String> {
        if !self.has_genome() {
            return Err(format!("is of no use to a {}, whose brain is \"{:?}\"", self.name, self.brain));
        }
        self.anatomy().fit(genome, self.bits_per_trait).ok_or_else(|| {
            let (has, needs) = (genome.shape().bits(), self.genome_shape().bits());
            let senses =
                if self.anatomy().is_classic() { "" } else { ", with this species' foods, eyes and carrying," };
            format!("has {has} bits, but bits_per_trait = {}{senses} needs {needs}", self.bits_per_trait)
        })
    }

    /// A specimen whose genome has this species' rows, each taken from the row that meant the same.
    pub fn adopt(&self, specimen: &Specimen) -> Result<Specimen, String> {
        let genome = match &specimen.anatomy {
            Some(own) if self.has_genome() => self.named_anatomy.convert(&specimen.genome, own)?,
            _ => self.fit(&specimen.genome)?,
        };
        let (values, genes) = (specimen.values.clone(), specimen.genes.clone());
        Ok(Specimen { genome, anatomy: specimen.anatomy.as_ref().map(|_| self.named_anatomy.clone()), values, genes })
    }

    /// [`Self::adopt`] for a list, which is not copied if all have these rows already.
    pub(super) fn adopt_all(&self, specimens: &Arc<[Specimen]>) -> Result<Arc<[Specimen]>, String> {
        let shape = self.has_genome().then(|| self.genome_shape());
        let fits = |one: &Specimen| {
            Some(one.genome.shape()) == shape && one.anatomy.as_ref().is_none_or(|own| *own == self.named_anatomy)
        };
        if specimens.iter().all(fits) {
            Ok(specimens.clone())
        } else {
            specimens.iter().map(|one| self.adopt(one)).collect()
        }
    }
}

impl World {
    /// What some specimens lose as critters of a species, to follow the word "lose"; `None` if they keep all.
    pub(crate) fn losses(&self, species: usize, specimens: &[Specimen]) -> Option<String> {
        let (host, mut lost) = (&self.species[species], BTreeSet::new());
        // The original's genomes are exported bare, so they cannot be told from others of their length.
        let is_ambiguous = |one: &Specimen| one.anatomy.is_none() && one.genome.shape().bits() == Shape::CLASSIC.bits();
        let shape = host.genome_shape();
        if shape != Shape::CLASSIC && shape.bits() == Shape::CLASSIC.bits() && specimens.iter().any(is_ambiguous) {
            return Some(format!(
                "the meaning of their genomes if those are from a world like the nursery, since a {} of this world reads \
                 {} bare bits in another way. Give their save in place of their bits",
                host.name,
                shape.bits()
            ));
        }
        for specimen in specimens {
            let senses = specimen.anatomy.iter().flat_map(|own| host.named_anatomy.lacks(own));
            lost.extend(senses.map(|sense| format!("their genomes' rows for {sense}")));
            let values = specimen.values.keys().filter(|&key| host.evolving().all(|(_, value)| value.key != key));
            lost.extend(values.map(|key| format!("their own {key}")));
            for (gene, genotype) in &specimen.genes {
                let is_kept = self.given_genotypes(species, &[(gene.clone(), genotype.clone())].into()).is_ok();
                lost.extend((!is_kept).then(|| format!("their genotypes of {gene}")));
            }
        }
        let lost = Vec::from_iter(lost).join(" and ");
        (!lost.is_empty()).then(|| format!("{lost}, which a {} of this world has no place for", host.name))
    }

    /// The specimens that a species' founders are made from, as they were stated. Each list has the name of its family.
    pub(in crate::config) fn stated_specimens(&self, species: usize) -> Vec<(Option<&str>, Arc<[Specimen]>)> {
        let own = self.stating(&self.species[species], "genomes").and_then(|path| match &self.stated.values[&path].0 {
            Value::Genomes(specimens) => Some((None, specimens.clone())),
            _ => None,
        });
        let families = self.stated.families.iter().flat_map(|families| families.iter()).zip(self.families());
        let listed = families.filter_map(|(stated, family)| match &stated.stock {
            Stock::Listed(specimens) if family.species == species => Some((Some(&*family.name), specimens.clone())),
            _ => None,
        });
        own.into_iter().chain(listed).collect()
    }

    /// The keys of the values that a species' founders bring along, and that it could let them keep but does not.
    pub(super) fn values_to_inherit(&self, number: usize) -> Vec<Arc<str>> {
        let (species, lists) = (&self.species[number], self.stated_specimens(number));
        let brought: BTreeSet<&String> =
            lists.iter().flat_map(|(_, list)| list.iter()).flat_map(|one| one.values.keys()).collect();
        let set_by_genes = || self.genes_of(number).flat_map(|(_, gene)| &gene.forms).flat_map(|form| &form.values);
        let can_keep = |key: &str| {
            (key != "sight" || species.eyes)
                && species.evolving().all(|(_, value)| value.key != key)
                && set_by_genes().all(|value| value.key != key)
        };
        brought.into_iter().filter(|key| can_keep(key)).map(|key| key.as_str().into()).collect()
    }
}
