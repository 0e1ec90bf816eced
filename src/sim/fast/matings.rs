//! Mating as the original has it: two genomes of 336 bits, one cut, and one rate of mutation for all.
//!
//! It draws what `rules::mating::mate` draws, in the same order. But it looks up the masks of cuts and flips, and the
//! gaps between mutations, for each of which the rule takes a logarithm.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{cast, cast_slice};
use wide::u64x2;

use super::assumptions::mates_as_the_original;
use super::draws::fraction_of;
use crate::brain::{Luck, Mutation, POSITIONS, Shape, Swapped, TraitTable};
use crate::sim::event::Inheritance;
use crate::sim::order::Turn;
use crate::sim::rules::inheriting::inheritances_after;
use crate::sim::store::{Acting, LivingSpecies, Offspring, PackedThing, SharedHerd, View};

type Words = [u64x2; POSITIONS / 2];

const BITS: usize = Shape::CLASSIC.bits();
/// Each word holds this many of the genome's bits in a row, and all words lay them out alike.
const BITS_PER_WORD: usize = BITS / POSITIONS;
/// Draws from 0 to 1 are sorted into this many equal ranges.
const RANGES: usize = 1 << 12;
/// Stands for a range whose draws do not all give the same gap.
const VARIES: u16 = u16::MAX;

pub struct Matings {
    /// Of one bit.
    flips: Masks,
    /// Of a bit and all later ones.
    tails: Masks,
    /// By the range of a draw: the bits that are spared before the next flip, or the whole genome if it is more.
    gaps: Box<[u16; RANGES]>,
    mutation: Mutation,
}

/// A mask of a whole genome for each bit.
///
/// Bits at the same place in different words share one row, which has that word in its middle, and read different
/// parts of it. So they all stay in the nearest cache.
struct Masks(Box<[[u64; 2 * POSITIONS - 1]; BITS_PER_WORD]>);

impl Masks {
    /// `own_word` is by a bit's place in its word. Earlier words are 0.
    fn new(own_word: impl Fn(usize) -> u64, later_words: u64) -> Self {
        Self(Box::new(std::array::from_fn(|place| {
            let mut row = [0; _];
            row[POSITIONS - 1] = own_word(place);
            row[POSITIONS..].fill(later_words);
            row
        })))
    }

    #[inline(always)]
    fn of(&self, bit: usize) -> Words {
        let words = &self.0[bit % BITS_PER_WORD][POSITIONS - 1 - bit / BITS_PER_WORD..];
        cast(*words.first_chunk::<POSITIONS>().expect("a row has room for each word"))
    }
}

impl Matings {
    /// `None` if the species mates in any other way. The tables from `before` serve again if its rate is the same.
    pub fn of(species: &LivingSpecies, before: Option<&Arc<Self>>) -> Option<Arc<Self>> {
        let mutation = Mutation::new(species.mutation_rate);
        let same = before.filter(|before| before.mutation == mutation).cloned();
        (mates_as_the_original(species) && !mutation.is_off())
            .then(|| same.unwrap_or_else(|| Self::new(mutation).into()))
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
        let tails = Masks::new(|place| flips[place..].iter().sum(), u64::MAX);
        Self { flips: Masks::new(|place| flips[place], 0), tails, gaps: Box::new(gaps), mutation }
    }

    /// Mates a critter with the one ahead. Both are matable, and so can pay.
    #[inline]
    pub fn mate(&self, world: &mut Acting, herd: &SharedHerd, turn: &Turn) {
        let (shared, species) = (world.shared, herd.species);
        let ahead = shared.neighbours.neighbourhood(turn.neighbourhood as u8).offsets.at(turn.grid_index, 0);
        let slots = [turn.slot as usize, world.occupant_slot(ahead) as usize];
        for (slot, grid_index) in [(slots[0], turn.grid_index), (slots[1], ahead)] {
            let body = &herd.bodies[slot];
            body.strength.store(body.strength.load(Relaxed) + species.mate_cost, Relaxed);
            body.mated.store(shared.tick, Relaxed);
            shared.cells[grid_index as usize].store(PackedThing::critter(species.number, false).0, Relaxed);
        }
        let [mut first, mut second]: [Words; 2] = slots.map(|slot| cast(herd.columns.classic_genomes[slot]));
        // A copy of the generator can stay in registers.
        let (mut luck, mut swapped) = (world.luck.copy(), 0..0);
        if luck.chance(species.crossover_rate) {
            swapped = 1 + luck.index(BITS - 1)..BITS;
            for ((first, second), mask) in first.iter_mut().zip(&mut second).zip(self.tails.of(swapped.start)) {
                let differing = (*first ^ *second) & mask;
                (*first, *second) = (*first ^ differing, *second ^ differing);
            }
        }
        let [of_first, of_second] = match world.traces_inheritance() {
            true => inheritances_after(&Swapped::Stretch(swapped), BITS),
            false => [None, None],
        };
        let parents = slots.map(|slot| herd.columns.pedigrees[slot].id);
        let conceived_at = herd.bodies[slots[0]].pose().cell();
        for (words, mut inheritance) in [(first, of_first), (second, of_second)] {
            let words = self.mutated(words, inheritance.as_deref_mut(), &mut luck);
            let genome = TraitTable::from_words(Shape::CLASSIC, cast_slice(&words));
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
    fn mutated(&self, mut words: Words, mut inheritance: Option<&mut Inheritance>, luck: &mut Luck) -> Words {
        let mut bit = self.gap(luck.word());
        while bit < BITS {
            words.iter_mut().zip(self.flips.of(bit)).for_each(|(word, flip)| *word ^= flip);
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
            let (mutation, matings) = (Mutation::new(rate), Matings::new(Mutation::new(rate)));
            let width = u64::MAX / RANGES as u64 + 1;
            for draw in (0..RANGES as u64).flat_map(|range| [range * width, range * width + (width - 1)]) {
                let by_rule = mutation.gap(fraction_of(draw)) as u16 as usize;
                assert_eq!(matings.gap(draw).min(BITS), by_rule.min(BITS), "rate {rate}, draw {draw}");
            }
        }
    }
}
