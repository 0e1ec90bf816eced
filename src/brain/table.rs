//! A genome of any shape: a row for each thing sensed, a column for each action.
//!
//! Nothing here knows what the rows stand for. The rest of the crate sees traits and numbered bits; how they lie in
//! memory is this file's business, and that of the saves.

use std::fmt;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{ACTIONS, Luck, POSITIONS, TEXTURES};
use crate::error::{Error, Result};

const MAX_ACTIONS: usize = 16;
/// With this many rows, the number of any bit fits a `u16`.
const MAX_ROWS: usize = 1000;
/// A 1 in each byte.
pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// The size of a [`TraitTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u16,
    actions: u8,
    bits_per_trait: u8,
}

impl Shape {
    /// The original's 336 bits: 6 positions x 4 textures, 7 actions, and 2 bits a trait.
    pub const CLASSIC: Self = Self::touch(2);

    /// # Errors
    /// Unless there are 1 to 1,000 rows, 1 to 16 actions and 1 to 4 bits a trait.
    pub fn new(rows: usize, actions: usize, bits_per_trait: u8) -> Result<Self> {
        if (1..=MAX_ROWS).contains(&rows) && (1..=MAX_ACTIONS).contains(&actions) && (1..=4).contains(&bits_per_trait) {
            return Ok(Self { rows: rows as u16, actions: actions as u8, bits_per_trait });
        }
        Err(Error::input(format!(
            "a genome has 1 to {MAX_ROWS} rows, 1 to {MAX_ACTIONS} actions and 1 to 4 bits a trait, \
             not {rows}, {actions} and {bits_per_trait}"
        )))
    }

    /// The rows of touch alone, and the seven actions.
    pub(crate) const fn touch(bits_per_trait: u8) -> Self {
        Self { rows: (POSITIONS * TEXTURES) as u16, actions: ACTIONS as u8, bits_per_trait }
    }

    /// One for each thing that can be sensed.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The columns, numbered as by [`Action::index`](super::Action::index).
    pub const fn actions(self) -> usize {
        self.actions as usize
    }

    /// 1 to 4.
    pub const fn bits_per_trait(self) -> u8 {
        self.bits_per_trait
    }

    /// The length of the whole genome.
    pub const fn bits(self) -> usize {
        self.rows() * self.actions() * self.bits_per_trait as usize
    }

    pub(crate) const fn max_trait(self) -> u8 {
        (1 << self.bits_per_trait) - 1
    }

    /// The row and action whose trait a bit belongs to.
    #[inline]
    pub(crate) fn trait_of(self, bit: usize) -> (usize, usize) {
        let number = bit as u32 / u32::from(self.bits_per_trait);
        ((number / u32::from(self.actions)) as usize, (number % u32::from(self.actions)) as usize)
    }

    /// A word holds two bits of the traits of four rows and eight actions: a byte for each action, and in that two
    /// bits for each row. A plane holds two bits of every trait, so traits of three or four bits take a second.
    #[inline]
    pub(crate) const fn words(self) -> usize {
        self.planes() * self.action_groups() * self.row_groups()
    }

    const fn planes(self) -> usize {
        self.bits_per_trait.div_ceil(2) as usize
    }

    const fn action_groups(self) -> usize {
        self.actions().div_ceil(8)
    }

    const fn row_groups(self) -> usize {
        self.rows().div_ceil(4)
    }

    /// The word, and the shift in it, of a trait's lower or upper two bits.
    #[inline]
    const fn locate_pair(self, plane: usize, row: usize, action: usize) -> (usize, usize) {
        ((plane * self.action_groups() + action / 8) * self.row_groups() + row / 4, 8 * (action % 8) + 2 * (row % 4))
    }

    /// The word of a bit, and its shift in it.
    #[inline(always)]
    pub(super) fn locate(self, bit: usize) -> (usize, usize) {
        // With a shape that the compiler knows, the divisions become multiplications.
        if self == Self::CLASSIC { Self::CLASSIC.locate_by_dividing(bit) } else { self.locate_by_dividing(bit) }
    }

