//! A world as a world file.

use crate::config::keys::path::as_key;
use crate::config::world::edit::{Edit, Fill, ScheduledChange};
use crate::config::{Key, KeyTable, NamedGenotypes, Path, Species, StatedFamily, Stock, Value, World};
use crate::hex::Area;

impl World {
    /// The world file that gives this world, with every value that bears on it and no `base`.
    pub fn to_toml(&self) -> String {
        let named = !self.stated.species.is_empty();
        self.toml(|path| {
            let (key, value) = (path.key, self.get(path)?);
            // These follow from other keys, so each species has to have its own.
            let derived = matches!(key.name, "symbol" | "evolve" | "brain" | "eyes" | "feels_prey")
                || key.name == "count" && self.layout.drawn.is_some();
            let shown = match (key.table, &path.species) {
                (KeyTable::Critters, Some(_)) => derived || self.stated.has(path),
                (KeyTable::Critters, None) => {
                    !(named && derived)
                        && (self.stated.has(path) || self.species.iter().any(|species| species.heeds(key.name)))
                }
                (KeyTable::World, _) => key.name != "map" || self.layout.drawn.is_some(),
                _ => true,
            };
            // Stated, the brain would stay a genome when a reader switches `evolve` off.
            let implied = key.name == "brain"
                && value == (key.default)()
                && self.get(&Path::of(KeyTable::Critters, "evolve").for_species(path.species.clone()))
                    == Some(Value::Flag(true));
            (shown
                && !implied
                && self.is_worth_stating(path)
                && self.breed.as_ref().is_none_or(|breed| breed.heeds(key)))
            .then_some(value)
        })
    }

    /// Only what is stated, so that a later `--set` reaches the same species as on the file.
    pub(crate) fn to_stored(&self) -> String {
        self.toml(|path| self.stated.values.get(path).map(|(value, _)| value.clone()))
    }

