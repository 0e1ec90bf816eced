//! Crossover, mutation, and the bits of a whole population.

use rand::{Rng, RngExt};

use super::genome::Locus;
use super::plane::EACH_ACTION;
use super::{ACTIONS, Genome, POSITIONS, Plane, TEXTURES};

/// How two parents share out their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crossover {
    /// They swap tails.
    OnePoint,
    /// They swap what lies between two different cuts.
    TwoPoint,
    /// They swap each bit with probability a half.
    Uniform,
}

/// A rate of mutation, ready for drawing the gaps between flipped bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mutation {
    /// `ln(1 - rate)`.
    log_spared: f64,
}

impl Mutation {
    pub fn new(rate: f64) -> Self {
        Self { log_spared: libm::log1p(-rate) }
    }

    pub fn apply(self, genome: &mut Genome, rng: &mut impl Rng) {
        if self.log_spared == 0.0 {
            return;
        }
        let mut gap = || (libm::log(1.0 - rng.random::<f64>()) / self.log_spared) as u16 as usize;
        let mut bit = gap();
        while bit < genome.len() {
            genome.flip(bit);
            bit += 1 + gap();
        }
    }
}

impl Genome {
    /// Flips each bit with probability `rate`.
    pub(crate) fn mutate(&mut self, rate: f64, rng: &mut impl Rng) {
        Mutation::new(rate).apply(self, rng);
    }

    /// Two children that hold between them every bit of the two parents.
    pub(crate) fn cross(mut self, mut other: Self, crossover: Crossover, rng: &mut impl Rng) -> [Self; 2] {
        let length = self.len() as u32;
        let swapped = match crossover {
            Crossover::OnePoint => self.tail(rng.random_range(1..length)),
            Crossover::TwoPoint => {
                let (first, second) = (rng.random_range(1..length), rng.random_range(1..length - 1));
                let (a, b) = (self.tail(first), self.tail(second + u32::from(second >= first)));
                [0, 1].map(|plane| Plane(std::array::from_fn(|word| a[plane].0[word] ^ b[plane].0[word])))
            }
            Crossover::Uniform => Self::random(self.bits_per_trait, rng).planes,
        };
        for ((ours, theirs), swapped) in self.planes.iter_mut().zip(&mut other.planes).zip(swapped) {
            for position in 0..POSITIONS {
                let difference = (ours.0[position] ^ theirs.0[position]) & swapped.0[position];
                ours.0[position] ^= difference;
                theirs.0[position] ^= difference;
            }
        }
        [self, other]
    }

    /// A mask of the bits from `start` on.
    fn tail(&self, start: u32) -> [Plane; 2] {
        let width = u32::from(self.bits_per_trait);
        let number = (start / width) as usize;
        let (sense, action) = (number / ACTIONS, number % ACTIONS);
        let (position, texture) = (sense / TEXTURES, sense % TEXTURES);
        let later_textures = (0xfc << (2 * texture) & 0xff) * EACH_ACTION;
        let later_actions = (3 << (2 * texture)) * (EACH_ACTION << (8 * (action + 1)));
        let rest_of_trait = (1u64 << (width - start % width)) - 1;
        [rest_of_trait & 3, rest_of_trait >> 2].map(|rest| {
            let cut = later_textures | later_actions | rest << (8 * action + 2 * texture);
            Plane(std::array::from_fn(
                |word| if word == position { cut } else { u64::from(word > position).wrapping_neg() },
            ))
        })
    }
}

/// How many genomes of a population have each bit set.
pub(crate) struct Alleles {
    shape: Genome,
    population: u32,
    /// By plane, position and shift.
    counts: [[[u32; 64]; POSITIONS]; 2],
}

impl Alleles {
    /// `None` for nobody. All genomes have one length.
    pub fn count(genomes: impl Iterator<Item = Genome>) -> Option<Self> {
        let mut genomes = genomes.peekable();
        let shape = Genome::blank(genomes.peek()?.bits_per_trait);
        let planes = usize::from(shape.bits_per_trait).div_ceil(2);
        let mut alleles = Self { shape, population: 0, counts: [[[0; 64]; POSITIONS]; 2] };
        while genomes.peek().is_some() {
            // A byte counts to 255, so one add tallies a bit of all seven actions.
            let mut bytes = [[0u64; 8]; 2 * POSITIONS];
            for genome in genomes.by_ref().take(255) {
                alleles.population += 1;
                for (tallies, word) in bytes.iter_mut().zip(genome.planes[..planes].iter().flat_map(|plane| plane.0)) {
                    *tallies = std::array::from_fn(|bit| tallies[bit] + (word >> bit & EACH_ACTION));
                }
            }
            for (counts, tallies) in alleles.counts.as_flattened_mut().iter_mut().zip(bytes) {
                for (shift, count) in counts.iter_mut().enumerate() {
                    *count += u32::from((tallies[shift % 8] >> (shift & !7)) as u8);
                }
            }
        }
        Some(alleles)
    }