    #[inline(always)]
    fn locate_by_dividing(self, bit: usize) -> (usize, usize) {
        let (row, action) = self.trait_of(bit);
        let significance = (u32::from(self.bits_per_trait) - 1 - bit as u32 % u32::from(self.bits_per_trait)) as usize;
        let (word, shift) = self.locate_pair(significance / 2, row, action);
        (word, shift + significance % 2)
    }

    /// Each word's bits that belong to a trait.
    fn used_bits(self) -> impl Iterator<Item = u64> {
        let lowest = |count: usize| u64::MAX >> (64 - count);
        let of_actions = (0..self.planes()).flat_map(move |plane| {
            let pairs = u64::from(self.max_trait() >> (2 * plane) & 3) * 0x55 * EACH_BYTE;
            (0..self.actions()).step_by(8).map(move |first| pairs & lowest(8 * (self.actions() - first).min(8)))
        });
        of_actions.flat_map(move |used| {
            (0..self.rows()).step_by(4).map(move |first| used & (lowest(2 * (self.rows() - first).min(4)) * EACH_BYTE))
        })
    }
}

/// What a critter inherits: a small number, a *trait*, for each thing that it can sense and each action that it can take.
///
/// Its bits are numbered row by row, action by action, the most significant of a trait first. As text it is those bits,
/// as `0` and `1`. In the classic table, row `position * 4 + texture` stands for feeling that texture there.
///
/// ```
/// use hexarium::{Action, Shape, Texture, TraitTable};
///
/// let mut genome = TraitTable::blank(Shape::CLASSIC);
/// genome.set(Texture::Soft as usize, Action::Move.index(), 3);
/// assert_eq!((genome.bit(14), genome.bit(15), genome.bit(16)), (true, true, false));
/// ```
#[derive(PartialEq, Eq, Hash)]
pub struct TraitTable {
    /// Bits that no trait uses are 0.
    words: SmallVec<[u64; 12]>,
    shape: Shape,
}

impl TraitTable {
    /// Every trait is 0.
    pub fn blank(shape: Shape) -> Self {
        Self { words: SmallVec::from_elem(0, shape.words()), shape }
    }

    /// Every bit is 0 or 1 with equal chance.
    pub fn random(shape: Shape, luck: &mut Luck) -> Self {
        Self { words: shape.used_bits().map(|used| luck.word() & used).collect(), shape }
    }

    /// Reads `0` and `1`, passing over spaces and line breaks.
    ///
    /// # Errors
    /// If there is anything else, or the number of bits is not that of `shape`.
    pub fn parse(text: &str, shape: Shape) -> Result<Self> {
        let length = count_bits(text)?;
        if length != shape.bits() {
            return Err(Error::input(format!("this genome has {length} bits, but should have {}", shape.bits())));
        }
        let mut table = Self::blank(shape);
        digits(text).enumerate().filter(|&(_, digit)| digit == '1').for_each(|(bit, _)| table.flip(bit));
        Ok(table)
    }

    /// The same bits in another shape, if that has as many.
    pub(crate) fn reshaped(&self, shape: Shape) -> Option<Self> {
        if shape == self.shape {
            return Some(self.clone());
        }
        let mut table = (shape.bits() == self.shape.bits()).then(|| Self::blank(shape))?;
        self.bits().enumerate().for_each(|(bit, value)| table.set_bit(bit, value));
        Some(table)
    }

    /// The reverse of [`Self::words`].
    #[inline(always)]
    pub(crate) fn from_words(shape: Shape, words: &[u64]) -> Self {
        Self { words: SmallVec::from_slice(words), shape }
    }

