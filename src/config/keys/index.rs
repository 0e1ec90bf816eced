//! Finding the keys of each table.

use super::critters::{Blocks, Extent, MAX_CRITTERS, Plants, Region, STEP, Species, Top};
use super::genes::{FORM_KEYS, GeneKeys};
use super::opening::Opening;
use crate::config::{Breed, Key, KeyTable, Value, ValueKind, plain};

/// The one key of a family that `--set` and sweeps reach, as `family.NAME.count`.
pub(in crate::config) const FAMILY_COUNT: Key = Key {
    table: KeyTable::Family,
    name: "count",
    kind: ValueKind::whole(0, MAX_CRITTERS),
    default: || Value::Whole(0),
    help: "Its founders, who count towards their species' count.",
    live: false,
    is_extra: true,
};

/// It has a value for each key that evolves, as `step_sizes.KEY`.
pub(in crate::config) const STEP_SIZES: Key = Key {
    table: KeyTable::Critters,
    name: "step_sizes",
    kind: STEP,
    default: || Value::Real(0.3),
    help: "In place of step_size, for one value.",
    live: true,
    is_extra: true,
};

impl KeyTable {
    pub fn keys(self) -> &'static [Key] {
        [
            Top::KEYS,
            Extent::KEYS,
            Plants::KEYS,
            Blocks::KEYS,
            Species::KEYS,
            Region::KEYS,
            Breed::KEYS,
            Opening::KEYS,
            &[FAMILY_COUNT],
            GeneKeys::KEYS,
            &FORM_KEYS,
        ][self as usize]
    }

    /// The key of this name, in any case or style.
    pub fn key(self, name: &str) -> Option<&'static Key> {
        let name = plain(name);
        self.keys().iter().find(|key| key.name.bytes().filter(|&letter| letter != b'_').eq(name.bytes()))
    }
}

/// Every key, in the order of the reference page.
pub(crate) fn keys() -> impl Iterator<Item = &'static Key> {
    KeyTable::ALL.into_iter().flat_map(KeyTable::keys)
}
