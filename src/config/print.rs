//! A world as a world file.

use super::path::as_key;
use super::{Key, Path, Species, Table, Value, World};

impl World {
    /// The world file that gives this world, with every value that bears on it and no `base`.
    pub fn to_toml(&self) -> String {
        let named = !self.stated.species.is_empty();
        self.toml(|path| {
            let (key, value) = (path.key, self.get(path)?);
            // These follow from other keys, so each species has to have its own.
            let derived =
                matches!(key.name, "symbol" | "evolve" | "brain") || key.name == "count" && self.layout.drawn.is_some();
            let shown = match (key.table, &path.species) {
                (Table::Critters, Some(_)) => derived || self.stated.has(path),
                (Table::Critters, None) => {
                    !(named && derived)
                        && (self.stated.has(path) || self.species.iter().any(|species| species.heeds(key.name)))
                }
                (Table::World, _) => key.name != "map" || self.layout.drawn.is_some(),
                _ => true,
            };
            // Stated, the brain would stay a genome when a reader switches `evolve` off.
            let implied = key.name == "brain"
                && value == (key.default)()
                && self.get(&Path::of(Table::Critters, "evolve").for_species(path.species.clone()))
                    == Some(Value::Flag(true));
            (shown && !implied && self.breed.as_ref().is_none_or(|breed| breed.heeds(key))).then_some(value)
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
            std::iter::once(header).chain(keys.iter().filter_map(line)).collect()
        };
        let table = |table: Table| section(format!("\n[{}]\n", table.name()), table.keys(), &None);
        let mut text = section(String::new(), Table::Top.keys(), &None);
        let heeded = |table: &Table| self.breed.as_ref().is_none_or(|breed| breed.heeds(&table.keys()[0]));
        text.extend(
            [Table::World, Table::Plants, Table::Blocks, Table::Critters].into_iter().filter(heeded).map(table),
        );
        let names: Vec<_> = self.stated.species.keys().map(|name| (as_key(name), Some(name.clone()))).collect();
        text.extend(names.iter().map(|(key, name)| section(format!("\n[species.{key}]\n"), Species::KEYS, name)));
        text.extend(self.breed.iter().map(|_| table(Table::Breed)));
        text + &self.places_toml() + &self.schedule_toml()
    }

    pub(super) fn places_toml(&self) -> String {
        let places = self.stated.places.iter().flat_map(|places| places.iter());
        let place = places.map(|place| {
            let extras = [
                place.heading.map(|heading| format!("heading = {}\n", heading.index())),
                place.strength.map(|strength| format!("strength = {strength}\n")),
                place.genome.map(|genome| format!("genome = \"{genome}\"\n")),
                place.colour.map(|colour| format!("colour = {colour}\n")),
            ];
            format!(
                "\n[[place]]\nwhat = {}\nat = {}\n{}",
                Value::Text(place.what.as_str().into()),
                place.at,
                extras.into_iter().flatten().collect::<String>()
            )
        });
        place.collect()
    }

    pub(crate) fn schedule_toml(&self) -> String {
        let change = self.schedule().iter().map(|change| {
            let set: Vec<String> = change.settings().iter().map(ToString::to_string).collect();
            format!("\n[[change]]\nat = {}\nset = {{ {} }}\n", change.at, set.join(", "))
        });
        change.collect()
    }
}
