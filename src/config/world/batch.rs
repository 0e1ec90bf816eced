//! What a program does to many critters at once, as a journal holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::brain::TraitTable;

/// What to give some critters. Each list is empty to leave that as it is, has one item for all of them, or has one for each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attributes {
    /// A critter gets no more than it can have.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strength: Vec<u32>,
    /// Each has the shape of its species' genomes, or the original's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub genome: Vec<TraitTable>,
    /// Genotypes such as `D/d`, by the names of their genes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub genes: BTreeMap<String, Vec<String>>,
    /// By the keys that `evolves` or `inherits` names.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, Vec<f64>>,
}

impl Attributes {
    /// The name and the length of each list.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = (&str, usize)> {
        let genes = self.genes.iter().map(|(name, list)| (&**name, list.len()));
        let values = self.values.iter().map(|(key, list)| (&**key, list.len()));
        [("strength", self.strength.len()), ("genome", self.genome.len())].into_iter().chain(genes).chain(values)
    }
}

/// The ids of some critters. A save holds the step from each to the next, which is short if they are in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<i64>", into = "Vec<i64>")]
pub(crate) struct Ids(pub Vec<u64>);

impl From<Ids> for Vec<i64> {
    fn from(Ids(ids): Ids) -> Self {
        ids.into_iter().scan(0, |last, id| Some(id.wrapping_sub(std::mem::replace(last, id)) as i64)).collect()
    }
}

impl From<Vec<i64>> for Ids {
    fn from(steps: Vec<i64>) -> Self {
        let mut id = 0u64;
        let next = |step| {
            id = id.wrapping_add_signed(step);
            id
        };
        Self(steps.into_iter().map(next).collect())
    }
}
