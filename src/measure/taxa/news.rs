//! What happened, in plain sentences.

use std::collections::BTreeMap;

use serde::Serialize;

use super::follower::TaxonFollower;
use super::happenings::{Happening, MOST_REPEATS};
use super::profile::{FoodSource, Profile};
use crate::config::{World, evolved_value};
use crate::sim::Run;

/// A description names a food or a region from this share of a taxon's meals or members.
const WORTH_NAMING: f64 = 0.2;

/// One thing that happened in a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NewsItem {
    /// The first tick at which the run shows it.
    pub tick: u64,
    /// `arose`, `died_out`, `first_hunter`, `settled`, `crash`, `fixed`, `lost` or `change`.
    pub kind: &'static str,
    /// One or two sentences.
    pub text: String,
    /// The id of the taxon that it is about, if any.
    pub taxon: Option<u32>,
    /// Where there is no room for all, the heaviest are told.
    #[serde(skip)]
    pub(crate) weight: u32,
}

/// All the news, in order. `names` are those of the taxa.
pub fn gather(follower: &TaxonFollower, run: &Run, names: &[String]) -> Vec<NewsItem> {
    let told = follower.happenings.iter().map(|(tick, happening)| tell(*tick, happening, follower, run.world(), names));
    let mut news: Vec<NewsItem> = changes(run).chain(told).chain(fates(run)).collect();
    news.sort_by_key(|item| item.tick);
    news
}

fn tell(tick: u64, happening: &Happening, follower: &TaxonFollower, world: &World, names: &[String]) -> NewsItem {
    let item = |kind, taxon: Option<usize>, weight, text| NewsItem {
        tick,
        kind,
        text,
        taxon: taxon.map(|place| place as u32 + 1),
        weight,
    };
    // A taxon matters more the longer it has lived.
    let weight = |taxon: usize| {
        let record = &follower.taxa[taxon];
        record.died_at.map_or(80, |end| 20 + 3 * (end - record.arose_at).max(1).ilog2())
    };
    match *happening {
        Happening::Arose { taxon, ref profile } => {
            let (record, name, count) = (&follower.taxa[taxon], &names[taxon], profile.population);
            let text = match record.parent {
                Some(parent) => {
                    let what = describe(profile, world, record.species, names);
                    format!("{name} arose from {}, with {count} members. It is {what}.", names[parent])
                }
                None if count == 1 => format!("{name} began with one founder."),
                None => format!("{name} began with {count} founders."),
            };
            item("arose", Some(taxon), weight(taxon), text)
        }
        Happening::DiedOut { taxon } => {
            let record = &follower.taxa[taxon];
            let (ticks, peak) = (tick - record.arose_at, record.peak);
            let text = format!("{} died out after {ticks} ticks. At its peak it numbered {peak}.", names[taxon]);
            item("died_out", Some(taxon), weight(taxon) - 1, text)
        }
        Happening::FirstKill { taxon, critter } => {
            let text =
                format!("The first hunter appeared: critter {critter} of {} ate one of its own kind.", names[taxon]);
            item("first_hunter", Some(taxon), 100, text)
        }
        Happening::Settled { taxon, region, critters } => {
            let text =
                format!("{} settled {}, where {critters} of them lived.", names[taxon], world.regions()[region].name);
            item("settled", Some(taxon), weight(taxon) - 15, text)
        }
        Happening::Crash { species, before: (then, before), population } => {
            let whose = if world.species().len() > 1 {
                format!(" of {}", world.species()[species].name)
            } else {
                String::new()
            };
            item(
                "crash",
                None,
                70,
                format!("The population{whose} crashed, from {before} at tick {then} to {population}."),
            )
        }
    }
}

/// The changes of the rules and of the map, by hand or by the schedule.
fn changes(run: &Run) -> impl Iterator<Item = NewsItem> {
    let mut repeats = BTreeMap::new();
    run.stages().iter().filter(|stage| !stage.changes.is_empty()).filter_map(move |stage| {
        let count = repeats.entry(&stage.changes).and_modify(|count| *count += 1).or_insert(1);
        let text = format!("The world changed: {}.", stage.changes.join(", "));
        let weight = if *count == 1 { 75 } else { 40 };
        (*count <= MOST_REPEATS).then_some(NewsItem { tick: stage.from, kind: "change", text, taxon: None, weight })
    })
}

