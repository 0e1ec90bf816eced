//! Critters as they leave one run and enter another.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::brain::TraitTable;

/// All that a critter passes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Specimen {
    pub genome: TraitTable,
    /// Its values of the keys that evolve. Each counts only in a species where that key evolves too.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, f64>,
}
