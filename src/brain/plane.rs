//! Traits packed so that choosing an action takes a few vector instructions and no branch.

use bytemuck::{Pod, Zeroable, cast};
use wide::{i16x8, u8x16, u16x8};

use super::ties::ranking;
use super::{ACTIONS, POSITIONS, Texture};

/// A 1 in the byte of each action.
pub(super) const EACH_ACTION: u64 = 0x0001_0101_0101_0101;

/// Two bits of every trait: a word for each position, in it a byte for each action, and in that
/// two bits for each texture. Traits of three or four bits take a second plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Plane(pub [u64; POSITIONS]);

/// A texture, as the factor that brings its two bits to the top of each byte. Every processor can
/// multiply the lanes of a vector by different amounts; not every one can shift them so.
#[derive(Clone, Copy)]
pub(crate) struct Lever(u64);

impl From<Texture> for Lever {
    #[inline(always)]
    fn from(texture: Texture) -> Self {
        Self(0x0040_0040_0040_0040 >> (2 * texture as u32))
    }
}

impl Plane {
    /// `felt` gives the texture at a position.
    #[inline(always)]
    pub fn sums(&self, felt: impl Fn(usize) -> Lever) -> Sums {
        let words: [u16x8; 3] = cast(*self);
        let traits = |pair: usize| {
            let raised = words[pair] * cast::<_, u16x8>([felt(2 * pair).0, felt(2 * pair + 1).0]);
            cast::<u16x8, u8x16>(raised >> 6) & u8x16::splat(3)
        };
        let halves = traits(0) + traits(1) + traits(2);
        let [low, high]: [u64; 2] = cast(halves);
        Sums(halves + cast::<_, u8x16>([high, low]))
    }
}

/// The value of each action, in the first seven bytes. The greatest possible is 6 x 15.
#[derive(Clone, Copy)]
pub(crate) struct Sums(u8x16);

impl Sums {
    /// Adds the sums of the plane that holds the third and fourth bits.
    #[inline(always)]
    pub fn with_high(self, high: Self) -> Self {
        Self(self.0 + cast::<u16x8, u8x16>(cast::<_, u16x8>(high.0) << 2))
    }

    pub fn values(self) -> [u8; ACTIONS] {
        std::array::from_fn(|action| self.0.as_array_ref()[action])
    }

    /// The greatest of the sums, each in the high byte over its byte of `tags`.
    #[inline(always)]
    fn greatest(self, tags: u64) -> u16 {
        let keys: i16x8 = cast(u8x16::unpack_low(cast::<_, u8x16>([tags, 0]), self.0));
        let [a, b, c, d]: [u32; 4] = cast(keys);
        let keys = keys.max(cast([c, d, a, b]));
        let [a, b, c, d]: [u32; 4] = cast(keys);
        let keys = keys.max(cast([b, a, d, c]));
        cast::<_, [u32; 4]>(keys.max(cast(cast::<_, wide::u32x4>(keys) >> 16)))[0] as u16
    }

    /// The actions with the highest sum, a bit each.
    #[inline(always)]
    pub fn best(self) -> u8 {
        cast::<_, wide::i8x16>(self.0.cmp_eq(u8x16::splat((self.greatest(0) >> 8) as u8))).move_mask() as u8 & 0x7f
    }

    /// One of the best actions, picked by 32 random bits.
    #[inline(always)]
    pub fn choose(self, luck: u32) -> usize {
        usize::from(self.greatest(ranking(luck)) & 7)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tie_is_broken_exactly_evenly() {
        for tied in 1..128u32 {
            let is_tied = |action: usize| tied >> action & 1;
            let sums: u64 = (0..ACTIONS).map(|action| u64::from(89 + is_tied(action)) << (8 * action)).sum();
            let sums = Sums(cast([sums, 0]));
            let mut wins = [0; ACTIONS];
            (0..420).for_each(|nth| wins[sums.choose(u32::MAX / 840 * (2 * nth + 1))] += 1);
            assert_eq!(wins, std::array::from_fn(|action| is_tied(action) * 420 / tied.count_ones()));
        }
    }
}