    /// As [`Self::from_words`], for words that may have stray bits.
    pub(crate) fn from_stored(shape: Shape, words: &[u64]) -> Self {
        Self { words: shape.used_bits().zip(words).map(|(used, word)| word & used).collect(), shape }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Its rows, actions and bits.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// One trait.
    ///
    /// # Panics
    /// If the table has no such row or action. So do [`Self::set`], and [`Self::bit`] and its like for a missing bit.
    pub fn get(&self, row: usize, action: usize) -> u8 {
        self.check_trait(row, action);
        self.as_ref().add_rows([row])[action / 8].to_le_bytes()[action % 8]
    }

    /// Sets one trait, to as many of the value's low bits as it has.
    pub fn set(&mut self, row: usize, action: usize, value: u8) {
        self.check_trait(row, action);
        for plane in 0..self.shape.planes() {
            let (word, shift) = self.shape.locate_pair(plane, row, action);
            let pair = u64::from((value & self.shape.max_trait()) >> (2 * plane) & 3);
            self.words[word] = self.words[word] & !(3 << shift) | pair << shift;
        }
    }

    fn check_trait(&self, row: usize, action: usize) {
        assert!(row < self.shape.rows() && action < self.shape.actions(), "no trait ({row}, {action}) in this genome");
    }

    #[inline(always)]
    pub(crate) fn as_ref(&self) -> TableRef<'_> {
        TableRef { words: &self.words, shape: self.shape }
    }

    #[inline(always)]
    fn locate(&self, bit: usize) -> (usize, usize) {
        assert!(bit < self.shape.bits(), "no bit {bit} in a genome of {}", self.shape.bits());
        self.shape.locate(bit)
    }

    /// One bit.
    pub fn bit(&self, bit: usize) -> bool {
        let (word, shift) = self.locate(bit);
        self.words[word] >> shift & 1 == 1
    }

    /// Sets one bit.
    pub fn set_bit(&mut self, bit: usize, value: bool) {
        if self.bit(bit) != value {
            self.flip(bit);
        }
    }

    /// Turns a 0 into a 1, or a 1 into a 0.
    #[inline(always)]
    pub fn flip(&mut self, bit: usize) {
        let (word, shift) = self.locate(bit);
        self.words[word] ^= 1 << shift;
    }

    /// Every bit, in order.
    pub fn bits(&self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.shape.bits()).map(|bit| self.bit(bit))
    }

    /// Writes [`Self::bits`] as a 0 or 1 in each byte, many times faster.
    ///
    /// # Panics
    /// If there is not one byte for each bit.
    pub fn unpack(&self, bits: &mut [u8]) {
        assert_eq!(bits.len(), self.shape.bits(), "a byte is needed for each bit");
        match self.shape.bits_per_trait {
            1 => self.unpack_traits::<1>(bits),
            2 => self.unpack_traits::<2>(bits),
            3 => self.unpack_traits::<3>(bits),
            _ => self.unpack_traits::<4>(bits),
        }
    }

    fn unpack_traits<const WIDTH: usize>(&self, bits: &mut [u8]) {
        for (row, of_row) in bits.chunks_exact_mut(self.shape.actions() * WIDTH).enumerate() {
            let traits = self.as_ref().add_rows([row]).map(u64::to_le_bytes);
            for (of_trait, value) in of_row.as_chunks_mut::<WIDTH>().0.iter_mut().zip(traits.as_flattened()) {
                *of_trait = std::array::from_fn(|bit| value >> (WIDTH - 1 - bit) & 1);
            }
        }
    }

    /// The number of bits in which two genomes differ; `None` if their shapes do.
    pub fn differences(&self, other: &Self) -> Option<u32> {
        (self.shape == other.shape).then(|| self.as_ref().differences(other.as_ref()))
    }

    /// Exchanges with a genome of the same shape the bits that are 1 in `mask`.
    pub(super) fn swap_where(&mut self, other: &mut Self, mask: &Self) {
        for ((own, theirs), &mask) in self.words.iter_mut().zip(&mut other.words).zip(&mask.words) {
            swap_bits(own, theirs, mask);
        }
    }

    /// Exchanges with a genome of the same shape all bits from `start` on.
    #[inline]
    pub(super) fn swap_tails(&mut self, other: &mut Self, start: usize) {
        let (shape, own, theirs) = (self.shape, &mut self.words[..], &mut other.words[..]);
        let (row, action) = shape.trait_of(start);
        let width = u32::from(shape.bits_per_trait);
        let rest_of_trait = (1u64 << (width - start as u32 % width)) - 1;
        let (this_row, later_rows) = ((3 << (2 * (row % 4))) * EACH_BYTE, (0xfc << (2 * (row % 4)) & 0xff) * EACH_BYTE);
        for plane in 0..shape.planes() {
            for group in 0..shape.action_groups() {
                let (word, shift) = shape.locate_pair(plane, row, 8 * group + action % 8);
                let rest_of_row = match group.cmp(&(action / 8)) {
                    std::cmp::Ordering::Less => 0,
                    std::cmp::Ordering::Equal => {
                        this_row << (8 * (action % 8)) << 8 | (rest_of_trait >> (2 * plane) & 3) << shift
                    }
                    std::cmp::Ordering::Greater => this_row,
                };
                let words = word..word - row / 4 + shape.row_groups();
                let mut mask = rest_of_row | later_rows;
                for (own, theirs) in own[words.clone()].iter_mut().zip(&mut theirs[words]) {
                    swap_bits(own, theirs, std::mem::replace(&mut mask, u64::MAX));
                }
            }
        }
    }
}

