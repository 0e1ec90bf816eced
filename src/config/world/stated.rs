//! What a file, its bases and `--set` state, before any default is filled in.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::brain::{Operators, TraitTable};
use crate::config::text::source::Origin;
use crate::config::{
    KeyTable, NamedGenotypes, Path, ScheduledChange, Setting, Sex, StatedFamily, Value, advice, excerpt, plain,
};
use crate::error::{Error, Result};
use crate::hex::{Area, Heading};

/// The one species of a world that names none.
pub(in crate::config) const UNNAMED: &str = "critter";

/// Alleles' shares may miss 1 by this much, so that three can have 0.333 each.
pub(in crate::config) const SHARES_TOLERANCE: f64 = 0.002;

/// One `[[place]]`, as written.
#[derive(Clone, Debug)]
pub(in crate::config) struct Placed {
    pub what: String,
    /// One cell, if it says `at`.
    pub area: Area,
    pub heading: Option<Heading>,
    pub strength: Option<i32>,
    pub genome: Option<TraitTable>,
    pub genes: NamedGenotypes,
    pub sex: Option<Sex>,
    /// From 1.
    pub colour: Option<u8>,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub(in crate::config) struct Stated {
    pub values: BTreeMap<Path, (Value, Origin)>,
    /// The `[species.NAME]` tables.
    pub species: BTreeMap<Arc<str>, Origin>,
    pub foods: BTreeMap<Arc<str>, Origin>,
    pub regions: BTreeMap<Arc<str>, Origin>,
    pub genes: BTreeMap<Arc<str>, Origin>,
    /// Each is named `GENE.FORM`.
    pub forms: BTreeMap<Arc<str>, Origin>,
    /// Whether there is a `[breed]` table.
    pub breeding: bool,
    pub places: Option<Arc<[Placed]>>,
    pub families: Option<Arc<[StatedFamily]>>,
    /// In order of their ticks.
    pub changes: Option<Arc<[ScheduledChange]>>,
    /// How many of them have happened, in a living world.
    pub changes_passed: usize,
    /// What a program supplies for `own_operators`.
    pub operators: Operators,
}

impl Stated {
    pub fn has(&self, path: &Path) -> bool {
        self.values.contains_key(path)
    }

    pub fn origin(&self, path: &Path) -> Option<Origin> {
        self.values.get(path).map(|(_, origin)| origin.clone())
    }

    /// Lays a file, or the settings of a command, over its base.
    pub fn overlay(&mut self, over: Self) {
        for (own, theirs) in [
            (&mut self.species, over.species),
            (&mut self.foods, over.foods),
            (&mut self.regions, over.regions),
            (&mut self.genes, over.genes),
            (&mut self.forms, over.forms),
        ] {
            for (name, origin) in theirs {
                if spelled(own, &name).is_none() {
                    own.insert(name, origin);
                }
            }
        }
        let values: Vec<_> =
            over.values.into_iter().map(|(path, stated)| (self.spell_tables(&path).unwrap_or(path), stated)).collect();
        // What the base says about the size, or about evolving, was said of another map or brain.
        for (path, (value, _)) in &values {
            match (path.key.table, path.key.name) {
                (KeyTable::World, "map") if value.text() != Some("") => self
                    .values
                    .retain(|old, _| old.key.table != KeyTable::World || matches!(old.key.name, "edges" | "ground")),
                (KeyTable::Critters, "brain") if value.text() != Some("genome") => {
                    self.values.remove(&Path::of(KeyTable::Critters, "evolve").for_species(path.species.clone()));
                }
                _ => {}
            }
        }
        self.genes.clone().keys().for_each(|gene| self.make_room_for_shares(gene, &values));
        self.values.extend(values);
        self.breeding |= over.breeding;
        self.places = over.places.or(self.places.take());
        self.families = over.families.or(self.families.take());
        self.changes = over.changes.or(self.changes.take());
    }

    /// Where some of a gene's alleles get new shares, the others share the rest in proportion. New shares that add up
    /// to 1 and name a new allele replace the old ones.
    fn make_room_for_shares(&mut self, gene: &Arc<str>, new: &[(Path, (Value, Origin))]) {
        let is_share = |path: &Path| path.gene.as_ref() == Some(gene) && path.item.is_some();
        let share = |value: &Value| if let Value::Real(share) = value { *share } else { 0.0 };
        let new: Vec<_> = new.iter().filter(|(path, _)| is_share(path)).collect();
        let rest = 1.0 - new.iter().map(|(_, (value, _))| share(value)).sum::<f64>();
        if rest < SHARES_TOLERANCE && new.iter().any(|(path, _)| !self.has(path)) {
            self.values.retain(|path, _| !is_share(path));
        }
        let is_other = |path: &Path| is_share(path) && !new.is_empty() && new.iter().all(|(set, _)| set != path);
        let others: Vec<_> = self.values.iter_mut().filter(|(path, _)| is_other(path)).collect();
        let (count, total) = (others.len() as f64, others.iter().map(|(_, (value, _))| share(value)).sum::<f64>());
        for (_, (value, _)) in others {
            let part = if total > 0.0 { share(value) / total } else { 1.0 / count };
            // Twelve digits keep 1 - 0.7 from being printed as 0.30000000000000004.
            *value = Value::Real((rest.max(0.0) * part * 1e12).round() / 1e12);
        }
    }

