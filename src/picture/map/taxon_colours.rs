//! The colours of the taxa at one moment.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::measure::taxa::Chronicle;

/// Each colour is a number among the palette's for groups.
#[derive(Clone, Default)]
pub struct TaxonColours {
    by_critter: FxHashMap<u64, usize>,
    /// The colour and the name of each living taxon, the most numerous first.
    pub key: Vec<(usize, String)>,
}

impl TaxonColours {
    pub fn of(chronicle: &Chronicle) -> Self {
        let mut living: Vec<_> = chronicle.living().collect();
        living.sort_by_key(|taxon| Reverse(taxon.population));
        Self {
            by_critter: living.iter().flat_map(|taxon| taxon.members.iter().map(|&id| (id, taxon.colour))).collect(),
            key: living.iter().map(|taxon| (taxon.colour, taxon.name.clone())).collect(),
        }
    }

    pub fn colour_of(&self, critter: u64) -> Option<usize> {
        self.by_critter.get(&critter).copied()
    }
}
