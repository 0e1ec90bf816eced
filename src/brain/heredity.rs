//! Crossover and mutation, for genomes of any shape.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Luck, TraitTable};

/// Runs of a genome's bits, in order and with gaps between them.
pub(crate) type Stretches = SmallVec<[Range<u16>; 2]>;

/// How two parents share out their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Crossover {
    /// They swap tails.
    OnePoint,
    /// They swap what lies between two different cuts.
    TwoPoint,
    /// They swap each bit with probability a half.
    Uniform,
    /// They swap each row, which is all the traits of one thing sensed, with probability a half.
    Rows,
}

/// The bits that a crossover swapped.
pub(crate) enum Swapped {
    Stretch(Range<usize>),
    /// Those that are 1 here.
    Where(TraitTable),
}

impl Crossover {
    /// Makes two genomes of one shape exchange some bits. No cut falls before the first bit.
    #[inline]
    pub fn apply(self, a: &mut TraitTable, b: &mut TraitTable, luck: &mut Luck) -> Swapped {
        let length = a.shape().bits();
        match self {
            Self::OnePoint => {
                let cut = 1 + luck.index(length - 1);
                a.swap_tails(b, cut);
                Swapped::Stretch(cut..length)
            }
            Self::TwoPoint => {
                let (first, second) = (1 + luck.index(length - 1), 1 + luck.index(length - 2));
                let second = second + usize::from(second >= first);
                a.swap_tails(b, first);
                a.swap_tails(b, second);
                Swapped::Stretch(first.min(second)..first.max(second))
            }
            Self::Uniform => {
                let mask = TraitTable::random(a.shape(), luck);
                a.swap_where(b, &mask);
                Swapped::Where(mask)
            }
            Self::Rows => {
                let (shape, mut mask) = (a.shape(), TraitTable::blank(a.shape()));
                for row in (0..shape.rows()).filter(|_| luck.chance(0.5)) {
                    (0..shape.actions()).for_each(|action| mask.set(row, action, shape.max_trait()));
                }
                a.swap_where(b, &mask);
                Swapped::Where(mask)
            }
        }
    }
}

impl Swapped {
    pub const NOTHING: Self = Self::Stretch(0..0);

    /// The bits that were swapped, and those that were kept, in genomes of this length.
    #[inline(always)]
    pub fn stretches(&self, length: usize) -> [Stretches; 2] {
        let [mut swapped, mut kept] = [Stretches::new(), Stretches::new()];
        let add = |stretches: &mut Stretches, bits: Range<usize>| match stretches.last_mut() {
            _ if bits.is_empty() => {}
            Some(last) if usize::from(last.end) == bits.start => last.end = bits.end as u16,
            _ => stretches.push(bits.start as u16..bits.end as u16),
        };
        match self {
            Self::Stretch(bits) => {
                add(&mut kept, 0..bits.start);
                add(&mut swapped, bits.clone());
                add(&mut kept, bits.end..length);
            }
            Self::Where(mask) => {
                for (bit, is_swapped) in mask.bits().enumerate() {
                    add(if is_swapped { &mut swapped } else { &mut kept }, bit..bit + 1);
                }
            }
        }
        [swapped, kept]
    }
}

/// Flips each bit with some probability. Rather than ask of every bit, it draws the gaps between those that flip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BitFlipper {
    /// `ln(1 - rate)`.
    log_spared: f64,
}

impl BitFlipper {
    pub fn new(rate: f64) -> Self {
        Self { log_spared: libm::log1p(-rate) }
    }

    pub fn is_off(self) -> bool {
        self.log_spared == 0.0
    }

    /// The bits that are spared before the next flip, for a uniform draw from 0 to 1, before rounding down.
    #[inline]
    pub fn gap(self, fraction: f64) -> f64 {
        libm::log(1.0 - fraction) / self.log_spared
    }

    /// `flipped` hears of each bit, in order.
    #[inline]
    pub fn apply(self, genome: &mut TraitTable, luck: &mut Luck, mut flipped: impl FnMut(usize)) {
        if self.is_off() {
            return;
        }
        let mut gap = || self.gap(luck.fraction()) as u16 as usize;
        let mut bit = gap();
        while bit < genome.shape().bits() {
            genome.flip(bit);
            flipped(bit);
            bit += 1 + gap();
        }
    }
}
