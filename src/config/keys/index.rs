//! Finding the keys of each table.

use super::critters::{Blocks, Extent, MAX_CRITTERS, Plants, Region, Species, Top};
use super::opening::Opening;
use crate::config::{Breed, Key, Table, Value, ValueKind, plain};

/// The one key of a family that `--set` and sweeps reach, as `family.NAME.count`.
pub(in crate::config) const FAMILY_COUNT: Key = Key {
    table: Table::Family,
    name: "count",
    kind: ValueKind::whole(0, MAX_CRITTERS),
    default: || Value::Whole(0),
    help: "Its founders, who count towards their species' count.",
    live: false,
    is_extra: true,
};

impl Table {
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
    Table::ALL.into_iter().flat_map(Table::keys)
}
