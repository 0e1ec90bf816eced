//! The bits of a whole population.

use std::sync::OnceLock;

use wide::u64x2;

use super::table::EACH_BYTE;
use super::{Shape, TableRef, TraitTable};

/// How many genomes of a population have each bit set.
pub(crate) struct Alleles {
    shape: Shape,
    population: u32,
    /// By word of the table, and shift in it.
    counts: Vec<[u32; 64]>,
}

impl Alleles {
    /// `None` for nobody. All genomes have one shape.
    pub fn count<'a>(genomes: impl Iterator<Item = TableRef<'a>>) -> Option<Self> {
        let mut genomes = genomes.peekable();
        let shape = genomes.peek()?.shape;
        let mut alleles = Self { shape, population: 0, counts: vec![[0; 64]; shape.words()] };
        while genomes.peek().is_some() {
            // A byte counts to 255, so one add tallies sixteen bits of a word.
            let mut bytes = vec![[u64x2::splat(0); 4]; shape.words()];
            for genome in genomes.by_ref().take(255) {
                alleles.population += 1;
                for (tallies, word) in bytes.iter_mut().zip(genome.words) {
                    let mut bits = u64x2::new([*word, word >> 1]);
                    for tally in tallies {
                        (*tally, bits) = (*tally + (bits & u64x2::splat(EACH_BYTE)), bits >> 2);
                    }
                }
            }
            for (counts, tallies) in alleles.counts.iter_mut().zip(bytes) {
                let tallies = bytemuck::cast::<_, [u64; 8]>(tallies).map(u64::to_le_bytes);
                for (byte, counts) in counts.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                    counts.iter_mut().zip(&tallies).for_each(|(count, tally)| *count += u32::from(tally[byte]));
                }
            }
        }
        Some(alleles)
    }

    #[cfg(test)]
    pub fn population(&self) -> u32 {
        self.population
    }

    /// How many have each bit set.
    pub fn counts(&self) -> impl ExactSizeIterator<Item = u32> {
        let place = |shape: Shape, bit: usize| {
            let (word, shift) = shape.locate(bit);
            64 * word + shift
        };
        // Finding these anew for each row would take a tenth of `--csv`.
        static CLASSIC_PLACES: OnceLock<[usize; Shape::CLASSIC.bits()]> = OnceLock::new();
        let known: &[usize] = match self.shape {
            Shape::CLASSIC => CLASSIC_PLACES.get_or_init(|| std::array::from_fn(|bit| place(Shape::CLASSIC, bit))),
            _ => &[],
        };
        let places =
            (0..self.shape.bits()).map(move |bit| known.get(bit).copied().unwrap_or_else(|| place(self.shape, bit)));
        places.map(|place| self.counts.as_flattened()[place])
    }

    pub fn share(&self, count: u32) -> f64 {
        f64::from(count) / f64::from(self.population)
    }

    /// The share of the population that has each bit set.
    pub fn frequencies(&self) -> impl Iterator<Item = f64> {
        self.counts().map(|count| self.share(count))
    }

    /// The genome with each bit that more than half have.
    pub fn consensus(&self) -> TraitTable {
        let word = |counts: &[u32; 64]| {
            counts.iter().rfold(0, |word, &count| word << 1 | u64::from(2 * count > self.population))
        };
        TraitTable::from_words(self.shape, &self.counts.iter().map(word).collect::<Vec<_>>())
    }

    /// The share of bits in which a critter of this population and one of another differ, on average.
    pub fn distance(&self, other: &Self) -> f64 {
        let differing = self.frequencies().zip(other.frequencies()).map(|(p, q)| p * (1.0 - q) + q * (1.0 - p));
        differing.sum::<f64>() / self.shape.bits() as f64
    }

    /// The share of bits in which two different critters differ, on average: 0.5 for random genomes.
    pub fn diversity(&self) -> f64 {
        let population = f64::from(self.population);
        let differing: f64 = self.frequencies().map(|share| 2.0 * share * (1.0 - share)).sum();
        differing / self.shape.bits() as f64 * population / (population - 1.0).max(1.0)
    }
}
