//! The classic genome, as a value that can be copied.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::table::count_bits;
use super::{Action, POSITIONS, Shape, TableRef, Texture, TraitTable, touch_row, touch_rows};
use crate::error::Error;

/// What a critter that only touches inherits: 6 positions x 4 textures x 7 actions, each a trait of 1 to 4 bits.
/// It is the classic case of a [`TraitTable`], to and from which it converts.
///
/// As text it is a row of `0` and `1`. The trait of (position, texture, action) starts at bit
/// `((position * 4 + texture) * 7 + action) * bits_per_trait`, most significant bit first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Genome {
    /// The table's words, and then zeros.
    words: [u64; 2 * POSITIONS],
    bits_per_trait: u8,
}

impl Genome {
    /// `None` for a table of another shape.
    #[inline]
    pub(crate) fn of_table(table: TableRef) -> Option<Self> {
        let bits_per_trait = table.shape.bits_per_trait();
        let mut words = [0; 2 * POSITIONS];
        (table.shape == Shape::touch(bits_per_trait)).then(|| {
            words[..table.words.len()].copy_from_slice(table.words);
            Self { words, bits_per_trait }
        })
    }

    #[inline]
    pub(crate) fn table(&self) -> TraitTable {
        self.as_ref().to_table()
    }

    #[inline]
    fn as_ref(&self) -> TableRef<'_> {
        let shape = Shape::touch(self.bits_per_trait);
        TableRef { words: &self.words[..shape.words()], shape }
    }

    #[cfg(test)]
    fn changed(self, change: impl FnOnce(&mut TraitTable)) -> Self {
        let mut table = self.table();
        change(&mut table);
        Self::of_table(table.as_ref()).unwrap_or(self)
    }

    #[cfg(test)]
    pub(crate) fn blank(bits_per_trait: u8) -> Self {
        Self { words: Default::default(), bits_per_trait }
    }

    #[cfg(test)]
    pub(crate) fn perfect(bits_per_trait: u8) -> Self {
        Self::blank(bits_per_trait).changed(|table| *table = TraitTable::perfect(table.shape()))
    }

    /// 1 to 4.
    pub fn bits_per_trait(&self) -> u8 {
        self.bits_per_trait
    }

    /// One trait: what feeling `texture` at `position` adds to the value of `action`.
    ///
    /// # Panics
    /// If the position is over 5, or the action is to take or drop.
    pub fn trait_for(&self, position: usize, texture: Texture, action: Action) -> u8 {
        self.get(position, texture, action.index())
    }

    pub(crate) fn get(&self, position: usize, texture: Texture, action: usize) -> u8 {
        self.table().get(touch_row(position, texture), action)
    }

    #[cfg(test)]
    pub(crate) fn set(&mut self, position: usize, texture: Texture, action: usize, value: u8) {
        *self = self.changed(|table| table.set(touch_row(position, texture), action, value));
    }

    /// The value of each action (move, turns of 1 to 5 sixths, rest) for six textures felt.
    pub fn sums(&self, felt: &[Texture; 6]) -> [u8; 7] {
        let sums = self.as_ref().sums(touch_rows(felt));
        std::array::from_fn(|action| sums.values()[action])
    }

    /// How often it does what the perfect genome might do, over all 4,096 states and all ties: 0 to 1.
    pub fn agreement(&self) -> f64 {
        self.table().agreement()
    }
}

impl From<Genome> for TraitTable {
    fn from(genome: Genome) -> Self {
        genome.table()
    }
}

/// Fails for a table with other rows or actions than the classic ones.
impl TryFrom<&TraitTable> for Genome {
    type Error = Error;

    fn try_from(table: &TraitTable) -> Result<Self, Error> {
        Self::of_table(table.as_ref()).ok_or_else(|| Error::input("a classic genome has 24 rows and 7 actions"))
    }
}

impl fmt::Display for Genome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.table().fmt(f)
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
        let length = count_bits(text)?;
        let Some(shape) = (1..=4).map(Shape::touch).find(|shape| shape.bits() == length) else {
            return Err(wrong_length(length));
        };
        Self::try_from(&TraitTable::parse(text, shape)?)
    }
}

pub(super) fn wrong_length(length: usize) -> Error {
    Error::input(format!(
        "a genome has 336 bits (168, 504 or 672 with another bits_per_trait), but this one has {length}"
    ))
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
