//! Mating as the original has it: two genomes of 336 bits, one cut, and one rate of mutation for all.
//!
//! It draws what `rules::mating::mate` draws, in the same order. But it looks up the masks of cuts and flips, and the
//! gaps between mutations, for each of which the rule takes a logarithm.

use crate::brain::{Crossover, Luck, Mutation, POSITIONS, Shape, Swapped, TraitTable};
use crate::config::Population;
use crate::sim::event::Inheritance;
use crate::sim::rules::inheriting::inheritances_after;
use crate::sim::store::{Acting, CritterRef, LivingSpecies, Offspring, View};

type Words = [u64; POSITIONS];

const BITS: usize = Shape::CLASSIC.bits();
/// Each word holds this many of the genome's bits in a row, and all words lay them out alike.
const BITS_PER_WORD: usize = BITS / POSITIONS;
/// Draws from 0 to 1 are sorted into this many equal ranges.
const RANGES: usize = 4096;
/// Stands for a range whose draws do not all give the same gap.
const VARIES: u16 = u16::MAX;

pub struct Matings {
    /// By a bit's place in its word: that bit.
    flips: [u64; BITS_PER_WORD],
    /// By a bit's place in its word: that bit and all later ones.
    tails: [u64; BITS_PER_WORD],
    /// By the range of a draw: the bits that are spared before the next flip, or the whole genome if it is more.
    gaps: Box<[u16; RANGES]>,
    mutation: Mutation,
}

impl Matings {
    /// `None` if the species mates in any other way.
    pub fn of(species: &LivingSpecies) -> Option<Self> {
        let suits = species.has_genome()
            && species.genome_shape == Shape::CLASSIC
            && species.crossover == Crossover::OnePoint
            && species.population == Population::Fixed
            && species.mate_within >= 1.0
            && species.evolving().next().is_none()
            && !species.mutation.is_off();
        suits.then(|| Self::new(species.mutation))
    }

    fn new(mutation: Mutation) -> Self {
        let flips: [u64; BITS_PER_WORD] = std::array::from_fn(|bit| {
            let mut genome = TraitTable::blank(Shape::CLASSIC);
            genome.flip(bit);
            genome.words()[0]
        });
        // The margin is far wider than the logarithm's rounding, which might otherwise cross a whole number.
        let gap =
            |range: usize, margin: f64| (mutation.gap(range as f64 / RANGES as f64) + margin).min(BITS as f64) as u16;
        let gaps = std::array::from_fn(|range| {
            let (least, most) = (gap(range, -1e-6), gap(range + 1, 1e-6));
            if least == most { least } else { VARIES }
        });
        Self { flips, tails: std::array::from_fn(|bit| flips[bit..].iter().sum()), gaps: Box::new(gaps), mutation }
    }

    /// Mates a critter with the one ahead. Both are matable, and so can pay.
    #[inline]
    pub fn mate(&self, world: &mut Acting, critter: CritterRef) {
        let Some(partner) = world.critter_ahead(critter) else { return };
        let (species, genomes) =
            (world.species_of(critter), world.shared.herds[critter.species].columns.classic_genomes);
        for parent in [critter, partner] {
            world.set_strength(parent, world.body(parent).strength + species.mate_cost);
            world.note_mating(parent);
        }
        let (mut first, mut second) = (genomes[critter.slot].0, genomes[partner.slot].0);
        let mut swapped = 0..0;
        if world.luck.chance(species.crossover_rate) {
            swapped = 1 + world.luck.index(BITS - 1)..BITS;
            self.swap_tails(&mut first, &mut second, swapped.start);
        }
        let [of_first, of_second] = match world.traces_inheritance() {
            true => inheritances_after(&Swapped::Stretch(swapped), BITS),
            false => [None, None],
        };
        let (parents, conceived_at) = ([world.who(critter).id, world.who(partner).id], world.body(critter).pose.cell());
        for (mut words, mut inheritance) in [(first, of_first), (second, of_second)] {
            self.mutate(&mut words, inheritance.as_deref_mut(), &mut world.luck);
            let genome = TraitTable::from_words(Shape::CLASSIC, &words);
            let offspring = Offspring { genome, parents, conceived_at, own_values: None, inheritance };
            world.add_offspring(critter.species, offspring);
        }
    }

    #[inline(always)]
    fn swap_tails(&self, first: &mut Words, second: &mut Words, cut: usize) {
        let mut masks = [0; 2 * POSITIONS];
        masks[POSITIONS - 1] = self.tails[cut % BITS_PER_WORD];
        masks[POSITIONS..].fill(u64::MAX);
        for ((first, second), mask) in first.iter_mut().zip(second).zip(&masks[POSITIONS - 1 - cut / BITS_PER_WORD..]) {
            let differing = (*first ^ *second) & mask;
            (*first, *second) = (*first ^ differing, *second ^ differing);
        }
    }

    #[inline(always)]
    fn mutate(&self, words: &mut Words, mut inheritance: Option<&mut Inheritance>, luck: &mut Luck) {
        let mut bit = self.gap(luck.fraction());
        while bit < BITS {
            words[bit / BITS_PER_WORD] ^= self.flips[bit % BITS_PER_WORD];
            inheritance.iter_mut().for_each(|inheritance| inheritance.flipped.push(bit as u16));
            bit += 1 + self.gap(luck.fraction());
        }
    }

    #[inline(always)]
    fn gap(&self, fraction: f64) -> usize {
        match self.gaps[(fraction * RANGES as f64) as u16 as usize % RANGES] {
            VARIES => self.mutation.gap(fraction) as u16 as usize,
            gap => gap.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_that_is_looked_up_is_the_rule_s_at_both_ends_of_its_range() {
        for rate in [1e-300, 1e-9, 0.0001, 0.005, 0.1, 0.5, 0.75, 1.0] {
            let (mutation, matings) = (Mutation::new(rate), Matings::new(Mutation::new(rate)));
            let ends = (0..RANGES).flat_map(|range| {
                [range as f64 / RANGES as f64, (range + 1) as f64 / RANGES as f64 - f64::EPSILON / 2.0]
            });
            for fraction in ends {
                let by_rule = mutation.gap(fraction) as u16 as usize;
                assert_eq!(matings.gap(fraction).min(BITS), by_rule.min(BITS), "rate {rate}, draw {fraction}");
            }
        }
    }
}
