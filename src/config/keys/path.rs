//! Naming one value of a world: `plants.count`, `species.fish.eat_reward`, or just `mateCost`.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::genes::ALLELES;
use super::index::STEP_SIZES;
use crate::config::{EVOLVABLE, Key, KeyTable, StepKind, Value, advice, excerpt, keys, nearest, plain};
use crate::error::{Error, Result};

/// A key of a table, or of one species, food, region, family, gene or form. A food's or a form's can be in a region.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub key: &'static Key,
    pub species: Option<Arc<str>>,
    pub food: Option<Arc<str>>,
    pub region: Option<Arc<str>>,
    pub family: Option<Arc<str>>,
    pub gene: Option<Arc<str>>,
    pub form: Option<Arc<str>>,
    /// For a key that has a value for each of some names, that name: an allele, or a key of `step_sizes`.
    pub item: Option<Arc<str>>,
}

impl Path {
    pub fn new(key: &'static Key) -> Self {
        Self { key, species: None, food: None, region: None, family: None, gene: None, form: None, item: None }
    }

    /// # Panics
    /// If the table has no such key: `name` is for literals.
    pub fn of(table: KeyTable, name: &str) -> Self {
        Self::new(table.keys().iter().find(|key| key.name == name).expect("a declared key"))
    }

    pub fn for_species(self, species: Option<Arc<str>>) -> Self {
        Self { species, ..self }
    }

    /// Reads a dotted path. A bare key that `[breed]` shares with another table is that of
    /// `[breed]` only when `breeding`.
    pub fn parse(text: &str, breeding: bool) -> Result<Self> {
        let text = text.trim();
        let Some((table, name)) = text.rsplit_once('.') else { return Self::bare(text, breeding) };
        let (owner, last) = table.rsplit_once('.').unwrap_or(("critters", table));
        match table.split_once('.') {
            Some((first, rest)) if plain(first) == "genes" => Self::of_gene(rest, name),
            _ if plain(last) == plain(STEP_SIZES.name) => {
                Ok(Self::of_step_size(name)?.for_species(Self::parse(&format!("{owner}.step_size"), false)?.species))
            }
            Some((first, _)) if matches!(plain(first).as_str(), "foods" | "regions") => {
                Self::of_food_or_region(table, name)
            }
            Some((first, species)) if plain(first) == "species" => {
                Ok(Self::in_table(KeyTable::Critters, name)?.for_species(Some(unquoted(species))))
            }
            Some((first, family)) if plain(first) == "family" => {
                let key = KeyTable::Family.key(name).ok_or_else(|| unknown_table("family"))?;
                Ok(Self { family: Some(unquoted(family)), ..Self::new(key) })
            }
            _ => Self::in_table(
                KeyTable::named(table)
                    .filter(|&table| table != KeyTable::Regions)
                    .ok_or_else(|| unknown_table(table))?,
                name,
            ),
        }
    }

    pub fn of_step_size(key: &str) -> Result<Self> {
        let known: Vec<&str> =
            EVOLVABLE.iter().filter(|value| value.step != StepKind::One).map(|value| value.key).collect();
        let item = known.iter().find(|known| plain(known) == plain(key)).ok_or_else(|| {
            Error::input(format!(
                "step_sizes names {:?}, which has no size of step; {}",
                excerpt(key),
                advice(key, &known)
            ))
        })?;
        Ok(Self { item: Some((*item).into()), ..Self::new(&STEP_SIZES) })
    }

    pub fn of_allele(gene: &str, allele: &str) -> Self {
        Self { gene: Some(gene.into()), item: Some(allele.into()), ..Self::new(&ALLELES) }
    }

    /// `tables` is what lies between `genes.` and the key.
    fn of_gene(tables: &str, name: &str) -> Result<Self> {
        let parts: Vec<Arc<str>> = tables.split('.').map(|part| unquoted(part.trim())).collect();
        let (table, form, region) = match &parts[1..] {
            [] => (KeyTable::Genes, None, None),
            [alleles] if plain(alleles) == "alleles" => return Ok(Self::of_allele(&parts[0], &unquoted(name.trim()))),
            [forms, form] if plain(forms) == "forms" => (KeyTable::Forms, Some(form), None),
            [forms, form, regions, region] if plain(forms) == "forms" && plain(regions) == "regions" => {
                (KeyTable::Forms, Some(form), Some(region))
            }
            _ => {
                let allowed =
                    "genes.NAME, genes.NAME.alleles, genes.NAME.forms.NAME, genes.NAME.forms.NAME.regions.NAME";
                return Err(Error::input(format!("unknown table [genes.{}]; allowed: {allowed}", excerpt(tables))));
            }
        };
        let gene = Some(parts[0].clone());
        Ok(Self { gene, form: form.cloned(), region: region.cloned(), ..Self::in_table(table, name)? })
    }

