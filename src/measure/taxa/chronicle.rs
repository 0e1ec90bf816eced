//! A run's taxa and news at one tick, as every front end gives them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;

use super::follower::TaxonFollower;
use super::news::{self, NewsItem};
use super::profile::{FoodSource, Profile};
use crate::brain::TraitTable;
use crate::config::{Edit, Entry, Thing, plain};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::replay::Replay;
use crate::sim::Run;

/// A smaller share of a taxon's meals is left out.
const LEAST_MEAL_SHARE: f64 = 0.01;
/// Taxa are compared by the genomes of at most so many members each.
const GENOME_SAMPLE: usize = 16;
const LONGEST_NAME: usize = 40;

/// The species that have arisen in a run, and what has happened. Serialized, it is the object that
/// `hexarium chronicle --json` prints.
///
/// ```
/// let mut run = hexarium::Setup::open("islands").start(&())?;
/// run.advance(100);
/// let chronicle = hexarium::Chronicle::of(&run, &())?;
/// assert_eq!((chronicle.taxa[0].population, chronicle.news[0].kind), (120, "arose"));
/// # Ok::<(), hexarium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chronicle {
    version: &'static str,
    /// The run's tick.
    pub tick: u64,
    /// Living and dead, in the order in which they arose.
    pub taxa: Vec<Taxon>,
    /// In order of tick.
    pub news: Vec<NewsItem>,
}

/// A species that arose in a run. One that has died out is described as it was when most numerous.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Taxon {
    /// Its place among the taxa, from 1.
    pub id: u32,
    /// From the seed, unless a user has given it another.
    pub name: String,
    /// The id of the taxon that it parted from; `None` for one of founders.
    pub parent: Option<u32>,
    /// The name of the world's species that it belongs to.
    pub species: Arc<str>,
    /// The first tick at which it had members.
    pub arose_at: u64,
    /// The first tick at which it had none again.
    pub died_at: Option<u64>,
    /// Now.
    pub population: u32,
    /// Its largest population.
    pub peak: u32,
    /// The mean of each value that evolves.
    pub values: BTreeMap<&'static str, f64>,
    /// The ids of the living, in order.
    pub members: Vec<u64>,
    /// Such as "a hunter of size 9 that lives on Velora minor, in the east".
    pub description: String,
    /// The regions that hold ten of it, or a fifth, the fullest first.
    pub range: Vec<String>,
    /// Its recent meals, the most common first.
    pub eats: Vec<Meal>,
    #[serde(skip)]
    pub(crate) species_number: usize,
    #[serde(skip)]
    pub(crate) hunts: bool,
    /// Its range in words, with shares.
    #[serde(skip)]
    pub(crate) whereabouts: Vec<String>,
    /// The number of its colour among the palette's for groups.
    #[serde(skip)]
    pub(crate) colour: usize,
    /// Ticks and its population then, from its first tick to its last.
    #[serde(skip)]
    pub(crate) sizes: Vec<(u64, u32)>,
    /// Those of an even sample of the living.
    #[serde(skip)]
    pub(crate) genomes: Vec<TraitTable>,
}

/// One food of a taxon.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Meal {
    /// The name of a plant, a named food or a taxon.
    pub food: String,
    /// The id of that taxon.
    pub taxon: Option<u32>,
    /// Of the eater's meals.
    pub share: f64,
    #[serde(skip)]
    pub(crate) plant: Option<Thing>,
}

impl Chronicle {
    /// Replays a run from its start.
    ///
    /// # Errors
    /// If this release cannot replay it, or it is stopped.
    pub fn of(run: &Run, monitor: &dyn Monitor) -> Result<Self> {
        Self::at(run, run.tick(), monitor)
    }

    /// The same up to an earlier tick, with the names that its taxa have been given by now.
    pub(crate) fn at(run: &Run, tick: u64, monitor: &dyn Monitor) -> Result<Self> {
        let (follower, replayed) = TaxonFollower::replaying(run, tick, monitor)?;
        Ok(follower.chronicle(&replayed, run.journal()))
    }

