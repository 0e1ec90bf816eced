//! `[[family]]`: founders that are followed under one name.

use std::sync::Arc;

use super::keys::MAX_CRITTERS;
use super::source::Origin;
use super::stated::Stated;
use super::{Key, Specimen, Table, Thing, Value, ValueKind, World, advice, excerpt, plain};
use crate::error::{Error, Result};

pub(crate) const MAX_FAMILIES: usize = 256;

/// The keys that `--set` and sweeps reach, as `family.NAME.KEY`.
pub(super) const SETTABLE: &[Key] = &[COUNT];
pub(super) const COUNT: Key = Key {
    table: Table::Family,
    name: "count",
    kind: ValueKind::whole(0, MAX_CRITTERS),
    default: || Value::Whole(0),
    help: "Its founders, who count towards their species' count.",
    live: false,
    is_extra: true,
};

/// Where a family's founders get their genomes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Stock {
    /// As any founder of the species does.
    #[default]
    OfSpecies,
    Random,
    Perfect,
    /// There is at least one.
    Listed(Arc<[Specimen]>),
}

/// One `[[family]]`, as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatedFamily {
    pub name: Arc<str>,
    pub stock: Stock,
    /// `None` for an equal part of what the other families leave of its species' count.
    pub count: Option<u32>,
    /// `None` for the one species that has genomes.
    pub species: Option<String>,
    /// The region of this world in which its founders start.
    pub starts_in: Option<String>,
    pub(super) origin: Origin,
}

impl StatedFamily {
    pub fn new(name: &str, stock: Stock) -> Self {
        Self { name: name.into(), stock, ..Self::default() }
    }
}

/// A family of a checked world. Its listed genomes have the shape of its species'.
#[derive(Clone, Debug)]
pub(crate) struct FoundingFamily {
    pub name: Arc<str>,
    pub stock: Stock,
    pub count: u32,
    pub species: usize,
    pub starts_in: Option<usize>,
}

impl Stated {
    /// With its place in the list.
    pub fn family_named(&self, name: &str) -> Result<(usize, &StatedFamily)> {
        let families = self.families.as_deref().unwrap_or_default();
        families.iter().enumerate().find(|(_, family)| plain(&family.name) == plain(name)).ok_or_else(|| {
            let known: Vec<&str> = families.iter().map(|family| &*family.name).collect();
            let advice = if known.is_empty() { "add a [[family]]".into() } else { advice(name, &known) };
            Error::input(format!("no family is named {}; {advice}", excerpt(name)))
        })
    }

    pub fn set_family_count(&mut self, name: &str, count: u32) -> Result<()> {
        let (place, _) = self.family_named(name)?;
        self.families.iter_mut().for_each(|families| Arc::make_mut(families)[place].count = Some(count));
        Ok(())
    }
}

impl World {
    /// In the order of the file.
    pub(crate) fn families(&self) -> &[FoundingFamily] {
        &self.families
    }