    fn toml(&self, value: impl Fn(&Path) -> Option<Value>) -> String {
        let section = |header: String, keys: &'static [Key], species| -> String {
            let line = |key| {
                Some(format!(
                    "{} = {}\n",
                    Path::new(key).key.name,
                    value(&Path::new(key).for_species(Option::clone(species)))?
                ))
            };
            let is_step =
                |path: &&Path| path.item.is_some() && path.key.table == keys[0].table && path.species == *species;
            let step = |path: &Path| Some(format!("{}.{} = {}\n", path.key.name, path.name(), value(path)?));
            let steps = self.stated.values.keys().filter(is_step).filter_map(step);
            std::iter::once(header).chain(keys.iter().filter_map(line)).chain(steps).collect()
        };
        let table = |table: KeyTable| section(format!("\n[{}]\n", table.name()), table.keys(), &None);
        let mut text = section(String::new(), KeyTable::Top.keys(), &None);
        text.extend(
            self.stated.values.keys().any(|path| path.key.table == KeyTable::Opening).then(|| table(KeyTable::Opening)),
        );
        let heeded = |table: &KeyTable| self.breed.as_ref().is_none_or(|breed| breed.heeds(&table.keys()[0]));
        text.extend(
            [KeyTable::World, KeyTable::Plants, KeyTable::Blocks, KeyTable::Critters]
                .into_iter()
                .filter(heeded)
                .map(table),
        );
        let names: Vec<_> = self.stated.species.keys().map(|name| (as_key(name), Some(name.clone()))).collect();
        text.extend(names.iter().map(|(key, name)| section(format!("\n[species.{key}]\n"), Species::KEYS, name)));
        // A food, region or gene exists by its header, so those are written even with nothing under them.
        let named = self
            .general_paths()
            .into_iter()
            .filter(|path| path.food.is_some() || path.region.is_some() || path.gene.is_some());
        for paths in named.collect::<Vec<_>>().chunk_by(|a, b| a.tables() == b.tables()) {
            text += &format!("\n[{}]\n", paths[0].tables().into_iter().map(as_key).collect::<Vec<_>>().join("."));
            text.extend(paths.iter().filter_map(|path| Some(format!("{} = {}\n", as_key(path.name()), value(path)?))));
        }
        text.extend(self.breed.iter().map(|_| table(KeyTable::Breed)));
        text + &self.families_toml() + &self.places_toml() + &self.schedule_toml()
    }

    pub(in crate::config) fn places_toml(&self) -> String {
        let places = self.stated.places.iter().flat_map(|places| places.iter());
        let place = places.map(|place| {
            let extras = [
                place.heading.map(|heading| format!("heading = {}\n", heading.index())),
                place.strength.map(|strength| format!("strength = {strength}\n")),
                place.genome.as_ref().map(|genome| format!("genome = \"{genome}\"\n")),
                Some(genotypes_toml(&place.genes)),
                place.sex.map(|sex| format!("sex = \"{}\"\n", sex.name())),
                place.colour.map(|colour| format!("colour = {colour}\n")),
            ];
            format!(
                "\n[[place]]\nwhat = {}\n{}\n{}",
                Value::Text(place.what.as_str().into()),
                cells(place.area),
                extras.into_iter().flatten().collect::<String>()
            )
        });
        place.collect()
    }

    fn is_own_value_set_by(&self, change: &ScheduledChange) -> bool {
        let mut own = self.species.iter().flat_map(Species::evolving);
        own.any(|(_, value)| change.settings().iter().any(|setting| setting.path.key.name == value.key))
    }

    pub(crate) fn schedule_toml(&self) -> String {
        let change = self.schedule().iter().map(|change| {
            let every = change.every.map(|every| format!("every = {every}\n")).unwrap_or_default();
            let edit = match &change.edit {
                Edit::Fill(Fill { what, is_region, colour, area }) => {
                    let (key, name) = (if *is_region { "region" } else { "what" }, Value::Text(what.as_str().into()));
                    let colour = colour.map(|colour| format!(", colour = {colour}")).unwrap_or_default();
                    format!("paint = [{{ {key} = {name}, {}{colour} }}]", cells(*area))
                }
                _ => format!(
                    "set = {{ {} }}",
                    change.settings().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
                ),
            };
            let living =
                if self.is_own_value_set_by(change) { format!("living = {}\n", change.living) } else { String::new() };
            format!("\n[[change]]\nat = {}\n{every}{living}{edit}\n", change.at)
        });
        change.collect()
    }
}

fn cells(area: Area) -> String {
    if area.first == area.last { format!("at = {}", area.first) } else { format!("area = {area}") }
}

impl World {
    /// With every genome written out, so that no other file is needed.
    pub(in crate::config) fn families_toml(&self) -> String {
        let text = |key: &str, text: &str| format!("{key} = {}\n", Value::Text(text.into()));
        let family = |family: &StatedFamily| {
            let lines = [
                Some(text("name", &family.name)),
                family.count.map(|count| format!("count = {count}\n")),
                family.species.as_ref().map(|species| text("species", species)),
                family.starts_in.as_ref().map(|region| text("starts_in", region)),
                Some(genotypes_toml(&family.genes)),
                match &family.stock {
                    Stock::OfSpecies => None,
                    Stock::Random => Some(text("genomes", "random")),
                    Stock::Perfect => Some(text("genomes", "perfect")),
                    Stock::Listed(listed) => Some(format!("genomes = {}\n", Value::Genomes(listed.clone()))),
                },
            ];
            format!("\n[[family]]\n{}", lines.into_iter().flatten().collect::<String>())
        };
        self.stated.families.iter().flat_map(|families| families.iter()).map(family).collect()
    }
}

fn genotypes_toml(genes: &NamedGenotypes) -> String {
    genes
        .iter()
        .map(|(gene, genotype)| format!("genes.{} = {}\n", as_key(gene), Value::Text(genotype.as_str().into())))
        .collect()
}