/// A [`TraitTable`] that is borrowed from wherever its words are kept.
#[derive(Clone, Copy)]
pub(crate) struct TableRef<'a> {
    pub words: &'a [u64],
    pub shape: Shape,
}

impl TableRef<'_> {
    #[inline(always)]
    pub fn to_table(self) -> TraitTable {
        TraitTable::from_words(self.shape, self.words)
    }

    /// From a genome of the same shape.
    #[inline]
    pub fn differences(self, other: Self) -> u32 {
        self.words.iter().zip(other.words).map(|(own, theirs)| (own ^ theirs).count_ones()).sum()
    }

    /// The sum of up to 17 rows: a byte for each action, so that one add serves eight.
    #[inline(always)]
    pub(super) fn add_rows(self, rows: impl IntoIterator<Item = usize>) -> [u64; 2] {
        let (shape, mut sums) = (self.shape, [0u64; 2]);
        let eight = |plane: usize, row: usize, first_action: usize| {
            let (word, shift) = shape.locate_pair(plane, row, first_action);
            (self.words[word] >> shift & (3 * EACH_BYTE)) << (2 * plane)
        };
        if shape.planes() == 1 && shape.action_groups() == 1 {
            for row in rows {
                sums[0] += eight(0, row, 0);
            }
        } else {
            for (row, plane) in rows.into_iter().flat_map(|row| (0..shape.planes()).map(move |plane| (row, plane))) {
                sums[0] += eight(plane, row, 0);
                sums[1] += if shape.action_groups() > 1 { eight(plane, row, 8) } else { 0 };
            }
        }
        sums
    }
}

#[inline]
fn swap_bits(a: &mut u64, b: &mut u64, mask: u64) {
    let differing = (*a ^ *b) & mask;
    (*a, *b) = (*a ^ differing, *b ^ differing);
}

fn digits(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|digit| !digit.is_whitespace())
}

/// The length of a genome that is given as text.
pub(super) fn count_bits(text: &str) -> Result<usize> {
    match digits(text).find(|digit| !matches!(digit, '0' | '1')) {
        Some(other) => Err(Error::input(format!("a genome is made of 0 and 1, but this one has {other:?}"))),
        None => Ok(digits(text).count()),
    }
}

impl Clone for TraitTable {
    #[inline]
    fn clone(&self) -> Self {
        Self::from_words(self.shape, &self.words)
    }
}

impl fmt::Display for TraitTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.bits().map(|bit| if bit { '1' } else { '0' }).collect::<String>())
    }
}

impl fmt::Debug for TraitTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for TraitTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