    /// The names of its `[[family]]` entries, in the order of the file.
    pub fn family_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.families.iter().map(|family| &*family.name)
    }

    /// This world with these families first, and none of its own for `species`, which keeps its number of founders.
    pub(crate) fn with_families_of(&self, species: usize, mut families: Vec<StatedFamily>) -> Result<Self> {
        if self.families.is_empty() && families.is_empty() {
            return Ok(self.clone());
        }
        let mut stated = self.stated.clone();
        let own = self.stated.families.iter().flat_map(|own| own.iter()).zip(self.families());
        families.extend(own.filter(|(_, resolved)| resolved.species != species).map(|(family, _)| family.clone()));
        stated.families = Some(families.into());
        let count = (Value::Whole(self.founders(species).into()), Origin::default());
        stated.values.insert(self.path_of(&self.species[species], "count"), count);
        Self::resolve(stated)
    }

    /// Checks the stated families against the species and regions, and gives each its count.
    pub(super) fn resolve_families(&self) -> Result<Arc<[FoundingFamily]>> {
        let stated = self.stated.families.as_deref().unwrap_or_default();
        let resolve = |(place, family): (usize, &StatedFamily)| {
            let resolved = match stated[..place].iter().any(|other| plain(&other.name) == plain(&family.name)) {
                true => Err("has the name of an earlier one; rename it".into()),
                false if place == MAX_FAMILIES => Err(format!("is over the limit of {MAX_FAMILIES} families")),
                false => self.resolve_family(family),
            };
            resolved.map_err(|why| family.origin.error(format!("the family {} {why}", family.name)))
        };
        let mut families = stated.iter().enumerate().map(resolve).collect::<Result<Vec<_>>>()?;
        for species in 0..self.species.len() {
            let taken = self.founders_spoken_for(&families, species);
            let left = self.species[species].count.max(self.layout.by_hand.critters[species]).saturating_sub(taken);
            let uncounted = families.iter_mut().zip(stated).filter(|(_, stated)| stated.count.is_none());
            let mut uncounted: Vec<_> = uncounted.filter(|(family, _)| family.species == species).collect();
            let parts = uncounted.len() as u32;
            (0..).zip(&mut uncounted).for_each(|(nth, (family, _))| family.count = (left + parts - 1 - nth) / parts);
        }
        Ok(families.into())
    }

    /// The founders of a species that belong to one of `families`, or are placed with a genome and so can join none.
    pub(super) fn founders_spoken_for(&self, families: &[FoundingFamily], species: usize) -> u32 {
        if families.is_empty() {
            return 0;
        }
        let placed =
            self.by_hand().filter(|place| place.thing == Thing::Critter(species as u8) && place.genome.is_some());
        let members = families.iter().filter(|family| family.species == species);
        members.fold(placed.count() as u32, |sum, family| sum.saturating_add(family.count))
    }

    /// An error continues the sentence "the family NAME".
    fn resolve_family(&self, family: &StatedFamily) -> Result<FoundingFamily, String> {
        let find = |key: &str, name: &str, known: Vec<&str>| {
            known.iter().position(|known| plain(known) == plain(name)).ok_or_else(|| {
                let advice = if known.is_empty() { "add a table [regions.NAME]".into() } else { advice(name, &known) };
                format!("has {key} = {:?}, which is not in this world; {advice}", excerpt(name))
            })
        };
        let with_genomes: Vec<usize> = (0..self.species.len()).filter(|&one| self.species[one].has_genome()).collect();
        let number = match (&family.species, &with_genomes[..]) {
            (Some(name), _) => find("species", name, self.species_names().collect())?,
            (None, []) => 0,
            (None, &[only]) => only,
            (None, several) => {
                let names: Vec<&str> = several.iter().map(|&one| &*self.species[one].name).collect();
                return Err(format!("needs a species, since several have genomes: {}", names.join(", ")));
            }
        };
        let species = &self.species[number];
        let fit = |specimen: &Specimen| {
            let genome = species.fit(&specimen.genome).map_err(|why| format!("holds a genome that {why}"))?;
            Ok(Specimen { genome, values: specimen.values.clone() })
        };
        let stock = match &family.stock {
            _ if self.breed.is_some() => return Err("cannot be followed in a world that is bred by generations".into()),
            _ if !species.has_genome() => {
                return Err(format!("needs genomes, but the brain of a {} is \"{:?}\"", species.name, species.brain));
            }
            Stock::Perfect if species.bits_per_trait < 2 => {
                return Err("is perfect, which needs a bits_per_trait of 2 or more".into());
            }
            Stock::Listed(listed) if listed.is_empty() => return Err("has an empty list of genomes".into()),
            Stock::Listed(listed) if listed.iter().any(|one| one.genome.shape() != species.genome_shape()) => {
                Stock::Listed(listed.iter().map(fit).collect::<Result<_, String>>()?)
            }
            stock => stock.clone(),
        };
        let starts_in = family.starts_in.as_ref().map(|name| find("starts_in", name, self.region_names().collect()));
        let (name, count) = (family.name.clone(), family.count.unwrap_or(0));
        Ok(FoundingFamily { name, stock, count, species: number, starts_in: starts_in.transpose()? })
    }

    /// With every genome written out, so that no other file is needed.
    pub(super) fn families_toml(&self) -> String {
        let text = |key: &str, text: &str| format!("{key} = {}\n", Value::Text(text.into()));
        let family = |family: &StatedFamily| {
            let lines = [
                Some(text("name", &family.name)),
                family.count.map(|count| format!("count = {count}\n")),
                family.species.as_ref().map(|species| text("species", species)),
                family.starts_in.as_ref().map(|region| text("starts_in", region)),
                match &family.stock {
                    Stock::OfSpecies => None,
                    Stock::Random => Some(text("genomes", "random")),
                    Stock::Perfect => Some(text("genomes", "perfect")),
                    Stock::Listed(listed) => Some(specimens_toml(listed)),
                },
            ];
            format!("\n[[family]]\n{}", lines.into_iter().flatten().collect::<String>())
        };
        self.stated.families.iter().flat_map(|families| families.iter()).map(family).collect()
    }
}

/// The keys `genomes` and `values`. A value is written only if all specimens have it.
fn specimens_toml(specimens: &[Specimen]) -> String {
    let genomes = Value::Genomes(specimens.iter().map(|specimen| specimen.genome.clone()).collect());
    let values = specimens[0].values.keys().filter_map(|key| {
        let each = specimens.iter().map(|specimen| Some(Value::Real(*specimen.values.get(key)?).to_string()));
        Some(format!("values.{key} = [{}]\n", each.collect::<Option<Vec<_>>>()?.join(", ")))
    });
    format!("genomes = {genomes}\n{}", values.collect::<String>())
}
