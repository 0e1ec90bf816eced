//! The keys of a gene and of its forms.

use std::sync::{Arc, LazyLock};

use super::critters::{RATE, Species};
use crate::config::{Key, KeyTable, Value, ValueKind};

table! {
    GeneKeys in Genes {
        /// How many copies of the gene each critter has.
        fixed copies: u8 = 2, ValueKind::whole(1, 2);
        /// The chance that a copy becomes another allele, at a birth.
        live mutation_rate: f64 = 0.0, RATE;
        /// Whether an offspring takes all copies from the parent whose genome it starts with, as in a contest.
        fixed linked: bool = false, ValueKind::Flag, extra;
        /// The species that has the gene. It is needed if several can breed.
        fixed species: Arc<str> = "".into(), ValueKind::Text, extra;
    }
}

/// It has a value for each allele, as `genes.NAME.alleles.ALLELE`.
pub(in crate::config) const ALLELES: Key = Key {
    table: KeyTable::Genes,
    name: "alleles",
    kind: RATE,
    default: || Value::Real(0.0),
    help: "An allele's share of the founders' copies. The shares add up to 1.",
    live: false,
    is_extra: false,
};

const GENOTYPES: Key = Key {
    table: KeyTable::Forms,
    name: "genotypes",
    kind: ValueKind::Names,
    default: || Value::Names([].into()),
    help: "The genotypes that have this form, such as \"D/d\".",
    live: false,
    is_extra: false,
};

/// A form can differ in any live value of its species that bears on the living.
pub(super) static FORM_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let live = Species::KEYS.iter().filter(|key| key.live && key.name != "perfect_genomes");
    [GENOTYPES].into_iter().chain(live.map(|&key| Key { table: KeyTable::Forms, is_extra: true, ..key })).collect()
});
