//! The ancestry of one species, as the command, the library and Python give it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::costs::Costs;
use super::muller::{Muller, MullerRecorder};
use super::tskit::{TEXT_TABLES, TskitExport};
use super::{newick, words};
use crate::config::{Edit, plain};
use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;
use crate::monitor::Monitor;
use crate::replay::Replay;
use crate::sim::{Family, Founder, Genealogy, Mutation, Run};

/// What to trace, and what to gather on the way.
#[derive(Clone, Copy, Default)]
pub struct AncestryOptions<'a> {
    /// By default, the first that has living genomes.
    pub species: Option<&'a str>,
    /// The tick whose living are traced; by default the run's own.
    pub at: Option<u64>,
    /// The bit that the Muller plot and the tree are of.
    pub bit: Option<u64>,
    pub wants_muller: bool,
    /// So that a run which has no one tree fails at its first crossover, and not at its end.
    pub wants_tree: bool,
}

/// Where the living of one species came from. Serialized, it is the object that `hexarium ancestry --json` prints.
///
/// ```
/// let mut run = hexarium::Setup::open("nursery").start(&())?;
/// run.advance(300);
/// let ancestry = hexarium::Ancestry::of(&run, None, &())?;
/// assert!(ancestry.founders().len() < 60 && ancestry.newick(14)?.ends_with(";\n"));
/// # Ok::<(), hexarium::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Ancestry {
    version: &'static str,
    pub(crate) tick: u64,
    #[serde(rename = "species")]
    pub(crate) species_name: Arc<str>,
    pub(crate) population: u32,
    /// The length of a genome.
    pub(crate) bits: usize,
    /// Those from whom any living bit descends, the largest share first.
    #[serde(rename = "founders")]
    pub(crate) shares: Vec<FounderShare>,
    /// By bit; `None` where the living descend from several founders.
    pub(crate) common_ancestors: Vec<Option<CommonAncestor>>,
    /// The mutations that all the living have inherited, in the order in which they arose.
    pub(crate) substitutions: Vec<Substitution>,
    #[serde(skip)]
    founders: Vec<Founder>,
    /// The replay, which has the genealogy.
    #[serde(skip)]
    pub(crate) run: Run,
    #[serde(skip)]
    pub(crate) species: usize,
    #[serde(skip)]
    pub(crate) muller: Option<Muller>,
    /// The last tick at which any of the species lived.
    #[serde(skip)]
    last_alive: Option<u64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FounderShare {
    pub id: u64,
    pub share: f64,
    /// `None` if it belongs to no named family.
    pub family: Option<String>,
}

/// The latest critter from which all the living have a bit.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CommonAncestor {
    pub critter: u64,
    pub born: u64,
    pub ticks_ago: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Substitution {
    #[serde(flatten)]
    pub(crate) mutation: Mutation,
    /// The trait that its bit belongs to.
    #[serde(rename = "trait")]
    pub trait_in_words: Arc<str>,
    /// What it added to that trait.
    pub change: i8,
    /// Whether a later substitution has flipped its bit again.
    pub superseded: bool,
    /// The meals per critter-tick that the living lose if it is undone. `None` if it is superseded, or was not measured.
    pub cost: Option<Estimate>,
}

impl Ancestry {
    /// Replays a run from its start. Without a name, it traces the first species that has living genomes.
    ///
    /// # Errors
    /// If nobody alive has a genome, there are too many to trace, a program's own crossover or mutation is in use, or it
    /// is stopped.
    pub fn of(run: &Run, species: Option<&str>, monitor: &dyn Monitor) -> Result<Self> {
        let ancestry = Self::trace(run, AncestryOptions { species, ..AncestryOptions::default() }, monitor)?;
        ancestry.check_anybody_lives().map(|()| ancestry)
    }

