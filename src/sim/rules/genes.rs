//! Genes: an offspring takes one copy of each gene from each parent, and a copy can mutate into another allele.

use crate::brain::Luck;
use crate::config::{Gene, Genotype, Genotypes};
use crate::sim::store::LivingSpecies;

/// Each copy is drawn by the founders' shares.
pub fn founders_genes(species: &LivingSpecies, luck: &mut Luck) -> Genotypes {
    let mut genes = Genotypes::default();
    for (place, gene) in species.genes.iter() {
        let first = gene.allele_at(luck.fraction());
        genes.0[*place] =
            Genotype::new([first, if gene.copies == 2 { gene.allele_at(luck.fraction()) } else { first }]);
    }
    genes
}

/// The genotypes of `count` founders. Each allele has its share of the copies, as nearly as can be, and the copies
/// are paired at random.
pub fn deal_copies(gene: &Gene, count: usize, luck: &mut Luck) -> Vec<Genotype> {
    let (each, offset) = (usize::from(gene.copies), luck.fraction());
    let mut copies: Vec<u8> =
        (0..count * each).map(|nth| gene.allele_at((nth as f64 + offset) / (count * each) as f64) as u8).collect();
    luck.shuffle(&mut copies);
    copies.chunks(each).map(|own| Genotype::new([own[0], own[each - 1]].map(usize::from))).collect()
}

/// A coin chooses each parent's copy, or for a gene with one copy, the parent. A single parent passes on all its copies,
/// and so does the offspring's `own` parent for a gene that is `linked`.
pub fn inherit_genes(
    species: &LivingSpecies,
    own: &Genotypes,
    both: Option<[&Genotypes; 2]>,
    luck: &mut Luck,
) -> Genotypes {
    let mut genes = *own;
    for &(place, ref gene) in species.genes.iter() {
        let mut coin = || luck.below(2) as usize;
        let copies = match both.filter(|_| !gene.linked) {
            None => own.0[place].copies(),
            Some(parents) if gene.copies == 1 => parents[coin()].0[place].copies(),
            Some(parents) => parents.map(|parent| parent.0[place].copies()[coin()]),
        };
        let one = mutate(species, gene, copies[0], luck);
        genes.0[place] =
            Genotype::new([one, if gene.copies == 2 { mutate(species, gene, copies[1], luck) } else { one }]);
    }
    genes
}

/// With the gene's `mutation_rate`, a copy becomes any other allele. Where genomes do not `evolve`, nor do genes.
fn mutate(species: &LivingSpecies, gene: &Gene, allele: usize, luck: &mut Luck) -> usize {
    let (others, can_mutate) = (gene.alleles.len() - 1, species.evolve || !species.has_genome());
    if can_mutate && gene.mutation_rate > 0.0 && others > 0 && luck.chance(gene.mutation_rate) {
        return (allele + 1 + luck.index(others)) % gene.alleles.len();
    }
    allele
}