    /// The share of the population that has each bit set.
    pub fn frequencies(&self) -> impl Iterator<Item = f64> {
        (0..self.shape.len()).map(|bit| {
            let Locus { plane, position, shift } = self.shape.locus(bit);
            f64::from(self.counts[plane][position][shift]) / f64::from(self.population)
        })
    }

    /// The genome with each bit that more than half have.
    pub fn consensus(&self) -> Genome {
        let mut genome = self.shape;
        self.frequencies().enumerate().filter(|&(_, share)| share > 0.5).for_each(|(bit, _)| genome.flip(bit));
        genome
    }

    /// The share of bits in which two different critters differ, on average: 0.5 for random genomes.
    pub fn diversity(&self) -> f64 {
        let population = f64::from(self.population);
        let differing: f64 = self.frequencies().map(|share| 2.0 * share * (1.0 - share)).sum();
        differing / self.shape.len() as f64 * population / (population - 1.0).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn ones(bits: u8) -> Genome {
        "1".repeat(168 * usize::from(bits)).parse().unwrap()
    }

    #[test]
    fn mutation_at_one_flips_every_bit_and_at_zero_none() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for bits in 1..=4 {
            let before = Genome::random(bits, &mut rng);
            let mut after = before;
            after.mutate(0.0, &mut rng);
            assert_eq!(after, before);
            after.mutate(1.0, &mut rng);
            assert!((0..before.len()).all(|bit| after.bit(bit) != before.bit(bit)));
        }
    }

    #[test]
    fn every_bit_mutates_at_the_rate() {
        let mut rng = Pcg64Mcg::seed_from_u64(2);
        let mutants = (0..20_000).map(|_| {
            let mut genome = Genome::blank(2);
            genome.mutate(0.05, &mut rng);
            genome
        });
        assert!(Alleles::count(mutants).unwrap().frequencies().all(|share| (share - 0.05).abs() < 0.007));
    }

    #[test]
    fn crossover_loses_no_bit() {
        let mut rng = Pcg64Mcg::seed_from_u64(3);
        for crossover in [Crossover::OnePoint, Crossover::TwoPoint, Crossover::Uniform] {
            for bits in (1..=4).cycle().take(200) {
                let [a, b] = [(); 2].map(|()| Genome::random(bits, &mut rng));
                let [c, d] = a.cross(b, crossover, &mut rng);
                assert!(
                    (0..a.len())
                        .all(|i| (a.bit(i) & b.bit(i), a.bit(i) | b.bit(i))
                            == (c.bit(i) & d.bit(i), c.bit(i) | d.bit(i)))
                );
            }
        }
    }

    #[test]
    fn a_tail_starts_at_any_bit_but_the_first() {
        let mut rng = Pcg64Mcg::seed_from_u64(4);
        for bits in 1..=4 {
            let child = |_| Genome::blank(bits).cross(ones(bits), Crossover::OnePoint, &mut rng)[0].to_string();
            let length = ones(bits).len();
            let tails = (1..length).map(|cut| "0".repeat(cut) + &"1".repeat(length - cut));
            assert!((0..9000).map(child).collect::<BTreeSet<_>>() == tails.collect());
        }
    }

    #[test]
    fn two_points_swap_one_inner_stretch() {
        let mut rng = Pcg64Mcg::seed_from_u64(5);
        for _ in 0..500 {
            let child = Genome::blank(2).cross(ones(2), Crossover::TwoPoint, &mut rng)[0].to_string();
            assert_eq!((child.matches("01").count(), child.matches("10").count()), (1, 1));
        }
    }

    #[test]
    fn alleles_give_consensus_and_diversity() {
        let alleles = Alleles::count([ones(3), ones(3), Genome::blank(3)].into_iter()).unwrap();
        assert_eq!(alleles.consensus(), ones(3));
        assert!((alleles.diversity() - 2.0 / 3.0).abs() < 1e-12);
    }
}
