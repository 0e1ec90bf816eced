//! Where the living came from: a saved run is replayed with its genealogy kept, and then asked.

pub mod costs;
pub mod formats;
pub mod muller;
#[cfg(test)]
mod tests;
pub mod words;

use serde::Serialize;

use self::costs::Costs;
use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;
use crate::sim::{Family, Genealogy, Mutation, Run};

/// Makes a run again from its origin and its journal, up to the tick `until`, keeping its genealogy. `observe` sees it
/// at tick 0 and after each tick, with the births, deaths and edits since it last did, and can stop it by an error.
///
/// # Errors
/// If no genealogy can be kept of this run, or the replay does not lead to it.
pub fn replay(saved: &Run, until: u64, mut observe: impl FnMut(&Run) -> Result<()>) -> Result<Run> {
    saved.check_genealogy_size()?;
    let mut run = Run::new(saved.origin().clone())?;
    run.keep_genealogy()?;
    run.record_descent(true);
    loop {
        let tick = run.tick();
        run.follow(saved.journal())
            .map_err(|error| error.within(format_args!("its journal cannot be followed at tick {tick}")))?;
        run.check_genealogy_size()?;
        observe(&run)?;
        if tick >= until.min(saved.tick()) {
            break;
        }
        run.step();
    }
    run.record_descent(false);
    if run.tick() == saved.tick() && run.state_hash() != saved.state_hash() {
        return Err(Error::input(
            "a replay does not lead to this save, so its ancestry is unknown; `hexarium verify` tells more",
        ));
    }
    Ok(run)
}

/// What is found of one species. It is the object that `hexarium ancestry --json` prints.
#[derive(Clone, Debug, Serialize)]
pub struct Ancestry {
    pub version: &'static str,
    pub tick: u64,
    pub species: String,
    pub population: u32,
    /// The length of a genome.
    pub bits: usize,
    /// Those from whom any living bit descends, the largest share first.
    pub founders: Vec<FounderShare>,
    /// By bit; `None` where the living descend from several founders.
    pub common_ancestors: Vec<Option<CommonAncestor>>,
    /// The mutations that all the living have inherited, in the order in which they arose.
    pub substitutions: Vec<Substitution>,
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
    pub mutation: Mutation,
    /// The trait that its bit belongs to.
    #[serde(rename = "trait")]
    pub trait_in_words: std::sync::Arc<str>,
    /// What it added to that trait.
    pub change: i8,
    /// Whether a later substitution has flipped its bit again.
    pub superseded: bool,
    /// The meals per critter-tick that the living lose if it is undone. `None` if it is superseded, or was not measured.
    pub cost: Option<Estimate>,
}

/// The genealogy of a species in a run that [`replay`] gave.
///
/// # Errors
/// If the species has no genomes, or none is kept.
pub fn genealogy_of(run: &Run, species: usize) -> Result<&Genealogy> {
    let name = &run.world().species()[species].name;
    run.genealogy(species).ok_or_else(|| Error::input(format!("no genealogy of {name} is kept")))
}

impl Ancestry {
    /// Of a run that [`replay`] gave, without costs.
    pub fn of(run: &Run, species: usize) -> Result<Self> {
        let (genealogy, world) = (genealogy_of(run, species)?, run.world());
        let families = run.families().expect("a genealogy includes them");
        let founders = families.founders().into_iter().filter(|founder| founder.species == species).map(|founder| {
            let family = matches!(founder.family, Family::Named(_)).then(|| families.name_of(founder.family));
            FounderShare { id: founder.id, share: founder.share, family }
        });
        let common_ancestors = genealogy.common_ancestors().into_iter().map(|ancestor| {
            ancestor.map(|node| CommonAncestor {
                critter: node.critter,
                born: node.born,
                ticks_ago: run.tick() - node.born,
            })
        });

        let traits: Vec<_> =
            (0..genealogy.length()).map(|bit| words::trait_in_words(world, species, bit).into()).collect();
        let mut has_later = vec![false; genealogy.length()];
        let describe = |mutation: Mutation| Substitution {
            mutation,
            trait_in_words: Clone::clone(&traits[mutation.bit]),
            change: words::change_of_trait(world, species, mutation.bit, mutation.to),
            superseded: std::mem::replace(&mut has_later[mutation.bit], true),
            cost: None,
        };
        let mut substitutions: Vec<_> = genealogy.substitutions().into_iter().rev().map(describe).collect();
        substitutions.reverse();
        Ok(Self {
            version: env!("CARGO_PKG_VERSION"),
            tick: run.tick(),
            species: world.species()[species].name.to_string(),
            population: run.census().species[species].population,
            bits: genealogy.length(),
            founders: founders.collect(),
            common_ancestors: common_ancestors.collect(),
            substitutions,
        })
    }

    /// The substitutions that are not superseded: at most one for each bit.
    pub fn standing(&self) -> impl Iterator<Item = &Substitution> {
        self.substitutions.iter().filter(|substitution| !substitution.superseded)
    }

    /// Measures what it costs to undo each of those. `progress` hears of each trial, and `stop` is asked at every tick.
    pub fn add_costs(
        &mut self,
        costs: &Costs,
        progress: impl Fn() + Sync,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<()> {
        let mutations: Vec<Mutation> = self.standing().map(|substitution| substitution.mutation).collect();
        let standing = self.substitutions.iter_mut().filter(|substitution| !substitution.superseded);
        standing
            .zip(costs.of_undoing(&mutations, progress, stop)?)
            .for_each(|(substitution, cost)| substitution.cost = cost);
        Ok(())
    }
}