    pub fn species_named(&self, name: &str) -> Option<&Arc<str>> {
        spelled(&self.species, name)
    }

    /// The path with its names spelled as this world spells them. One that reaches nothing is an error.
    pub fn localise(&self, path: &Path) -> Result<Path> {
        let path = self.spell_tables(path)?;
        if let Some((gene, allele)) = path.gene.as_ref().zip(path.item.as_ref()).filter(|_| !self.has(&path)) {
            let known =
                self.values.keys().filter(|known| known.gene == path.gene).filter_map(|known| known.item.as_deref());
            let (allele, known) = (excerpt(allele), known.collect::<Vec<_>>().join(", "));
            return Err(Error::input(format!(
                "the gene {gene} has no allele {allele:?} (capitals count); it has {known}"
            )));
        }
        Ok(path)
    }

    fn spell_tables(&self, path: &Path) -> Result<Path> {
        if let Some(name) = &path.family {
            return Ok(Path { family: Some(self.family_named(name)?.1.name.clone()), ..path.clone() });
        }
        let Some(name) = &path.species else {
            let local = |what: &str, name: &Option<Arc<str>>, known: &BTreeMap<Arc<str>, Origin>| {
                let unknown = |name: &str| {
                    let known: Vec<&str> = known.keys().map(|name| &**name).collect();
                    let advice =
                        if known.is_empty() { format!("add a table [{what}s.NAME]") } else { advice(name, &known) };
                    Error::input(format!("{path} reaches no {what}: none is named {}; {advice}", excerpt(name)))
                };
                name.as_ref().map(|name| spelled(known, name).cloned().ok_or_else(|| unknown(name))).transpose()
            };
            let (food, region) =
                (local("food", &path.food, &self.foods)?, local("region", &path.region, &self.regions)?);
            let gene = local("gene", &path.gene, &self.genes)?;
            let form = gene.as_ref().zip(path.form.as_ref()).map(|(gene, form)| {
                let known: Vec<&str> = self.forms_of(gene).map(|(name, _)| name).collect();
                known.iter().find(|known| plain(known) == plain(form)).map(|&known| known.into()).ok_or_else(|| {
                    let advice = if known.is_empty() {
                        format!("add a table [genes.{gene}.forms.NAME]")
                    } else {
                        advice(form, &known)
                    };
                    Error::input(format!("{path} reaches no form: none is named {}; {advice}", excerpt(form)))
                })
            });
            let form = form.transpose()?;
            return Ok(Path { food, region, gene, form, ..path.clone() });
        };
        match self.species_named(name) {
            Some(known) => Ok(path.clone().for_species(Some(known.clone()))),
            None if self.species.is_empty() && plain(name) == UNNAMED => Ok(path.clone().for_species(None)),
            None => {
                let known: Vec<&str> =
                    self.species.keys().map(|name| &**name).chain(self.species.is_empty().then_some(UNNAMED)).collect();
                Err(Error::input(format!(
                    "{path} reaches no species: none is named {}; {}",
                    excerpt(name),
                    advice(name, &known)
                )))
            }
        }
    }

    /// The names of a gene's forms, in order, each with where it is stated.
    pub fn forms_of(&self, gene: &str) -> impl Iterator<Item = (&str, &Origin)> {
        let split = self.forms.iter().filter_map(|(name, origin)| Some((name.split_once('.')?, origin)));
        split.filter(move |((own, _), _)| plain(own) == plain(gene)).map(|((_, form), origin)| (form, origin))
    }

    /// States `settings` over what is there. One that would reach nothing is an error.
    pub fn set(&mut self, settings: &[Setting], origin: &Origin) -> Result<()> {
        let mut over = Self::default();
        for Setting { path, value } in settings {
            let path = self.localise(path).map_err(|error| origin.error(error))?;
            if let (Some(family), &Value::Whole(count)) = (&path.family, value) {
                self.set_family_count(family, count as u32)?;
                continue;
            }
            let overridden = |name: &Arc<str>| self.has(&path.clone().for_species(Some(name.clone())));
            match (path.key.table, &path.species, self.species.keys().next()) {
                (KeyTable::Critters, None, Some(first)) if self.species.keys().all(overridden) => {
                    let own = path.clone().for_species(Some(first.clone()));
                    return Err(origin.error(format!(
                        "{path} reaches no species, since each states its own; name one, as in {own}"
                    )));
                }
                (KeyTable::Breed, ..) if !self.breeding => {
                    return Err(origin.error(format!("{path} is for a world with a [breed] table")));
                }
                _ => over.values.insert(path, (value.clone(), origin.clone())),
            };
        }
        self.overlay(over);
        Ok(())
    }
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

/// The known name that differs from this one in case or style at most.
fn spelled<'a>(known: &'a BTreeMap<Arc<str>, Origin>, name: &str) -> Option<&'a Arc<str>> {
    let exact = known.get_key_value(name).map(|(known, _)| known);
    exact.or_else(|| known.keys().find(|known| plain(known) == plain(name)))
}
