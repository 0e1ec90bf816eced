//! The score of the user's hunt with the Catch tool.

use std::collections::BTreeMap;

use crate::config::{Edit, Entry, Gene};
use crate::sim::{Critter, Run};

/// What kind each caught critter was, by the index of its entry in the journal and its id.
#[derive(Default)]
pub struct Catches(BTreeMap<(usize, u64), String>);

impl Catches {
    pub fn note(&mut self, index: usize, id: u64, kind: String) {
        self.0.insert((index, id), kind);
    }

    /// How many of each kind `journal` has caught, so that the score goes back with Undo and rewinding.
    pub fn by_kind(&self, journal: &[Entry]) -> BTreeMap<String, u32> {
        let mut counts = BTreeMap::new();
        for (&(index, id), kind) in &self.0 {
            if journal.get(index).is_some_and(|entry| matches!(entry.edit, Edit::Catch(caught) if caught == id)) {
                *counts.entry(kind.clone()).or_default() += 1;
            }
        }
        counts
    }
}

/// For each gene, the name of its form or else its genotype. Without genes it is known by its species.
pub fn kind_of(run: &Run, critter: &Critter) -> String {
    let genes = run.heritage_at(critter.at).map(|heritage| heritage.genes).unwrap_or_default();
    let name = |(place, gene): (usize, &Gene)| match gene.form_of(genes.0[place]) {
        Some(form) => gene.forms[form].name.to_string(),
        None => gene.spell(genes.0[place]),
    };
    let names: Vec<String> = run.world().genes_of(critter.species).map(name).collect();
    if names.is_empty() { run.world().species()[critter.species].name.to_string() } else { names.join(" ") }
}
