//! Reading `[[family]]`.

use std::sync::Arc;

use toml::de::DeValue;

use super::lists::unknown;
use super::reader::{Reader, TableEntry, read_genomes};
use crate::config::keys::evolvable::EVOLVABLE;
use crate::config::keys::index::FAMILY_COUNT;
use crate::config::keys::value::is_bits;
use crate::config::text::source::Origin;
use crate::config::world::families::{MAX_FAMILIES, StatedFamily, Stock};
use crate::config::{Specimen, Value, ValueKind, excerpt, plain};
use crate::error::Result;

const KEYS: [&str; 8] = ["name", "genomes", "count", "species", "region", "starts_in", "values", "genes"];

impl Reader<'_> {
    pub fn families(&self, entry: &TableEntry) -> Result<Arc<[StatedFamily]>> {
        // One more than the limit is enough to tell that it is passed.
        let items = self.list(entry, "[[family]]")?.take(MAX_FAMILIES + 1);
        items.map(|item| item.and_then(|(origin, entries)| self.family(origin, &entries))).collect()
    }

    fn family(&self, origin: Origin, entries: &[TableEntry]) -> Result<StatedFamily> {
        if let Some(entry) = entries.iter().find(|entry| KEYS.iter().all(|key| plain(key) != plain(entry.name))) {
            return Err(unknown(entry, "[[family]]", &KEYS));
        }
        let entry = |key: &str| entries.iter().find(|entry| plain(entry.name) == plain(key));
        let text = |key: &str| entry(key).map(|entry| Ok(self.value(entry, key, ValueKind::Text)?.bare())).transpose();
        let name = text("name")?.ok_or_else(|| origin.error("[[family]] needs a name, as in name = \"red\""))?;
        if plain(&name).is_empty() || name.chars().count() > 64 || name.contains(char::is_control) {
            let name = excerpt(&name);
            return Err(
                origin.error(format!("a family's name is one line of 1 to 64 characters, but this is {name:?}"))
            );
        }
        let (species, region) = (text("species")?, text("region")?);
        let (mut stock, any_save) = match entry("genomes") {
            Some(entry) => self.stock(entry, species.as_deref(), region.as_deref())?,
            None => (Stock::OfSpecies, false),
        };
        if let Some(entry) = entry("region").filter(|_| !any_save) {
            return Err(entry.origin.error(
                "region chooses among the critters of a save, but genomes names none; \
                 to put the founders in a region of this world, write starts_in",
            ));
        }
        if let Some(entry) = entry("values") {
            self.add_values(entry, &mut stock)?;
        }
        let count = entry("count").map(|entry| self.whole(entry, FAMILY_COUNT.kind)).transpose()?;
        let (count, starts_in) = (count.map(|count| count as u32), text("starts_in")?);
        let genes = entry("genes").map(|entry| self.genotypes(entry)).transpose()?.unwrap_or_default();
        Ok(StatedFamily { name: name.into(), stock, count, species, starts_in, genes, origin })
    }

    /// What `genomes` names, and whether any of it is a save.
    fn stock(&self, entry: &TableEntry, species: Option<&str>, region: Option<&str>) -> Result<(Stock, bool)> {
        let items: Option<Vec<&str>> = match entry.found.get_ref() {
            DeValue::String(word) if plain(word) == "random" => return Ok((Stock::Random, false)),
            DeValue::String(word) if plain(word) == "perfect" => return Ok((Stock::Perfect, false)),
            DeValue::Array(items) => items.iter().map(|item| item.get_ref().as_str()).collect(),
            one => one.as_str().map(|one| vec![one]),
        };
        let items = items.ok_or_else(|| {
            entry.origin.error(format!(
                "genomes is {}, but must be \"random\", \"perfect\", or in quotes a save, a file of genomes or a genome, \
                 or a list of those",
                excerpt(self.typed(entry))
            ))
        })?;
        let (mut specimens, mut any_save) = (Vec::new(), false);
        let fault = |error| entry.origin.error(error);
        for item in items {
            if is_bits(item) {
                specimens.push(item.parse::<Specimen>().map_err(fault)?);
            } else if let Some(saved) =
                self.loader.load_critters(item, &self.source.name, species, region).map_err(fault)?
            {
                specimens.extend(saved);
                any_save = true;
            } else if let Value::Genomes(genomes) = read_genomes(item, &self.source.name, self.loader, &entry.origin)? {
                specimens.extend(genomes.iter().cloned());
            }
        }
        Ok((Stock::Listed(specimens.into()), any_save))
    }

    /// Reads `values.sight = [3, 2]`: what the founders have for a key that evolves, in the order of their genomes.
    fn add_values(&self, entry: &TableEntry, stock: &mut Stock) -> Result<()> {
        let Stock::Listed(specimens) = stock else {
            return Err(entry.origin.error("values go with listed genomes, but this family has none"));
        };
        let known: Vec<&str> = EVOLVABLE.iter().map(|value| value.key).collect();
        for entry in self.table(entry, "values.sight = [3, 2]")? {
            let key = known.iter().find(|key| plain(key) == plain(entry.name));
            let key = key.ok_or_else(|| unknown(&entry, "values", &known))?;
            let Some(items) = entry.found.get_ref().as_array().filter(|items| items.len() == specimens.len()) else {
                let count = specimens.len();
                return Err(entry
                    .origin
                    .error(format!("values.{key} must be a list of {count}: a number for each genome")));
            };
            for (specimen, found) in Arc::make_mut(specimens).iter_mut().zip(items.iter()) {
                let item = TableEntry { name: entry.name, origin: entry.origin.clone(), found };
                if let Value::Real(value) = self.value(&item, key, ValueKind::Real { min: 0.0, max: 1e6 })? {
                    specimen.values.insert((*key).into(), value);
                }
            }
        }
        Ok(())
    }
}
