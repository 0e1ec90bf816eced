//! The list of all series.

use std::sync::LazyLock;

use super::definition::Sampling::{Heritages, OnRequest, Rate};
use super::definition::Series;
use super::definition::Stroke::{BandHigh, BandLow, Dashed, Solid};
use crate::config::{EVOLVABLE, MAX_FOODS, Population, World};
use crate::measure::owner::{self, GenePart, Hue, Owner, unpair};
use crate::measure::topic::{self, ChartKind, Topic};
use crate::sim::{GeneCount, HeritageCensus, Point, SpeciesVariation, Variation};

/// In the order of a table's columns, so a new one goes last.
pub static SERIES: LazyLock<Vec<Series>> = LazyLock::new(|| {
    let evolved = (0..EVOLVABLE.len()).flat_map(of_evolved_value);
    usual().into_iter().chain(of_variation()).chain(evolved).chain(of_families()).chain(of_heritages()).collect()
});

impl Topic {
    pub fn series(&self) -> impl Iterator<Item = &'static Series> {
        SERIES.iter().filter(move |series| series.topic == self)
    }

    /// Whether its chart shows figures that a run notes only when it is measured.
    pub fn needs_measures(&self) -> bool {
        self.kind == ChartKind::Distribution || self.series().any(Series::needs_measures)
    }
}

/// The series that are columns of their own, after a table's usual ones, with each of their owners in a world.
pub fn extra_figures(world: &World) -> Vec<(&'static Series, Owner)> {
    let extras = SERIES.iter().filter(|series| series.is_extra);
    extras.flat_map(|series| (series.owners)(world).into_iter().map(move |owner| (series, owner))).collect()
}

/// Those that every table has.
fn usual() -> Vec<Series> {
    let range = |point: &Point, species: usize| point.species[species].range;
    let heredity = |point: &Point, species: usize| point.measures.as_ref()?.heredity[species];
    let piles = |point: &Point| point.measures.as_ref()?.piles;
    vec![
        Series {
            is_swept: |world, species| world.species()[species].population == Population::Open,
            ..Series::new("population", "population", &topic::POPULATIONS, |point, one| Some(point.population(one)))
        },
        Series::new("mean_strength", "mean strength", &topic::STRENGTH, |point, one| {
            point.species[one].mean_strength()
        })
        .swept(),
        Series::new("min_strength", "least strength", &topic::STRENGTH, move |at, one| Some(range(at, one)?.0.into()))
            .drawn(BandLow, Hue::Ink),
        Series::new("max_strength", "greatest strength", &topic::STRENGTH, move |at, one| {
            Some(range(at, one)?.1.into())
        })
        .drawn(BandHigh, Hue::Ink),
        Series::new("meals_per_critter_tick", "meals", &topic::MEALS, |point, one| point.species[one].meal_rate())
            .sampled(Rate)
            .drawn(Solid, Hue::Food(0)),
        Series::new("births_per_critter_tick", "births", &topic::BIRTHS, |point, one| point.species[one].birth_rate())
            .sampled(Rate)
            .drawn(Dashed, Hue::Matable),
        Series::new("plants", "plants", &topic::PLANTS, |point, _| Some(point.plants()))
            .of(owner::whole_world)
            .drawn(Dashed, Hue::Food(0)),
        Series::new("diversity", "diversity", &topic::HEREDITY, move |at, one| Some(heredity(at, one)?.diversity))
            .of(owner::species_with_genomes)
            .sampled(OnRequest)
            .drawn(Dashed, Hue::Muted),
        Series::new("agreement", "agreement with the perfect genome", &topic::HEREDITY, move |point, one| {
            Some(heredity(point, one)?.agreement)
        })
        .of(owner::species_with_genomes)
        .sampled(OnRequest),
        Series::new("piles", "piles", &topic::PILES, move |point, _| Some(piles(point)?.count.into()))
            .of(owner::whole_world)
            .sampled(OnRequest)
            .drawn(Solid, Hue::Ink),
        Series::new("largest_pile", "largest pile", &topic::PILES, move |point, _| Some(piles(point)?.largest.into()))
            .of(owner::whole_world)
            .sampled(OnRequest)
            .drawn(Dashed, Hue::Muted),
    ]
}

/// A series that is read from the measures of a world's variation.
fn varying(
    column: &'static str,
    name: &'static str,
    topic: &'static Topic,
    value: impl Fn(&Variation, usize) -> Option<f64> + Send + Sync + 'static,
) -> Series {
    let value = move |point: &Point, owner| value(point.measures.as_ref()?.variation.as_deref()?, owner);
    Series::new(column, name, topic, value).sampled(OnRequest).drawn(Solid, Hue::Ink).swept().extra()
}

