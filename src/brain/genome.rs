//! The genome: a trait for each position, texture and action.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::plane::EACH_ACTION;
use super::{ACTIONS, Felt, POSITIONS, Plane, Sums, TEXTURES, Texture, every_state};
use crate::error::Error;

pub(super) const TRAITS: usize = POSITIONS * TEXTURES * ACTIONS;

/// What a critter inherits: 6 positions x 4 textures x 7 actions, each a trait of 1 to 4 bits.
///
/// As text it is a row of `0` and `1`. The trait of (position, texture, action) starts at bit
/// `((position * 4 + texture) * 7 + action) * bits_per_trait`, most significant bit first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Genome {
    /// Bits that no trait uses are 0.
    pub(super) planes: [Plane; 2],
    pub(super) bits_per_trait: u8,
}

/// Where a bit is stored.
pub(super) struct Locus {
    pub plane: usize,
    pub position: usize,
    pub shift: usize,
}

impl Genome {
    pub(crate) fn blank(bits_per_trait: u8) -> Self {
        Self { planes: Default::default(), bits_per_trait }
    }

    pub(crate) fn random(bits_per_trait: u8, rng: &mut impl Rng) -> Self {
        let mut planes = [Plane::default(); 2];
        for plane in &mut planes[..usize::from(bits_per_trait).div_ceil(2)] {
            plane.0 = std::array::from_fn(|_| rng.next_u64());
        }
        Self::from_planes(planes, bits_per_trait)
    }

    /// The designed forager. It needs two bits a trait or more.
    pub(crate) fn perfect(bits_per_trait: u8) -> Self {
        let mut genome = Self::blank(bits_per_trait);
        genome.set(0, Texture::Empty, 0, 1);
        genome.set(0, Texture::Soft, 0, 3);
        genome.set(0, Texture::Hard, 0, 3);
        for turn in 1..POSITIONS {
            genome.set(0, Texture::Fuzzy, turn, 1);
            genome.set(turn, Texture::Soft, turn, 2);
        }
        genome
    }

    /// Clears the bits that no trait uses.
    pub(crate) fn from_planes(mut planes: [Plane; 2], bits_per_trait: u8) -> Self {
        let top = (1u64 << bits_per_trait) - 1;
        for (plane, used) in planes.iter_mut().zip([top & 3, top >> 2]) {
            plane.0 = plane.0.map(|word| word & (used * 0x55 * EACH_ACTION));
        }
        Self { planes, bits_per_trait }
    }

    pub(crate) fn planes(&self) -> [Plane; 2] {
        self.planes
    }

    /// 1 to 4.
    pub fn bits_per_trait(&self) -> u8 {
        self.bits_per_trait
    }

    /// The number of bits.
    pub(crate) fn len(&self) -> usize {
        TRAITS * usize::from(self.bits_per_trait)
    }

    pub(super) fn locus(&self, bit: usize) -> Locus {
        let width = u32::from(self.bits_per_trait);
        let (number, significance) = ((bit as u32 / width) as usize, (width - 1 - bit as u32 % width) as usize);
        let (sense, action) = (number / ACTIONS, number % ACTIONS);
        Locus {
            plane: significance / 2,
            position: sense / TEXTURES,
            shift: 8 * action + 2 * (sense % TEXTURES) + significance % 2,
        }
    }

    pub(crate) fn bit(&self, bit: usize) -> bool {
        let Locus { plane, position, shift } = self.locus(bit);
        self.planes[plane].0[position] >> shift & 1 == 1
    }

    pub(crate) fn flip(&mut self, bit: usize) {
        let Locus { plane, position, shift } = self.locus(bit);
        self.planes[plane].0[position] ^= 1 << shift;
    }

    pub(crate) fn get(&self, position: usize, texture: Texture, action: usize) -> u8 {
        let [low, high] = self.planes.map(|plane| plane.0[position] >> (8 * action + 2 * texture as usize) & 3);
        (high << 2 | low) as u8
    }

    /// Keeps as many of the value's low bits as a trait has.
    pub(crate) fn set(&mut self, position: usize, texture: Texture, action: usize, value: u8) {
        let (shift, value) = (8 * action + 2 * texture as usize, value & self.max_trait());
        for (plane, bits) in self.planes.iter_mut().zip([value & 3, value >> 2]) {
            plane.0[position] = plane.0[position] & !(3 << shift) | u64::from(bits) << shift;
        }
    }

    /// The number of bits in which two genomes differ, if they are of one length.
    pub(crate) fn differences(&self, other: &Self) -> Option<u32> {
        let words = |genome: &Self| genome.planes.into_iter().flat_map(|plane| plane.0);
        let differing = words(self).zip(words(other)).map(|(own, theirs)| (own ^ theirs).count_ones());
        (self.bits_per_trait == other.bits_per_trait).then(|| differing.sum())
    }