    /// A species that has died out can be traced too, since its Muller plot still tells of it.
    pub(crate) fn trace(saved: &Run, options: AncestryOptions, monitor: &dyn Monitor) -> Result<Self> {
        let (species, until) = (choose_species(saved, options.species, monitor)?, options.at.unwrap_or(saved.tick()));
        if until > saved.tick() {
            return Err(Error::input(format!("tick {until} is asked for, but the run ends at tick {}", saved.tick())));
        }
        let bits = saved.world().species()[species].genome_shape().bits();
        let bit = options.bit.map(|bit| check_bit(bit, bits)).transpose()?;
        saved.check_genealogy_size()?;

        let mut replay = Replay::faithful_to(saved)?.until(until);
        replay.current.keep_genealogy()?;
        // Following families costs more than the genealogy, which tells the founders' shares too.
        let has_painted_family = saved.journal().iter().any(|entry| matches!(entry.edit, Edit::Introduce(_)));
        if options.wants_muller || has_painted_family {
            replay.current.follow_families()?;
        }
        replay.current.record_descent(true);
        let (mut muller, mut last_alive) =
            (options.wants_muller.then(|| MullerRecorder::new(species, bit, until)), None);
        let mut run = replay.finish_observed(monitor, |run| {
            run.check_genealogy_size()?;
            muller.iter_mut().for_each(|muller| muller.observe(run));
            last_alive = (run.census().species[species].population > 0).then_some(run.tick()).or(last_alive);
            match run.genealogy(species).filter(|_| options.wants_tree && bit.is_none()) {
                Some(genealogy) => check_one_tree(genealogy),
                None => Ok(()),
            }
        })?;
        run.record_descent(false);

        let origins = run.origins(species).expect("the genealogy is kept unless it is too large");
        let describe = |(critter, born)| CommonAncestor { critter, born, ticks_ago: until - born };
        let founders = founders(&run, species, &origins.founders_bits);
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            tick: until,
            species_name: run.world().species()[species].name.clone(),
            population: run.census().species[species].population,
            bits,
            shares: founders.iter().map(|founder| founder_share(&run, founder)).collect(),
            common_ancestors: origins.common_ancestors.into_iter().map(|ancestor| ancestor.map(describe)).collect(),
            substitutions: substitutions(&run, species, origins.substitutions),
            founders,
            run,
            species,
            muller: muller.map(MullerRecorder::finish),
            last_alive,
        })
    }

    pub(crate) fn genealogy(&self) -> &Genealogy {
        self.run.genealogy(self.species).expect("the replay has kept it")
    }

    /// Trees and tables need leaves.
    pub(crate) fn check_anybody_lives(&self) -> Result<()> {
        let Self { species_name: name, tick, .. } = self;
        match self.last_alive {
            _ if self.population > 0 => Ok(()),
            Some(last) => Err(Error::input(format!(
                "no {name} is alive at tick {tick}, so there is no tree; trace tick {last} or an earlier one, when some were"
            ))),
            None => Err(Error::input(format!("no {name} has ever lived in this run, so there is no tree"))),
        }
    }

    /// Those from whom any living bit descends, the largest share first.
    pub fn founders(&self) -> Vec<Founder> {
        self.founders.clone()
    }

    /// The substitutions that are not superseded: at most one for each bit.
    pub(crate) fn standing(&self) -> impl Iterator<Item = &Substitution> {
        self.substitutions.iter().filter(|substitution| !substitution.superseded)
    }

    /// Gives each substitution its `cost`: what the living lose if it is undone, over so many trials of so many ticks.
    ///
    /// # Errors
    /// Without 2 to 100,000 replicates and a tick, or if it is stopped.
    pub fn measure_costs(&mut self, replicates: u64, ticks: u64, monitor: &dyn Monitor) -> Result<()> {
        let mutations: Vec<Mutation> = self.standing().map(|substitution| substitution.mutation).collect();
        let costs = Costs::new(&self.run, self.species, replicates, ticks)?.of_undoing(&mutations, monitor)?;
        let standing = self.substitutions.iter_mut().filter(|substitution| !substitution.superseded);
        standing.zip(costs).for_each(|(substitution, cost)| substitution.cost = cost);
        Ok(())
    }

    /// The trees of one bit, a line for each founder, with the living's ids as leaves.
    ///
    /// # Errors
    /// If these genomes have no such bit.
    pub fn newick(&self, bit: usize) -> Result<String> {
        Ok(newick::of_living(&self.genealogy().tree(check_bit(bit as u64, self.bits)?), self.tick))
    }

    /// The same for whole genomes, in a run without crossover.
    ///
    /// # Errors
    /// If any genome has been a mix of two.
    pub fn newick_of_genomes(&self) -> Result<String> {
        check_one_tree(self.genealogy()).and_then(|()| self.newick(0))
    }

    /// The tables that `tskit.load_text` takes, by the names of its arguments. The samples are in the order of
    /// [`Run::critters`].
    pub fn tskit_tables(&self) -> Vec<(&'static str, String)> {
        TEXT_TABLES.into_iter().zip(TskitExport::of(&self.run, self.species).text_tables()).collect()
    }

    /// The bytes of a file for `tskit.load`. Beyond those tables, it has the time units and the provenance, and it
    /// links each sample to its individual.
    pub fn trees_file(&self) -> Vec<u8> {
        TskitExport::of(&self.run, self.species).trees_file()
    }
}