    /// Gives a taxon of `run`, whose chronicle this is, another name. It changes no result. Saves and links keep the
    /// name, and chronicles that are made afterwards have it.
    ///
    /// # Errors
    /// If there is no such taxon, another has that name, or it is empty, has an `@`, or is longer than 40 letters.
    pub fn rename(&self, run: &mut Run, taxon: u32, name: &str) -> Result<()> {
        run.edit(self.renaming(taxon, name)?)
    }

    pub(crate) fn renaming(&self, taxon: u32, name: &str) -> Result<Edit> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=self.taxa.len()).contains(&(taxon as usize)) {
            return Err(Error::input(format!("there is no taxon {taxon}; the ids go up to {}", self.taxa.len())));
        }
        check_name(&name, taxon, self.taxa.iter().map(|other| &other.name))?;
        Ok(Edit::NameTaxon { taxon, name })
    }

    /// The taxon of this name, or the one whose name starts so, in any case.
    ///
    /// # Errors
    /// If there is none, or there are several.
    pub fn taxon_named(&self, name: &str) -> Result<&Taxon> {
        let wanted = plain(name.trim());
        let starts_so = |taxon: &&Taxon| !wanted.is_empty() && plain(&taxon.name).starts_with(&wanted);
        let mut found: Vec<&Taxon> = self.taxa.iter().filter(starts_so).collect();
        if found.iter().any(|taxon| plain(&taxon.name) == wanted) {
            found.retain(|taxon| plain(&taxon.name) == wanted);
        } else if found.iter().any(|taxon| taxon.died_at.is_none()) {
            found.retain(|taxon| taxon.died_at.is_none());
        }
        let names = |taxa: &[&Taxon]| taxa.iter().map(|taxon| &*taxon.name).collect::<Vec<_>>().join(", ");
        let living: Vec<&Taxon> = self.living().collect();
        Err(Error::input(match found[..] {
            [only] => return Ok(only),
            [] if living.is_empty() => format!("no taxon is named {name:?}, and none lives at tick {}", self.tick),
            [] => format!("no taxon is named {name:?}; these live at tick {}: {}", self.tick, names(&living)),
            _ => format!("several taxa have a name that starts with {name:?}: {}", names(&found)),
        }))
    }

    pub(crate) fn living(&self) -> impl Iterator<Item = &Taxon> + Clone {
        self.taxa.iter().filter(|taxon| taxon.died_at.is_none())
    }

    pub(crate) fn taxon(&self, id: u32) -> &Taxon {
        &self.taxa[id as usize - 1]
    }

    /// The sentences on a taxon's card in the field guide: its life, its range, its food and what eats it.
    pub(crate) fn facts(&self, taxon: &Taxon) -> Vec<String> {
        let Taxon { arose_at, population, peak, .. } = taxon;
        let origin = taxon.parent.map_or("began".into(), |parent| format!("arose from {}", self.taxon(parent).name));
        let life = match taxon.died_at {
            Some(end) => format!("It {origin} at tick {arose_at}, numbered up to {peak}, and died out at tick {end}."),
            None => format!("It {origin} at tick {arose_at}. It numbers {population}, and has reached {peak}."),
        };
        let meals = taxon.eats.iter().map(|meal| format!("{} ({:.0}%)", meal.food, 100.0 * meal.share));
        let is_coeval = |other: &&Taxon| other.died_at.is_none() || taxon.died_at.is_some();
        let eats_it = |other: &&Taxon| other.eats.iter().any(|meal| meal.taxon == Some(taxon.id));
        let eaters = self.taxa.iter().filter(is_coeval).filter(eats_it).map(|eater| eater.name.clone());
        let lists =
            [("Range: ", taxon.whereabouts.clone()), ("Eats: ", meals.collect()), ("Eaten by: ", eaters.collect())];
        let lists = lists.into_iter().filter(|(_, items)| !items.is_empty());
        [life].into_iter().chain(lists.map(|(opening, items)| news::listed(opening, &items) + ".")).collect()
    }

    /// The `most` items of some ticks that matter most, in order of tick.
    pub(crate) fn headlines(&self, ticks: RangeInclusive<u64>, most: usize) -> Vec<&NewsItem> {
        let mut items: Vec<_> = self.news.iter().enumerate().filter(|(_, item)| ticks.contains(&item.tick)).collect();
        items.sort_by_key(|&(place, item)| std::cmp::Reverse((item.weight, place)));
        items.truncate(most);
        items.sort_by_key(|&(place, _)| place);
        items.into_iter().map(|(_, item)| item).collect()
    }
}