/// The named families and the alleles that have been fixed or lost since the start.
fn fates(run: &Run) -> impl Iterator<Item = NewsItem> {
    let families = run.families().into_iter().flat_map(|families| families.named());
    let families = families.map(|(name, family)| (format!("The family {name}"), [family.fixed_at, family.lost_at]));
    let alleles = run.world().genes().iter().enumerate().flat_map(move |(number, gene)| {
        let alleles = gene.alleles.iter().enumerate();
        alleles.map(move |(place, allele)| {
            (format!("The allele {} of {}", allele.name, gene.name), run.allele_fate(number, place))
        })
    });
    families.chain(alleles).filter_map(|(what, [fixed_at, lost_at])| {
        let (tick, kind, weight, text) = match (fixed_at, lost_at) {
            (Some(tick), _) => (tick, "fixed", 90, format!("{what} was fixed: no other is left.")),
            (_, lost_at) => (lost_at?, "lost", 50, format!("{what} was lost.")),
        };
        (tick > 0).then_some(NewsItem { tick, kind, text, taxon: None, weight })
    })
}

pub fn name_of_food(food: FoodSource, world: &World, names: &[String]) -> String {
    match food {
        FoodSource::Plant(thing) => world.name_of(thing).into(),
        FoodSource::Taxon(taxon) => names[taxon].clone(),
    }
}

/// The regions that hold a fair share of a taxon, the fullest first.
pub fn range(profile: &Profile, world: &World) -> Vec<String> {
    let least = (WORTH_NAMING * f64::from(profile.population)).min(10.0);
    let mut held: Vec<_> = profile
        .regions
        .iter()
        .zip(world.regions())
        .filter(|(count, _)| **count > 0 && f64::from(**count) >= least)
        .collect();
    held.sort_by_key(|(count, _)| std::cmp::Reverse(**count));
    held.into_iter().map(|(_, region)| region.name.to_string()).collect()
}

/// For a card: each region with its share of a taxon, or in a world without regions, the half that it keeps to.
pub fn whereabouts(profile: &Profile, world: &World) -> Vec<String> {
    if world.regions().is_empty() {
        return profile.half.iter().map(|half| format!("the {half}")).collect();
    }
    let outside = ("outside the regions", profile.population - profile.regions.iter().sum::<u32>());
    let mut places: Vec<_> = world.region_names().zip(profile.regions.iter().copied()).chain([outside]).collect();
    places.retain(|&(_, count)| count > 0 && 100 * u64::from(count) >= profile.population.into());
    places.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let percent = |count: u32| 100.0 * f64::from(count) / f64::from(profile.population);
    places.into_iter().map(|(name, count)| format!("{name} ({:.0}%)", percent(count))).collect()
}

/// Such as "a hunter of size 9 that lives on Velora minor, in the east".
pub fn describe(profile: &Profile, world: &World, species: usize, names: &[String]) -> String {
    let hunts = profile.hunts();
    let mut words = String::from(hunts.map_or("a critter", |hunts| if hunts { "a hunter" } else { "a grazer" }));
    if world.species().len() > 1 {
        words += &format!(" ({})", world.species()[species].name);
    }
    if let Some(size) = profile.value("size") {
        words += &format!(" of size {}", rounded(size));
    }
    let others = profile.values.iter().filter(|(key, _)| !["size", "diet"].contains(key));
    let others: Vec<_> = others.map(|&(key, value)| format!("{} {}", key.replace('_', " "), rounded(value))).collect();
    words += &listed(" with ", &others);

    let mut shares = profile.meals.shares();
    shares.retain(|(food, _)| Some(matches!(food, FoodSource::Taxon(_))) == hunts);
    let total: f64 = shares.iter().map(|(_, share)| share).sum();
    let main = shares.iter().enumerate().filter(|&(nth, &(_, share))| nth == 0 || share >= WORTH_NAMING * total);
    let plural = |name: String| if name == "plant" { "plants".into() } else { name };
    words += &listed(
        " that lives on ",
        &main.map(|(_, &(food, _))| plural(name_of_food(food, world, names))).collect::<Vec<_>>(),
    );

    // Regions need not cover the world, and many may live outside them.
    let are_in_regions =
        f64::from(profile.regions.iter().sum::<u32>()) > (1.0 - WORTH_NAMING) * f64::from(profile.population);
    match (range(profile, world), profile.half) {
        (_, Some(half)) if !are_in_regions => format!("{words}, in the {half}"),
        _ if !are_in_regions => words,
        (regions, _) if regions.len() > 1 && regions.len() == world.regions().len() => words + ", in every region",
        (regions, _) => words + &listed(", in ", &regions),
    }
}

/// A mean for a sentence.
fn rounded(value: f64) -> String {
    match value {
        10.0.. => format!("{value:.0}"),
        0.05.. => ((value * 10.0).round() / 10.0).to_string(),
        _ => evolved_value(value),
    }
}

/// Such as " with a, b and c", or nothing for no items.
pub fn listed(opening: &str, items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => format!("{opening}{only}"),
        [most @ .., last] => format!("{opening}{} and {last}", most.join(", ")),
    }
}