    pub(crate) fn max_trait(&self) -> u8 {
        (1 << self.bits_per_trait) - 1
    }

    #[inline]
    fn packed_sums(&self, felt: &Felt) -> Sums {
        let lever = |position: usize| felt[position].into();
        self.planes[0].sums(lever).with_high(self.planes[1].sums(lever))
    }

    /// The value of each action (move, turns of 1 to 5 sixths, rest) for six textures felt.
    pub fn sums(&self, felt: &[Texture; 6]) -> [u8; 7] {
        self.packed_sums(felt).values()
    }

    /// The actions that tie for the highest sum, a bit each.
    #[inline]
    pub(crate) fn best(&self, felt: &Felt) -> u8 {
        self.packed_sums(felt).best()
    }

    /// How often it does what the perfect genome might do, over all 4,096 states and all ties: 0 to 1.
    pub fn agreement(&self) -> f64 {
        static PERFECT: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let perfect = Genome::perfect(2);
            every_state().map(|felt| perfect.best(&felt)).collect()
        });
        // Any number of ties divides 420, so the sum is exact.
        const SHARE: [u32; 8] = [0, 420, 210, 140, 105, 84, 70, 60];
        let agreed = every_state().zip(PERFECT.iter()).map(|(felt, perfect)| {
            let best = self.best(&felt);
            (best & perfect).count_ones() * SHARE[best.count_ones() as usize & 7]
        });
        f64::from(agreed.sum::<u32>()) / (420.0 * 4096.0)
    }
}

impl fmt::Display for Genome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&(0..self.len()).map(|bit| if self.bit(bit) { '1' } else { '0' }).collect::<String>())
    }
}

impl fmt::Debug for Genome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Spaces and line breaks are passed over, and the length tells the bits a trait.
impl FromStr for Genome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = || text.chars().filter(|digit| !digit.is_whitespace());
        if let Some(other) = digits().find(|digit| !matches!(digit, '0' | '1')) {
            return Err(Error::input(format!("a genome is made of 0 and 1, but this one has {other:?}")));
        }
        let length = digits().count();
        let Some(bits_per_trait) = (1..=4).find(|&bits| TRAITS * usize::from(bits) == length) else {
            return Err(Error::input(format!(
                "a genome has 336 bits (168, 504 or 672 with another bits_per_trait), but this one has {length}"
            )));
        };
        let mut genome = Self::blank(bits_per_trait);
        digits().enumerate().filter(|&(_, digit)| digit == '1').for_each(|(bit, _)| genome.flip(bit));
        Ok(genome)
    }
}

impl Serialize for Genome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Genome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn the_fast_choice_equals_a_plain_reading_of_the_bits() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for bits in (1..=4).cycle().take(16) {
            let genome = Genome::random(bits, &mut rng);
            let (text, bits) = (genome.to_string(), usize::from(bits));
            assert_eq!(text.parse(), Ok(genome));
            for felt in every_state() {
                let plain: [u8; 7] = std::array::from_fn(|action| {
                    let start = |position: usize| ((position * 4 + felt[position] as usize) * 7 + action) * bits;
                    (0..6).map(|position| u8::from_str_radix(&text[start(position)..][..bits], 2).unwrap()).sum()
                });
                let tied: Vec<usize> = (0..7).filter(|&action| Some(&plain[action]) == plain.iter().max()).collect();
                assert_eq!(genome.sums(&felt), plain);
                assert_eq!(genome.best(&felt), tied.iter().map(|action| 1 << action).sum::<u8>());
                assert!(tied.contains(&genome.packed_sums(&felt).choose(rng.next_u32())));
            }
        }
    }

    #[test]
    fn the_perfect_genome_forages_in_every_state() {
        for (bits, felt) in (2..=4).flat_map(|bits| every_state().map(move |felt| (bits, felt))) {
            let towards_food = (1..6).filter(|&k| felt[k] == Texture::Soft).map(|k| 1 << k).sum();
            let allowed: u8 = match felt[0] {
                Texture::Soft | Texture::Hard => 1,
                _ if towards_food != 0 => towards_food,
                Texture::Empty => 1,
                Texture::Fuzzy => 0b11_1110,
            };
            assert_eq!(Genome::perfect(bits).best(&felt), allowed, "{felt:?}");
        }
        assert_eq!(Genome::perfect(3).agreement(), 1.0);
    }

    #[test]
    fn wrong_text_is_named() {
        assert!("0101".parse::<Genome>().unwrap_err().to_string().contains("has 4"));
        assert!("01x".parse::<Genome>().unwrap_err().to_string().contains("'x'"));
    }
}
