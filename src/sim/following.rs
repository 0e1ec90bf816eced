//! Switching on the following of descent, and asking about it.

use super::descent::families::Families;
use super::descent::genealogy::{self, Genealogy};
use super::descent::origins::Origins;
use super::descent::tree_sequence::{NodeRow, TreeSequence};
use super::run::Run;
use super::store::WorldView;
use crate::config::{Specimen, plain};
use crate::error::{Error, Result};

/// A family takes at most this many of a save's critters, evenly spaced, since its world has to hold them all.
const MOST_SPECIMENS: usize = 10_000;

impl Run {
    /// Follows from which founder each bit descends, which changes no result. A world with `[[family]]` does so from
    /// its start. Otherwise each of those who live now is a founder, and a family by itself. Saves keep the families.
    ///
    /// # Errors
    /// If no species has genomes, or a program's own crossover is in use.
    pub fn follow_families(&mut self) -> Result<()> {
        if self.families.is_none() {
            if !self.world().species().iter().any(|species| species.has_genome()) {
                return Err(Error::input("descent is followed through genomes, and no critter of this world has one"));
            }
            self.start_families(Families::new(&self.state, std::iter::empty()))?;
        }
        Ok(())
    }

    /// `None` unless they are followed.
    pub fn families(&self) -> Option<&Families> {
        self.families.as_deref()
    }

    /// The ticks since which an allele has been the only one, and since which nobody has had it, by their places.
    pub(crate) fn allele_fate(&self, gene: usize, allele: usize) -> [Option<u64>; 2] {
        let fate = self.history.allele_fates.get(gene, 0, allele);
        [fate.fixed_at, fate.lost_at]
    }

    /// Keeps the whole genealogy, with those who live now as its founders. A save does not hold it, since a replay
    /// gives it again. It is dropped if the population outgrows the limit.
    ///
    /// # Errors
    /// If there are too many critters, or a program's own crossover or mutation is in use.
    pub(crate) fn keep_genealogy(&mut self) -> Result<()> {
        self.check_genealogy_size()?;
        if self.state.species.iter().any(|species| species.has_genome() && species.operators.mutate.is_some()) {
            return Err(Error::input(
                "ancestry cannot be traced through a program's own mutate, which may move bits as well as flip them",
            ));
        }
        self.listen_for_descent()?;
        if self.genealogies.is_empty() {
            let with_genomes = self.state.species.iter().filter(|species| species.has_genome());
            self.genealogies = with_genomes.map(|species| Genealogy::new(&self.state, species.number)).collect();
        }
        Ok(())
    }

    /// An error if there are too many critters to keep a genealogy of.
    pub(crate) fn check_genealogy_size(&self) -> Result<()> {
        genealogy::check_size(&self.state)
    }

    /// `None` unless it is kept.
    pub(crate) fn genealogy(&self, species: usize) -> Option<&Genealogy> {
        self.genealogies.iter().find(|genealogy| genealogy.species == species)
    }

    /// `None` unless the species' genealogy is kept.
    pub(crate) fn origins(&mut self, species: usize) -> Option<Origins> {
        self.genealogies.iter_mut().find(|genealogy| genealogy.species == species).map(Genealogy::origins)
    }

    /// A species' genealogy as tskit's tables, with samples in the order of [`Self::critters`].
    pub(crate) fn tree_sequence(&self, species: usize) -> Option<TreeSequence> {
        let genealogy = self.genealogy(species)?;
        let sample = |critter| {
            let region = self.state.region_at(self.state.body(critter).pose.cell()).map(|region| region as u8);
            NodeRow { time: 0.0, critter: self.state.who(critter).id, region }
        };
        Some(genealogy.tree_sequence(self.state.critters(species).map(sample).collect(), self.tick()))
    }

    /// The living, or those of one region, as a family's founders. `species` chooses if several have genomes.
    pub(crate) fn family_stock(&self, species: Option<&str>, region: Option<&str>) -> Result<Vec<Specimen>> {
        let (world, state) = (self.world(), &self.state);
        let within = region.map(|name| world.region_named(name)).transpose()?;
        let members = |species: usize| {
            let is_within = move |cell| within.is_none() || state.region_at(cell) == within;
            state
                .critters(species)
                .filter(move |&one| state.genome(one).is_some() && is_within(state.body(one).pose.cell()))
        };
        let present: Vec<usize> = (0..world.species().len()).filter(|&one| members(one).next().is_some()).collect();
        let name = |number: &usize| &*world.species()[*number].name;
        let named = present.iter().find(|number| species.is_some_and(|wanted| plain(wanted) == plain(name(number))));
        let number = match (&present[..], named) {
            (&[number], _) | (_, Some(&number)) => number,
            ([], _) => {
                let place = region.map_or_else(String::new, |region| format!(" in {region}"));
                return Err(Error::input(format!("no critter with a genome is alive{place} at tick {}", self.tick())));
            }
            (several, None) => {
                return Err(Error::input(format!(
                    "several of its species have genomes ({}); give the family one of those as its species, or name a \
                     file from `hexarium genome --species NAME --export`",
                    several.iter().map(name).collect::<Vec<_>>().join(", ")
                )));
            }
        };
        let specimen = |critter| self.specimen_at(state.body(critter).pose.cell());
        Ok(members(number).step_by(members(number).count().div_ceil(MOST_SPECIMENS)).filter_map(specimen).collect())
    }
}
