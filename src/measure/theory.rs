//! What the textbook expects of a gene whose forms differ in viability alone, in a large population that mates at random.
//!
//! Generations overlap here. So the shares do not jump to those of the surviving offspring once a generation, but move
//! towards them as fast as the living are replaced: a generation is as many births as there are critters.

use crate::config::{Gene, Genotype, World};
use crate::sim::Point;

/// The formula is followed in steps of about this many generations.
const STEP: f64 = 0.1;
const MOST_STEPS_A_POINT: f64 = 200.0;

pub struct Theory<'a> {
    gene: &'a Gene,
    number: usize,
    region: Option<usize>,
    /// Each genotype, with its viability.
    genotypes: Vec<(Genotype, f64)>,
}

impl<'a> Theory<'a> {
    /// For a gene in the whole world, or in a region as if nobody came or went. `None` where the formula does not apply.
    pub fn of(world: &'a World, number: usize, region: Option<usize>) -> Option<Self> {
        let gene = &world.genes()[number];
        let species = &world.species()[gene.species];
        let is_covered = |key| key == "viability" || key == "shade" && species.camouflage == 0.0;
        let values = gene.forms.iter().flat_map(|form| &form.values);
        let applies = match region {
            None => values.clone().all(|value| is_covered(value.key) && value.region.is_none()),
            Some(_) => gene.forms.iter().flat_map(|form| form.values_in(region)).all(|value| is_covered(value.key)),
        };
        // A split passes on both copies, so they are never paired anew.
        let is_paired_anew = gene.copies == 1 || species.split_at == 0;
        let viability = |genotype| gene.form_of(genotype).and_then(|form| gene.forms[form].viability(region));
        let genotypes = gene.genotypes().map(|genotype| (genotype, viability(genotype).unwrap_or(species.viability)));
        (applies && is_paired_anew).then(|| Self { gene, number, region, genotypes: genotypes.collect() })
    }

    /// The alleles' shares among the offspring that live, of parents with these shares.
    fn offspring(&self, parents: &[f64]) -> Vec<f64> {
        let (rate, others) = (self.gene.mutation_rate, (parents.len() - 1).max(1) as f64);
        let passed_on = |allele: usize| parents[allele] * (1.0 - rate) + (1.0 - parents[allele]) * rate / others;
        let mut shares = vec![0.0; parents.len()];
        for &(genotype, viability) in &self.genotypes {
            let chance = match genotype.copies() {
                [only, _] if self.gene.copies == 1 => passed_on(only),
                [first, second] => passed_on(first) * passed_on(second) * if first == second { 1.0 } else { 2.0 },
            };
            genotype.copies().into_iter().for_each(|allele| shares[allele] += chance * viability);
        }
        let total: f64 = shares.iter().sum();
        if total > 0.0 { shares.iter().map(|share| share / total).collect() } else { parents.into() }
    }

    /// The tick and the alleles' shares at each of some points, starting from the shares that the first of them had.
    pub fn course(&self, points: &[Point]) -> Vec<(u64, Vec<f64>)> {
        let seen = |point: &Point| -> Option<Vec<f64>> {
            let count = point.heritages.as_ref()?.gene(self.number, self.region)?;
            (0..self.gene.alleles.len()).map(|allele| count.allele_share(allele)).collect()
        };
        let Some(mut shares) = points.first().and_then(seen) else { return Vec::new() };
        let mut course = vec![(points[0].tick, shares.clone())];
        for point in &points[1..] {
            let Some(rate) = point.species[self.gene.species].birth_rate() else { break };
            let generations = rate * point.ticks as f64;
            let steps = (generations / STEP).ceil().min(MOST_STEPS_A_POINT);
            for _ in 0..steps as usize {
                let (offspring, replaced) = (self.offspring(&shares), (generations / steps).min(1.0));
                shares.iter_mut().zip(offspring).for_each(|(share, new)| *share += (new - *share) * replaced);
            }
            course.push((point.tick, shares.clone()));
        }
        course
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Run;

    #[test]
    fn sickle_cell_is_at_rest_where_the_textbook_says_and_only_by_region() {
        let world = World::built_in("sickle").unwrap();
        let marsh = world.region_names().position(|name| name == "marsh");
        let balance = 0.15 / (0.15 + 0.8);
        let offspring = Theory::of(&world, 0, marsh).unwrap().offspring(&[1.0 - balance, balance]);
        assert!((offspring[1] - balance).abs() < 1e-12, "{offspring:?}");
        assert!(Theory::of(&world, 0, None).is_none());
        assert!(Theory::of(&World::built_in("moths").unwrap(), 0, None).is_none(), "being eaten is no viability");
    }

    #[test]
    fn a_run_follows_the_curve_of_a_harmful_allele() {
        let world = World::built_in("mendel").unwrap().set(["genes.coat.forms.dark.viability=0.6"]).unwrap();
        // One run drifts from the curve by about 0.03.
        let ends = (1..=8).map(|seed| {
            let mut run = Run::new(world.clone().with_seed(seed)).unwrap();
            let seen = run.advance(60).genes["coat"].alleles["D"].unwrap();
            let course = Theory::of(run.world(), 0, None).unwrap().course(run.history().points());
            [seen, course.last().unwrap().1[0]]
        });
        let [seen, expected] = ends.fold([0.0; 2], |means, ends| [0, 1].map(|which| means[which] + ends[which] / 8.0));
        assert!(expected < 0.4 && (seen - expected).abs() < 0.03, "{seen} against {expected}");
    }
}
