//! The families' shares at one point of the history.

use serde::{Deserialize, Serialize};

use crate::sim::descent::families::{Families, Family};

/// A founder without a named family is left out below this share, so that a point stays small in any world.
const LEAST_SHARE: f64 = 1.0 / 512.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shares {
    /// Those of the families that were named by then.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub named: Vec<f64>,
    /// The id, species and share of each founder that is a family by itself, in order of id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub founders: Vec<(u64, u8, f32)>,
    /// How many founders any living bit descends from.
    #[serde(default)]
    pub founders_left: u32,
}

impl Shares {
    pub fn of(families: &Families) -> Self {
        let alone = families.founders_in_any_order().filter(|founder| founder.family == Family::Founder(founder.id));
        let large = alone.filter(|founder| founder.share >= LEAST_SHARE);
        let mut founders: Vec<_> = large.map(|one| (one.id, one.species as u8, one.share as f32)).collect();
        founders.sort_unstable_by_key(|&(id, ..)| id);
        let founders_left = families.founders_in_any_order().count() as u32;
        Self { named: families.named().map(|(_, family)| family.share).collect(), founders, founders_left }
    }

    pub fn get(&self, family: Family) -> f64 {
        let share = match family {
            Family::Named(number) => self.named.get(number).copied(),
            Family::Founder(id) => {
                self.founders.binary_search_by_key(&id, |&(id, ..)| id).ok().map(|place| self.founders[place].2.into())
            }
        };
        share.unwrap_or(0.0)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.named[..]) + size_of_val(&self.founders[..])
    }
}