    fn of_food_or_region(tables: &str, name: &str) -> Result<Self> {
        let parts: Vec<&str> = tables.split('.').map(|part| part.trim().trim_matches('"')).collect();
        let is = |part: &str, word: &str| plain(part) == word;
        let (region, rest) = match parts[..] {
            [first, region, ref rest @ ..] if is(first, "regions") => (Some(region.into()), rest),
            _ => (None, &parts[..]),
        };
        let (table, food) = match *rest {
            [] => (KeyTable::Regions, None),
            [plants] if is(plants, "plants") => (KeyTable::Plants, None),
            [foods, food] if is(foods, "foods") => (KeyTable::Plants, Some(food.into())),
            _ => {
                let allowed = "foods.NAME, regions.NAME, regions.NAME.plants, regions.NAME.foods.NAME";
                return Err(Error::input(format!("unknown table [{}]; allowed: {allowed}", excerpt(tables))));
            }
        };
        Ok(Self { food, region, ..Self::in_table(table, name)? })
    }

    /// The names of the tables that lead to it, outermost first.
    pub fn tables(&self) -> Vec<&str> {
        fn named<'a>(table: &'a str, name: &'a Option<Arc<str>>) -> impl Iterator<Item = &'a str> {
            name.iter().flat_map(move |name| [table, &**name])
        }
        let own = match (&self.species, &self.food, self.key.table) {
            (Some(species), ..) => vec!["species", species],
            (_, Some(food), _) => vec!["foods", food],
            (_, _, KeyTable::Top | KeyTable::Regions | KeyTable::Genes | KeyTable::Forms) => vec![],
            (_, _, table) => [table.name()].into_iter().chain(self.family.as_deref()).collect(),
        };
        let outer = named("genes", &self.gene).chain(named("forms", &self.form)).chain(named("regions", &self.region));
        outer.chain(own).chain(self.item.as_ref().map(|_| self.key.name)).collect()
    }

    /// Its name within the last of [`Self::tables`].
    pub fn name(&self) -> &str {
        self.item.as_deref().unwrap_or(self.key.name)
    }

    pub(in crate::config) fn in_table(table: KeyTable, name: &str) -> Result<Self> {
        table.key(name).map(Self::new).ok_or_else(|| unknown_key(table, name))
    }

    fn bare(name: &str, breeding: bool) -> Result<Self> {
        let general = KeyTable::ALL.into_iter().filter(|table| !matches!(table, KeyTable::Regions | KeyTable::Opening));
        let mut found: Vec<Self> = general.filter_map(|table| table.key(name)).map(Self::new).collect();
        let at_home = |path: &Self| (path.key.table == KeyTable::Breed) == breeding;
        if found.iter().any(at_home) {
            found.retain(at_home);
        }
        match &found[..] {
            [path] => Ok(path.clone()),
            [] if KeyTable::Regions.key(name).is_some() => Err(Error::input(format!("write regions.NAME.{name}"))),
            [] if plain(name) == plain(STEP_SIZES.name) => Err(unknown_key(KeyTable::Critters, name)),
            [] if KeyTable::Opening.key(name).is_some() => Err(Error::input(format!("write opening.{name}"))),
            [] => {
                let advice = match nearest(name, keys().map(|key| key.name)) {
                    Some(known) => format!("did you mean {known}?"),
                    None => "`hexarium check WORLD` prints them all".into(),
                };
                Err(Error::input(format!("unknown key {}; {advice}", excerpt(name))))
            }
            _ => {
                let paths: Vec<String> = found.iter().map(Self::to_string).collect();
                Err(Error::input(format!("{} is in several tables; say which: {}", excerpt(name), paths.join(", "))))
            }
        }
    }

    /// As short as stays clear, for labels.
    pub fn label(&self) -> String {
        let text = self.to_string();
        match (&self.species, self.key.table) {
            (Some(species), _) if self.item.is_none() => format!("{species}.{}", self.key.name),
            (_, KeyTable::Critters) if self.key.name != "count" => text.split_once('.').unwrap_or_default().1.into(),
            (_, KeyTable::Genes | KeyTable::Forms) => {
                text["genes.".len()..].replace("forms.", "").replace("regions.", "")
            }
            _ => text.trim_start_matches("regions.").replace("foods.", ""),
        }
    }

    fn order(&self) -> impl Ord {
        let names = [&self.species, &self.gene, &self.form, &self.region, &self.food, &self.family];
        (self.key.table, names, self.key.name, &self.item)
    }
}

fn unquoted(name: &str) -> Arc<str> {
    toml::de::DeValue::parse(name)
        .ok()
        .and_then(|name| name.get_ref().as_str().map(Arc::from))
        .unwrap_or_else(|| name.into())
}

