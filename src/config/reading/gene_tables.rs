//! Reading `[genes.NAME]`, and the genotypes that a place or a family gives its critters.

use std::sync::Arc;

use super::reader::{Reader, TableEntry};
use crate::config::keys::genes::ALLELES;
use crate::config::text::names::checked_word;
use crate::config::world::genes::{MAX_ALLELES, MAX_GENES};
use crate::config::world::stated::Stated;
use crate::config::{KeyTable, NamedGenotypes, Path, ValueKind, excerpt, plain};
use crate::error::Result;

/// Each genotype has one form at most.
const MAX_FORMS: usize = MAX_ALLELES * (MAX_ALLELES + 1) / 2;

impl Reader<'_> {
    pub fn genes(&self, entry: &TableEntry, stated: &mut Stated) -> Result<()> {
        for gene in self.table(entry, "[genes.NAME]")? {
            let name =
                checked_word(gene.name, "gene", stated.genes.len(), MAX_GENES).map_err(|why| gene.origin.error(why))?;
            stated.genes.insert(name.clone(), gene.origin.clone());
            for entry in self.table(&gene, "[genes.NAME]")? {
                match plain(entry.name).as_str() {
                    "alleles" => self.alleles(&entry, &name, stated)?,
                    "forms" => self.forms(&entry, &name, stated)?,
                    _ => {
                        self.state(&entry, KeyTable::Genes, |path| Path { gene: Some(name.clone()), ..path }, stated)?
                    }
                }
            }
        }
        Ok(())
    }

    fn alleles(&self, entry: &TableEntry, gene: &str, stated: &mut Stated) -> Result<()> {
        for allele in self.table_by_exact_names(entry, "alleles = { A = 0.5, a = 0.5 }")? {
            let is_allowed = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '+');
            if !(1..=32).contains(&allele.name.chars().count()) || !allele.name.chars().all(is_allowed) {
                let name = excerpt(allele.name);
                return Err(allele
                    .origin
                    .error(format!("an allele's name is up to 32 letters, digits, _, - and +, but this is {name:?}")));
            } else if allele.name == "inbreeding" {
                return Err(allele.origin.error("an allele cannot be named inbreeding, which is a figure of its gene"));
            }
            let path = Path::of_allele(gene, allele.name);
            let share = self.value(&allele, &path, ALLELES.kind)?;
            stated.values.insert(path, (share, allele.origin));
        }
        Ok(())
    }

    fn forms(&self, entry: &TableEntry, gene: &Arc<str>, stated: &mut Stated) -> Result<()> {
        for (others, form) in self.table(entry, "[genes.NAME.forms.NAME]")?.iter().enumerate() {
            let name = checked_word(form.name, "form", others, MAX_FORMS).map_err(|why| form.origin.error(why))?;
            stated.forms.insert(format!("{gene}.{name}").into(), form.origin.clone());
            let mut state = |entry: &TableEntry, region: Option<&str>| {
                let (gene, form, region) = (Some(gene), Some(&name), region.map(Arc::from));
                let owned = |path| Path { gene: gene.cloned(), form: form.cloned(), region: region.clone(), ..path };
                self.state(entry, KeyTable::Forms, owned, stated)
            };
            for entry in self.table(form, "[genes.NAME.forms.NAME]")? {
                if plain(entry.name) != "regions" {
                    state(&entry, None)?;
                    continue;
                }
                let example = "regions.NAME = { viability = 0.8 }";
                for region in self.table(&entry, example)? {
                    self.table(&region, example)?.iter().try_for_each(|entry| state(entry, Some(region.name)))?;
                }
            }
        }
        Ok(())
    }

    /// Reads `genes.coat = "D/d"`.
    pub fn genotypes(&self, entry: &TableEntry) -> Result<NamedGenotypes> {
        let genotype = |gene: &TableEntry| Ok((gene.name.into(), self.value(gene, gene.name, ValueKind::Text)?.bare()));
        self.table(entry, "genes.NAME = \"A/a\"")?.iter().map(genotype).collect()
    }
}