fn choose_species(run: &Run, wanted: Option<&str>, monitor: &dyn Monitor) -> Result<usize> {
    let all = run.world().species();
    let candidates: Vec<usize> = (0..all.len()).filter(|&number| all[number].has_genome()).collect();
    let names = candidates.iter().map(|&number| &*all[number].name).collect::<Vec<_>>().join(", ");
    let is_wanted = |&number: &usize| wanted.is_none_or(|wanted| plain(wanted) == plain(&all[number].name));
    let is_extinct = |&number: &usize| run.census().species[number].population == 0;
    match (candidates.iter().copied().filter(is_wanted).min_by_key(is_extinct), wanted) {
        (Some(first), None) if candidates.len() > 1 => {
            monitor.warn(&format!("several species have genomes ({names}), and this traces {}", all[first].name));
            Ok(first)
        }
        (Some(only), _) => Ok(only),
        (None, Some(name)) if !names.is_empty() => {
            Err(Error::input(format!("no species named {name:?} has genomes; these have: {names}")))
        }
        (None, _) => Err(Error::input("ancestry is traced through genomes, and no critter of this world has a genome")),
    }
}

fn check_bit(bit: u64, bits: usize) -> Result<usize> {
    let missing = || Error::input(format!("there is no bit {bit}; these genomes have the bits 0 to {}", bits - 1));
    (bit < bits as u64).then_some(bit as usize).ok_or_else(missing)
}

fn check_one_tree(genealogy: &Genealogy) -> Result<()> {
    let why =
        "in this run crossover mixes genomes, so each bit has a tree of its own; name the bit whose tree you want";
    if genealogy.has_mixed_genomes { Err(Error::input(why)) } else { Ok(()) }
}

/// The largest share first. `bits` has those of the living that descend from each.
fn founders(run: &Run, species: usize, bits: &BTreeMap<u64, u64>) -> Vec<Founder> {
    let followed = run.families().map(|families| families.founders()).unwrap_or_default();
    let families = BTreeMap::from_iter(followed.into_iter().map(|founder| (founder.id, founder.family)));
    let total = bits.values().sum::<u64>() as f64;
    let describe = |(&id, &bits): (&u64, &u64)| {
        let family = families.get(&id).copied().unwrap_or(Family::Founder(id));
        Founder { id, species, family, share: bits as f64 / total }
    };
    let mut founders = Vec::from_iter(bits.iter().map(describe));
    founders.sort_by(|a, b| b.share.total_cmp(&a.share));
    founders
}

fn founder_share(run: &Run, &Founder { id, share, family, .. }: &Founder) -> FounderShare {
    let named = run.families().filter(|_| matches!(family, Family::Named(_)));
    FounderShare { id, share, family: named.map(|families| families.name_of(family)) }
}

fn substitutions(run: &Run, species: usize, mutations: Vec<Mutation>) -> Vec<Substitution> {
    let (world, length) = (run.world(), run.world().species()[species].genome_shape().bits());
    let traits: Vec<Arc<str>> = (0..length).map(|bit| words::trait_in_words(world, species, bit).into()).collect();
    let mut has_later = vec![false; length];
    let describe = |mutation: Mutation| Substitution {
        mutation,
        trait_in_words: traits[mutation.bit].clone(),
        change: words::change_of_trait(world, species, mutation.bit, mutation.to),
        superseded: std::mem::replace(&mut has_later[mutation.bit], true),
        cost: None,
    };
    let mut substitutions: Vec<_> = mutations.into_iter().rev().map(describe).collect();
    substitutions.reverse();
    substitutions
}
