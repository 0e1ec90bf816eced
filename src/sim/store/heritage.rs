//! All that a critter inherits besides its genome.
//!
//! `rules/heritage.rs` founds it and passes it on, and `record/codec.rs` stores it. A new value that evolves needs no
//! change in any of the three.

use crate::config::{Genotypes, OwnValues, Sex};

/// Only the critters of a species with genes, sexes or values of their own have one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heritage {
    pub values: OwnValues,
    pub sex: Option<Sex>,
    /// The first copy of each is that from the first parent.
    pub genes: Genotypes,
    /// Those of its parents, in the order of their ids in its pedigree. They mean nothing for a founder.
    pub parents_genes: [Genotypes; 2],
}
