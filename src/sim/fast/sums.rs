//! A classic genome's choice in a few vector instructions, and with no branch.
//!
//! Each of its six words has a byte for each action, and in that two bits for each texture.

use bytemuck::cast;
use wide::{u8x16, u16x8};

use crate::brain::{TEXTURES, ties};
use crate::sim::store::ClassicGenome;

/// By a set of a word's four rows: the bits that they take.
const MASKS_OF_ROWS: [u64; 16] = {
    let (mut masks, mut rows) = ([0; 16], 0);
    while rows < 16 {
        masks[rows] = (rows & 1 | (rows & 2) << 1 | (rows & 4) << 2 | (rows & 8) << 3) as u64 * 0x0303_0303_0303_0303;
        rows += 1;
    }
    masks
};

/// A texture, as the factor that brings its two bits to the top of each byte. Every processor can
/// multiply the lanes of a vector by different amounts; not every one can shift them so.
#[derive(Clone, Copy)]
pub struct TextureFactor(u64);

impl TextureFactor {
    /// That of the texture which a row of touch stands for.
    #[inline(always)]
    pub fn of_row(row: usize) -> Self {
        Self(0x0040_0040_0040_0040 >> (2 * (row % TEXTURES)))
    }
}

/// The value of each action, in the first seven bytes. The greatest possible is 6 x 15.
#[derive(Clone, Copy)]
pub struct PackedSums(u8x16);

impl PackedSums {
    /// `felt` gives the texture at a position.
    #[inline(always)]
    pub fn new(genome: ClassicGenome, felt: impl Fn(usize) -> TextureFactor) -> Self {
        let words: [u16x8; 3] = cast(genome);
        let traits = |pair: usize| {
            let raised = words[pair] * cast::<_, u16x8>([felt(2 * pair).0, felt(2 * pair + 1).0]);
            cast::<u16x8, u8x16>(raised >> 6) & u8x16::splat(3)
        };
        let halves = traits(0) + traits(1) + traits(2);
        let [low, high]: [u64; 2] = cast(halves);
        Self(halves + cast::<_, u8x16>([high, low]))
    }

    /// Adds the sums of the words that hold the third and fourth bits of each trait.
    #[inline(always)]
    pub fn with_upper_bits(self, upper: Self) -> Self {
        Self(self.0 + cast::<u16x8, u8x16>(cast::<_, u16x8>(upper.0) << 2))
    }

    /// Adds some of the eight rows in two more words. `rows` has a bit for each.
    #[inline(always)]
    pub fn plus(self, words: [u64; 2], rows: u32) -> Self {
        let [low, high] = [0, 1].map(|nth| words[nth] & MASKS_OF_ROWS[(rows >> (4 * nth)) as usize % 16]);
        let in_pairs = |word: u64| (word & 0x3333_3333_3333_3333) + (word >> 2 & 0x3333_3333_3333_3333);
        let pairs = in_pairs(low) + in_pairs(high);
        Self(self.0 + cast::<_, u8x16>([(pairs & 0x0f0f_0f0f_0f0f_0f0f) + (pairs >> 4 & 0x0f0f_0f0f_0f0f_0f0f), 0]))
    }

    /// The greatest of the sums, each over its rank among those that tie.
    #[inline(always)]
    pub fn choose(self, tie_break: u32) -> usize {
        ties::best_action(self.0, tie_break)
    }
}