pub(in crate::config) fn unknown_table(name: &str) -> Error {
    if plain(name) == "family" {
        return Error::input(
            "a family is written in a world file, as [[family]]; only family.NAME.count can be set apart from it",
        );
    }
    let known = [
        "world", "plants", "blocks", "critters", "species", "foods", "regions", "breed", "opening", "place", "change",
        "family", "genes",
    ];
    let advice = match plain(name).as_str() {
        named @ ("species" | "foods" | "regions" | "genes") => format!("write {named}.NAME.KEY"),
        _ => advice(name, &known),
    };
    Error::input(format!("unknown table [{}]; {advice}", excerpt(name)))
}

fn unknown_key(table: KeyTable, name: &str) -> Error {
    let siblings = || table.keys().iter().map(|key| key.name).collect::<Vec<_>>();
    let why = match (table, plain(name).as_str()) {
        (KeyTable::Critters, "stepsizes") => Some("is set a value at a time, as in step_sizes.size=0.3".into()),
        (KeyTable::Genes, "alleles") => Some("is set a share at a time, as in genes.NAME.alleles.D=0.2".into()),
        (KeyTable::Genes, _) => {
            Some(format!("is no key of a gene; {}", advice(name, &[siblings(), vec!["alleles", "forms"]].concat())))
        }
        (KeyTable::Forms, _) if KeyTable::Critters.key(name).is_some() => {
            Some("cannot differ between forms, since it holds for a whole species from its start".into())
        }
        (KeyTable::Forms, _) => Some(format!("is no key of a form; {}", advice(name, &siblings()))),
        _ => None,
    };
    if let Some(why) = why {
        return Error::input(format!("{} {why}", excerpt(name)));
    }
    let place = |table: KeyTable| {
        if table == KeyTable::Top { "at the top, before any table".into() } else { format!("in [{}]", table.name()) }
    };
    let mut homes: Vec<String> = KeyTable::ALL.into_iter().filter(|home| home.key(name).is_some()).map(place).collect();
    if plain(name) == "base" {
        homes.push(place(KeyTable::Top));
    }
    let mut siblings = siblings();
    siblings.extend((table == KeyTable::Top).then_some("base"));
    let cousin = nearest(name, keys().map(|key| key.name)).and_then(|near| keys().find(|key| key.name == near));
    let advice = match cousin {
        _ if !homes.is_empty() => format!("it belongs {}", homes.join(" or ")),
        Some(key) if nearest(name, siblings.iter().copied()).is_none() => {
            format!("did you mean {}, {}?", key.name, place(key.table))
        }
        _ => advice(name, &siblings),
    };
    Error::input(format!("unknown key {} {}; {advice}", excerpt(name), place(table)))
}

/// A species' name as a TOML key.
pub(in crate::config) fn as_key(name: &str) -> String {
    let bare = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-'));
    // Names hold no control characters, so JSON's quoting is TOML's.
    if bare { name.into() } else { serde_json::Value::from(name).to_string() }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tables().into_iter().try_for_each(|table| write!(f, "{}.", as_key(table)))?;
        f.write_str(&as_key(self.name()))
    }
}

impl Ord for Path {
    fn cmp(&self, other: &Self) -> Ordering {
        self.order().cmp(&other.order())
    }
}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Path {}

/// A value for a key. It is stored as its two texts, and checked again when it is read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub path: Path,
    pub value: Value,
}

impl Setting {
    /// Reads `KEY=VALUE` for a critter world. [`crate::config::World::setting`] suits any world.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_in(text, false)
    }

    pub(in crate::config) fn parse_in(text: &str, breeding: bool) -> Result<Self> {
        let (path, value) = Self::split(text)
            .ok_or_else(|| Error::input(format!("{} should be KEY=VALUE, as in mate_cost=-5", excerpt(text))))?;
        Self::typed(Path::parse(path, breeding)?, value)
    }

    /// Cuts `KEY=VALUE` at the first `=` that is not within a quoted name.
    pub fn split(text: &str) -> Option<(&str, &str)> {
        let (mut quoted, mut escaped) = (false, false);
        text.split_once(|letter| {
            quoted ^= letter == '"' && !escaped;
            escaped = letter == '\\' && !escaped;
            letter == '=' && !quoted
        })
    }

    /// Checks a value as typed against its key.
    pub fn typed(path: Path, value: &str) -> Result<Self> {
        let value = path.key.kind.parse(value).map_err(|why| Error::input(format!("{path} {why}")))?;
        Ok(Self { path, value })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.path, self.value)
    }
}

impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.path.to_string(), self.value.to_string()].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [path, value] = <[String; 2]>::deserialize(deserializer)?;
        Path::parse(&path, false).and_then(|path| Self::typed(path, &value)).map_err(serde::de::Error::custom)
    }
}