/// Those of breeding groups, regions and foods.
fn of_variation() -> Vec<Series> {
    let of_species = |figure: fn(&SpeciesVariation) -> Option<f64>| {
        move |all: &Variation, species: usize| figure(all.species.get(species)?)
    };
    vec![
        varying("groups", "breeding groups", &topic::GROUPS, of_species(|one| Some(one.groups.into())))
            .of(owner::species_with_groups)
            .drawn(Dashed, Hue::Muted),
        varying(
            "large_groups",
            "groups of five or more",
            &topic::GROUPS,
            of_species(|one| Some(one.large_groups.into())),
        )
        .of(owner::species_with_groups),
        varying("fst", "F_ST", &topic::FST, of_species(|one| one.fst)).of(owner::species_among_regions),
        varying("population", "population", &topic::REGIONS, |all, one| Some(all.regions.get(one)?.population.into()))
            .of(owner::each_region),
        varying("diet", "share of meals", &topic::DIET, |all, index| {
            all.diets.get(index / MAX_FOODS)?.get(index % MAX_FOODS).copied()
        })
        .of(owner::each_food_in_each_region),
        Series::new("net_meals_per_critter_tick", "meals less poison", &topic::MEALS, |point, _| point.net_meal_rate())
            .of(owner::world_with_poison)
            .sampled(Rate)
            .drawn(Solid, Hue::Ink)
            .extra(),
    ]
}

/// The mean of the value at a place in `EVOLVABLE`: in each species; in each region, for the first species in which it
/// evolves; and, if it evolves in several, for each of those in each region.
fn of_evolved_value(place: usize) -> [Series; 3] {
    let (key, topic) = (EVOLVABLE[place].key, topic::of_value(place));
    let name: &'static str = topic.title.to_lowercase().leak();
    let evolvers = move |world: &World| owner::species_that_evolve(world, place);
    let regions = move |world: &World| match evolvers(world).len() {
        0 => Vec::new(),
        count => owner::each_region(world).into_iter().map(|owner| Owner { is_implied: count > 1, ..owner }).collect(),
    };
    let evolvers_in_regions = move |world: &World| {
        let several = Some(evolvers(world)).filter(|all| all.len() > 1).unwrap_or_default();
        let in_regions = |species: Owner| {
            let species = Owner { panel: species.name.as_ref().map(|name| format!("{name} by region")), ..species };
            (0..world.regions().len()).map(move |region| species.in_region(region, world))
        };
        several.into_iter().flat_map(in_regions).collect()
    };
    [
        varying(key, name, topic, move |all, species| *all.species.get(species)?.means.get(place)?).of(evolvers),
        varying(key, name, topic, move |all, region| *all.regions.get(region)?.means.get(place)?).of(regions),
        varying(key, name, topic, move |all, index| {
            let (species, region) = unpair(index);
            *all.species.get(species)?.regional_means.get(region)?.get(place)?
        })
        .of(evolvers_in_regions),
    ]
}

fn of_families() -> [Series; 3] {
    let share = |point: &Point, family: usize| point.shares.as_ref()?.named.get(family).copied();
    let founders = |point: &Point, _| Some(point.shares.as_ref()?.founders_left.into());
    let families =
        |point: &Point, _| Some(point.shares.as_ref()?.named.iter().filter(|&&share| share > 0.0).count() as f64);
    [
        Series { column_ending: Some("share"), ..Series::new("family", "share", &topic::FAMILIES, share) }
            .of(owner::named_families)
            .swept(),
        Series::new("founders_left", "founders with descendants", &topic::FOUNDERS, founders)
            .of(owner::world_with_families)
            .drawn(Solid, Hue::Ink),
        Series::new("families_left", "families left", &topic::FOUNDERS, families)
            .of(owner::world_with_families)
            .drawn(Dashed, Hue::Muted),
    ]
    .map(Series::extra)
}

/// Those of genes, sexes and ways of eating.
fn of_heritages() -> [Series; 5] {
    let series = |column, name, topic, value: fn(&HeritageCensus, usize) -> Option<f64>| {
        let value = move |point: &Point, owner| value(point.heritages.as_deref()?, owner);
        Series::new(column, name, topic, value).sampled(Heritages).drawn(Solid, Hue::Ink).swept().extra()
    };
    fn of_gene(all: &HeritageCensus, index: usize, figure: fn(&GeneCount, usize) -> Option<f64>) -> Option<f64> {
        let GenePart { gene, part, region } = GenePart::at(index);
        figure(all.gene(gene, region)?, part)
    }
    let inbreeding = |all: &HeritageCensus, gene| all.gene(gene, None)?.inbreeding();
    let eaters = |all: &HeritageCensus, index| Some((*all.eaters.get(unpair(index).0)?)?[unpair(index).1].into());
    [
        series("gene", "share", &topic::ALLELES, |all, index| of_gene(all, index, GeneCount::allele_share))
            .of(owner::each_allele),
        Series { column_ending: Some("inbreeding"), ..series("gene", "inbreeding", &topic::INBREEDING, inbreeding) }
            .of(owner::genes_of_two_copies),
        series("form", "share", &topic::FORMS, |all, index| of_gene(all, index, GeneCount::form_share))
            .of(owner::each_form),
        series("males", "share of males", &topic::MALES, |all, species| *all.males.get(species)?)
            .of(owner::species_with_sexes),
        series("eaters", "number", &topic::EATERS, eaters).of(owner::each_way_of_eating),
    ]
}