/// Whether the taxon `id` can have a name, when the taxa have these `names`.
fn check_name<'a>(name: &str, id: u32, names: impl Iterator<Item = &'a String>) -> Result<()> {
    if name.is_empty()
        || name.chars().count() > LONGEST_NAME
        || name.contains(|one: char| one == '@' || one.is_control())
    {
        return Err(Error::input(format!("a species' name needs 1 to {LONGEST_NAME} letters on one line, and no @")));
    }
    match (1..).zip(names).find(|&(other, taken)| other != id && plain(taken) == plain(name)) {
        Some((_, taken)) => Err(Error::input(format!("another species is already named {taken}"))),
        None => Ok(()),
    }
}

impl TaxonFollower {
    /// One that has followed a replay of `run` up to a tick, and that replay.
    pub fn replaying(run: &Run, until: u64, monitor: &dyn Monitor) -> Result<(Self, Run)> {
        let (mut follower, mut replay) = (Self::default(), Replay::faithful_to(run)?.until(until));
        replay.current.record_events(true);
        let replayed = replay.finish_observed(monitor, |run| {
            follower.observe(run);
            Ok(())
        })?;
        Ok((follower, replayed))
    }

    /// The seed's names, but for those that a user has given in `journal`.
    fn names(&self, journal: &[Entry]) -> Vec<String> {
        let mut names: Vec<String> = self.taxa.iter().map(|taxon| taxon.name.clone()).collect();
        for entry in journal {
            if let Edit::NameTaxon { taxon, name } = &entry.edit
                && check_name(name, *taxon, names.iter()).is_ok()
                && let Some(old) = names.get_mut((*taxon as usize).wrapping_sub(1))
            {
                old.clone_from(name);
            }
        }
        names
    }

    /// Of the run as it was last observed. `journal` is its own, or one that goes further.
    pub fn chronicle(&self, run: &Run, journal: &[Entry]) -> Chronicle {
        let names = self.names(journal);
        let (world, mut taxa) = (run.world(), Vec::new());
        for (id, (record, members)) in (1..).zip(self.taxa.iter().zip(self.members(run))) {
            let profile = match record.died_at {
                Some(_) => record.prime.clone(),
                None => Profile::of(run, members.iter().map(|member| member.at), record.meals.clone()),
            };
            let meal = |(food, share): (FoodSource, f64)| {
                let (plant, taxon) = match food {
                    FoodSource::Plant(thing) => (Some(thing), None),
                    FoodSource::Taxon(place) => (None, Some(place as u32 + 1)),
                };
                (share >= LEAST_MEAL_SHARE).then(|| Meal {
                    food: news::name_of_food(food, world, &names),
                    taxon,
                    share,
                    plant,
                })
            };
            let sample = members.iter().step_by(members.len().div_ceil(GENOME_SAMPLE).max(1));
            let genomes = sample.filter_map(|member| run.genome_at(member.at)).collect();
            let mut members: Vec<u64> = members.iter().map(|member| member.id).collect();
            members.sort_unstable();
            let end = (record.died_at.unwrap_or(run.tick()), record.population);
            taxa.push(Taxon {
                id,
                name: names[id as usize - 1].clone(),
                parent: record.parent.map(|place| place as u32 + 1),
                species: world.species()[record.species].name.clone(),
                arose_at: record.arose_at,
                died_at: record.died_at,
                population: record.population,
                peak: record.peak,
                values: profile.values.iter().copied().collect(),
                members,
                genomes,
                description: news::describe(&profile, world, record.species, &names),
                range: news::range(&profile, world),
                eats: profile.meals.shares().into_iter().filter_map(meal).collect(),
                species_number: record.species,
                hunts: profile.hunts() == Some(true),
                whereabouts: news::whereabouts(&profile, world),
                colour: record.colour,
                sizes: record.sizes.iter().copied().chain([end]).collect(),
            });
        }
        Chronicle { version: env!("CARGO_PKG_VERSION"), tick: run.tick(), taxa, news: news::gather(self, run, &names) }
    }
}
