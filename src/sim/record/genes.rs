//! The figures of named genes: how common each genotype is, and when alleles were fixed or lost.

use serde::{Deserialize, Serialize};

use crate::config::{Gene, Genotype};
use crate::sim::store::State;

/// One gene among some critters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GeneCount {
    /// Each sorted [`Genotype`] that any of them has, and how many do.
    genotypes: Vec<(u8, u32)>,
    /// How many have each form.
    pub forms: Vec<u32>,
}

impl GeneCount {
    /// For each of the world's genes: among all its species, and then in each region.
    pub(in crate::sim) fn all(state: &State) -> Vec<Vec<Self>> {
        let count = |gene: &Gene, counts: [u32; 256]| {
            let genotypes: Vec<_> = (0..=255).zip(counts).filter(|&(_, count)| count > 0).collect();
            let mut forms = vec![0; gene.forms.len()];
            for &(genotype, count) in &genotypes {
                gene.form_of(Genotype(genotype)).into_iter().for_each(|form| forms[form] += count);
            }
            Self { genotypes, forms }
        };
        let counts = tally(state, [0; 256], |counts, genotype| counts[usize::from(genotype.sorted().0)] += 1);
        counts
            .into_iter()
            .map(|(gene, places)| places.into_iter().map(|counts| count(gene, counts)).collect())
            .collect()
    }

    pub fn population(&self) -> f64 {
        self.genotypes.iter().map(|&(_, count)| f64::from(count)).sum()
    }

    pub fn of_genotype(&self, genotype: Genotype) -> u32 {
        self.genotypes.iter().find(|&&(own, _)| own == genotype.0).map_or(0, |&(_, count)| count)
    }

    /// The mean over the critters of a figure of their two copies. `None` for nobody.
    fn mean(&self, figure: impl Fn([usize; 2]) -> f64) -> Option<f64> {
        let weighted =
            self.genotypes.iter().map(|&(genotype, count)| figure(Genotype(genotype).copies()) * f64::from(count));
        (self.population() > 0.0).then(|| weighted.sum::<f64>() / self.population())
    }

    /// An allele's share of their copies. `None` for nobody.
    pub fn allele_share(&self, allele: usize) -> Option<f64> {
        self.mean(|copies| copies.iter().filter(|&&copy| copy == allele).count() as f64 / 2.0)
    }

    pub fn form_share(&self, form: usize) -> Option<f64> {
        (self.population() > 0.0).then_some(f64::from(*self.forms.get(form)?) / self.population())
    }

    /// How many would have a genotype of two copies if the copies were paired at random, as Hardy and Weinberg assume.
    pub fn expected(&self, genotype: Genotype) -> f64 {
        let [first, second] = genotype.copies();
        let [p, q] = [first, second].map(|allele| self.allele_share(allele).unwrap_or(0.0));
        self.population() * p * q * if first == second { 1.0 } else { 2.0 }
    }

    /// For a gene of two copies: 1, less the heterozygotes seen over those expected. `None` unless two alleles are left.
    pub fn inbreeding(&self) -> Option<f64> {
        let share = |allele| self.allele_share(allele).unwrap_or(0.0);
        // The chance that a copy differs from another that is drawn at random.
        let expected = self.mean(|[first, second]| 1.0 - (share(first) + share(second)) / 2.0)?;
        (expected > 0.0).then_some(1.0 - self.mean(|[first, second]| f64::from(first != second))? / expected)
    }
}

/// For each of the world's genes, a total over all its species and then one for each region.
fn tally<T: Clone>(state: &State, zero: T, add: impl Fn(&mut T, Genotype)) -> Vec<(&Gene, Vec<T>)> {
    let (mut all, places) = (Vec::new(), state.zones.as_ref().map_or(1, |zones| zones.meals.len()));
    for (number, species) in state.species.iter().enumerate() {
        for (place, gene) in species.genes.iter() {
            let (columns, mut totals) = (state.herds[number].columns(), vec![zero.clone(); places]);
            for (heritage, body) in columns.heritages.iter().zip(columns.bodies) {
                add(&mut totals[0], heritage.genes.0[*place]);
                if let Some(region) = (places > 1).then(|| state.region_at(body.pose.cell())).flatten() {
                    add(&mut totals[1 + region], heritage.genes.0[*place]);
                }
            }
            all.push((*place, gene, totals));
        }
    }
    all.sort_by_key(|&(place, ..)| place);
    all.into_iter().map(|(_, gene, totals)| (gene, totals)).collect()
}

/// Since when each allele has been absent or alone. It is laid out as [`GeneCount::all`] is, and then by allele.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AlleleFates(Vec<Vec<Vec<Fate>>>);

/// Both are `None` for an allele that is one of several, even if it once was not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fate {
    pub fixed_at: Option<u64>,
    pub lost_at: Option<u64>,
}

impl AlleleFates {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `place` is 0 for the whole world, and the regions follow.
    pub fn get(&self, gene: usize, place: usize, allele: usize) -> Fate {
        (|| self.0.get(gene)?.get(place)?.get(allele).copied())().unwrap_or_default()
    }

    /// To be called after each tick and each change.
    #[inline]
    pub(in crate::sim) fn follow(&mut self, state: &State) {
        if state.species.iter().all(|species| species.genes.is_empty()) {
            return;
        }
        // A bit for each allele that is there.
        let present = tally(state, 0u16, |bits, genotype| genotype.copies().iter().for_each(|copy| *bits |= 1 << copy));
        self.0.resize(present.len(), Vec::new());
        for (of_gene, (gene, present)) in self.0.iter_mut().zip(present) {
            of_gene.resize(present.len(), Vec::new());
            for (fates, bits) in of_gene.iter_mut().zip(present) {
                fates.resize(gene.alleles.len(), Fate::default());
                for (allele, fate) in fates.iter_mut().enumerate() {
                    fate.fixed_at = (bits == 1 << allele).then(|| fate.fixed_at.unwrap_or(state.tick));
                    fate.lost_at = (bits >> allele & 1 == 0).then(|| fate.lost_at.unwrap_or(state.tick));
                }
            }
        }
    }

    pub(super) fn add_region(&mut self, region: usize) {
        self.0.iter_mut().for_each(|places| places.insert(places.len().min(1 + region), Vec::new()));
    }
}
