//! Mating as the original has it: two genomes of 2 bits a trait, one cut, and one rate of mutation for all.
//!
//! It draws what `rules::mating::mate` draws, in the same order. But it looks up the masks of cuts and flips, and the
//! gaps between mutations, for each of which the rule takes a logarithm.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::cast_slice;
use wide::u64x2;

use super::assumptions::mates_as_the_original;
use super::draws::fraction_of;
use crate::brain::{BitFlipper, Luck, POSITIONS, Shape, Swapped, TableRef, TraitTable};
use crate::sim::event::Inheritance;
use crate::sim::order::Turn;
use crate::sim::rules::inheriting::inheritances_after;
use crate::sim::rules::mating::can_have_offspring;
use crate::sim::store::{Acting, LivingSpecies, Offspring, PackedThing, SharedHerd, WorldView};

/// A word holds four rows of seven traits, which are this many of the genome's bits in a row. All words lay them out alike.
const BITS_PER_WORD: usize = Shape::CLASSIC.bits() / POSITIONS;
/// The words of the longest genome that it takes.
const MOST_WORDS: usize = 12;
const MOST_BITS: usize = MOST_WORDS * BITS_PER_WORD;
/// Draws from 0 to 1 are sorted into this many equal ranges.
const RANGES: usize = 1 << 12;
/// Stands for a range whose draws do not all give the same gap.
const VARIES: u16 = u16::MAX;

pub struct Matings {
    /// Of one bit.
    flips: Masks,
    /// Of a bit and all later ones.
    tails: Masks,
    /// By the range of a draw: the bits that are spared before the next flip, or the longest genome if it is more.
    gaps: Box<[u16; RANGES]>,
    mutation: BitFlipper,
}

/// A mask of a whole genome for each bit.
///
/// Bits at the same place in different words share one row, which has that word in its middle, and read different
/// parts of it. So they all stay in the nearest cache.
struct Masks(Box<[[u64; 2 * MOST_WORDS - 1]; BITS_PER_WORD]>);

impl Masks {
    /// `own_word` is by a bit's place in its word. Earlier words are 0.
    fn new(own_word: impl Fn(usize) -> u64, later_words: u64) -> Self {
        Self(Box::new(std::array::from_fn(|place| {
            let mut row = [0; _];
            row[MOST_WORDS - 1] = own_word(place);
            row[MOST_WORDS..].fill(later_words);
            row
        })))
    }

    #[inline(always)]
    fn of<const PAIRS: usize>(&self, bit: usize) -> [u64x2; PAIRS] {
        let words = &self.0[bit % BITS_PER_WORD][MOST_WORDS - 1 - bit / BITS_PER_WORD..];
        in_pairs(&words[..2 * PAIRS])
    }
}

/// Missing words are 0.
#[inline(always)]
fn in_pairs<const PAIRS: usize>(words: &[u64]) -> [u64x2; PAIRS] {
    let (mut pairs, word) = ([u64x2::splat(0); PAIRS], |nth: usize| words.get(nth).copied().unwrap_or(0));
    for (nth, pair) in pairs.iter_mut().enumerate() {
        *pair = u64x2::new([word(2 * nth), word(2 * nth + 1)]);
    }
    pairs
}

impl Matings {
    /// `None` if the species mates in any other way. The tables from `before` serve again if its rate is the same.
    pub fn of(species: &LivingSpecies, before: Option<&Arc<Self>>) -> Option<Arc<Self>> {
        let mutation = BitFlipper::new(species.mutation_rate);
        let same = before.filter(|before| before.mutation == mutation).cloned();
        (mates_as_the_original(species) && species.genome_shape.words() <= MOST_WORDS && !mutation.is_off())
            .then(|| same.unwrap_or_else(|| Self::new(mutation).into()))
    }

    fn new(mutation: BitFlipper) -> Self {
        let flips: [u64; BITS_PER_WORD] = std::array::from_fn(|bit| {
            let mut genome = TraitTable::blank(Shape::CLASSIC);
            genome.flip(bit);
            genome.words()[0]
        });
        // The margin is far wider than the logarithm's rounding, which might otherwise cross a whole number.
        let gap = |range: usize, margin: f64| {
            (mutation.gap(range as f64 / RANGES as f64) + margin).min(MOST_BITS as f64) as u16
        };
        let gaps = std::array::from_fn(|range| {
            let (least, most) = (gap(range, -1e-6), gap(range + 1, 1e-6));
            if least == most { least } else { VARIES }
        });
        let tails = Masks::new(|place| flips[place..].iter().sum(), u64::MAX);
        Self { flips: Masks::new(|place| flips[place], 0), tails, gaps: Box::new(gaps), mutation }
    }

