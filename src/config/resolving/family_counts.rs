//! Checking `[[family]]` against its world, and giving each family its founders.

use std::sync::Arc;

use crate::config::text::source::Origin;
use crate::config::{FoundingFamily, MAX_FAMILIES, StatedFamily, Stock, Thing, Value, World, advice, excerpt, plain};
use crate::error::Result;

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
    pub(in crate::config) fn resolve_families(&self) -> Result<Arc<[FoundingFamily]>> {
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

    /// The founders of a species that belong to one of `families`, or are placed with a genome or genes and so can join none.
    pub(in crate::config) fn founders_spoken_for(&self, families: &[FoundingFamily], species: usize) -> u32 {
        if families.is_empty() {
            return 0;
        }
        let placed =
            self.by_hand().filter(|place| place.thing == Thing::Critter(species as u8) && place.has_own_heredity());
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
        let stock = match &family.stock {
            _ if self.breed.is_some() => return Err("cannot be followed in a world that is bred by generations".into()),
            _ if !species.has_genome() => {
                return Err(format!("needs genomes, but the brain of a {} is \"{:?}\"", species.name, species.brain));
            }
            Stock::Perfect if species.bits_per_trait < 2 => {
                return Err("is perfect, which needs a bits_per_trait of 2 or more".into());
            }
            Stock::Listed(listed) if listed.is_empty() => return Err("has an empty list of genomes".into()),
            Stock::Listed(listed) => {
                Stock::Listed(species.adopt_all(listed).map_err(|why| format!("holds a genome that {why}"))?)
            }
            stock => stock.clone(),
        };
        let starts_in = family.starts_in.as_ref().map(|name| find("starts_in", name, self.region_names().collect()));
        let (name, count) = (family.name.clone(), family.count.unwrap_or(0));
        let genes =
            self.given_genotypes(number, &family.genes).map_err(|why| format!("cannot have its genes: {why}"))?;
        Ok(FoundingFamily { name, stock, count, genes, species: number, starts_in: starts_in.transpose()? })
    }
}