    /// Mates a critter with the one ahead. Both are matable, and so can pay.
    #[inline]
    pub fn mate(&self, world: &mut Acting, herd: &SharedHerd, turn: &Turn) {
        match herd.species.genome_shape {
            Shape::CLASSIC => {
                let words = |slot: usize| &herd.columns.classic_genomes[slot].0[..];
                self.mate_in::<{ POSITIONS / 2 }>(Shape::CLASSIC, words, world, herd, turn)
            }
            shape => {
                let words = |slot: usize| herd.columns.genomes[slot].words();
                self.mate_in::<{ MOST_WORDS / 2 }>(shape, words, world, herd, turn)
            }
        }
    }

    /// Genomes of this shape fit in `PAIRS` of words.
    #[inline(always)]
    fn mate_in<'a, const PAIRS: usize>(
        &self,
        shape: Shape,
        words_of: impl Fn(usize) -> &'a [u64],
        world: &mut Acting,
        herd: &SharedHerd,
        turn: &Turn,
    ) {
        let (shared, species) = (world.shared, herd.species);
        let ahead = shared.neighbours.neighbourhood(turn.neighbourhood as u8).offsets.at(turn.grid_index, 0);
        let slots = [turn.slot as usize, world.occupant_slot(ahead) as usize];
        for (slot, grid_index) in [(slots[0], turn.grid_index), (slots[1], ahead)] {
            let body = &herd.bodies[slot];
            body.strength.store(body.strength.load(Relaxed) + species.mate_cost, Relaxed);
            body.mated.store(shared.tick, Relaxed);
            shared.cells[grid_index as usize].store(PackedThing::critter(species.number, false).0, Relaxed);
        }
        let (first, second, bits) = (words_of(slots[0]), words_of(slots[1]), shape.bits());
        if !can_have_offspring(species, TableRef { words: first, shape }, TableRef { words: second, shape }) {
            return;
        }
        let (mut first, mut second) = (in_pairs::<PAIRS>(first), in_pairs::<PAIRS>(second));
        // A copy of the generator can stay in registers.
        let (mut luck, mut swapped) = (world.luck.copy(), 0..0);
        if luck.chance(species.crossover_rate) {
            swapped = 1 + luck.index(bits - 1)..bits;
            for ((first, second), mask) in first.iter_mut().zip(&mut second).zip(self.tails.of::<PAIRS>(swapped.start))
            {
                let differing = (*first ^ *second) & mask;
                (*first, *second) = (*first ^ differing, *second ^ differing);
            }
        }
        let [of_first, of_second] = match world.traces_inheritance() {
            true => inheritances_after(&Swapped::Stretch(swapped), bits),
            false => [None, None],
        };
        let parents = slots.map(|slot| herd.columns.pedigrees[slot].id);
        let conceived_at = herd.bodies[slots[0]].pose().cell();
        for (words, mut inheritance) in [(first, of_first), (second, of_second)] {
            let words = self.mutated(words, bits, inheritance.as_deref_mut(), &mut luck);
            let genome = TraitTable::from_words(shape, &cast_slice(&words)[..shape.words()]);
            world.add_offspring(
                species.number,
                Offspring {
                    genome,
                    parents,
                    conceived_at,
                    heritage: None,
                    dispersal: species.dispersal,
                    replace: species.replace,
                    inheritance,
                },
            );
        }
        world.luck = luck;
    }

    #[inline(always)]
    fn mutated<const PAIRS: usize>(
        &self,
        mut words: [u64x2; PAIRS],
        bits: usize,
        mut inheritance: Option<&mut Inheritance>,
        luck: &mut Luck,
    ) -> [u64x2; PAIRS] {
        let mut bit = self.gap(luck.word());
        while bit < bits {
            words.iter_mut().zip(self.flips.of::<PAIRS>(bit)).for_each(|(word, flip)| *word ^= flip);
            inheritance.iter_mut().for_each(|inheritance| inheritance.flipped.push(bit as u16));
            bit += 1 + self.gap(luck.word());
        }
        words
    }

    #[inline(always)]
    fn gap(&self, draw: u64) -> usize {
        match self.gaps[(draw >> (u64::BITS - RANGES.ilog2())) as usize] {
            VARIES => self.mutation.gap(fraction_of(draw)) as u16 as usize,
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
            let (mutation, matings) = (BitFlipper::new(rate), Matings::new(BitFlipper::new(rate)));
            let width = u64::MAX / RANGES as u64 + 1;
            for draw in (0..RANGES as u64).flat_map(|range| [range * width, range * width + (width - 1)]) {
                let by_rule = mutation.gap(fraction_of(draw)) as u16 as usize;
                assert_eq!(matings.gap(draw).min(MOST_BITS), by_rule.min(MOST_BITS), "rate {rate}, draw {draw}");
            }
        }
    }
}
