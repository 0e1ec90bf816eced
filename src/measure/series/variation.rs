//! The series of regions, diets, breeding groups and values that evolve. Each has owners only in a world that uses it.

use super::{Hue, Owner, Sampling, Series, Stroke, each_species};
use crate::config::{Evolvable, Thing, World};
use crate::measure::topic::{self, Topic};
use crate::sim::{Point, Variation};

const SIGHT: usize = Evolvable::place_of("sight");
const MUTATION_RATE: usize = Evolvable::place_of("mutation_rate");

pub(super) const GROUPS: Series =
    extra("groups", "breeding groups", &topic::GROUPS, species_with_groups, |point, species| {
        Some(measured(point)?.species.get(species)?.groups.into())
    })
    .dashed();

pub(super) const LARGE_GROUPS: Series =
    extra("large_groups", "groups of five or more", &topic::GROUPS, species_with_groups, |point, species| {
        Some(measured(point)?.species.get(species)?.large_groups.into())
    });

pub(super) const FST: Series = extra("fst", "F_ST", &topic::FST, species_among_regions, |point, species| {
    measured(point)?.species.get(species)?.fst
});

pub(super) const POPULATION_BY_REGION: Series =
    extra("population", "population", &topic::REGIONS, each_region, |point, region| {
        Some(measured(point)?.regions.get(region)?.population.into())
    });

pub(super) const DIET: Series =
    extra("diet", "share of meals", &topic::DIET, each_food_in_each_region, |point, index| {
        let (region, food) = (index / FOODS, index % FOODS);
        measured(point)?.diets.get(region)?.get(food).copied()
    });

pub(super) const SIGHTS: [Series; 2] = evolved::<SIGHT>("sight", "mean sight", &topic::SIGHT);
pub(super) const MUTATION_RATES: [Series; 2] =
    evolved::<MUTATION_RATE>("mutation_rate", "mean mutation rate", &topic::MUTATION_RATE);

/// The index of a diet's owner is its region times this, plus its food.
const FOODS: usize = crate::config::MAX_FOODS;

const fn extra(
    column: &'static str,
    name: &'static str,
    topic: &'static Topic,
    owners: fn(&World) -> Vec<Owner>,
    value: fn(&Point, usize) -> Option<f64>,
) -> Series {
    let plain = Series::new(column, name, topic, value);
    Series { owners, sampling: Sampling::OnRequest, is_swept: |_, _| true, is_extra: true, ..plain }
}

impl Series {
    const fn dashed(self) -> Self {
        Self { stroke: Stroke::Dashed, ..self }
    }
}

/// The mean of the value at a place in `EVOLVABLE`: in each species, and in each region.
const fn evolved<const PLACE: usize>(column: &'static str, name: &'static str, topic: &'static Topic) -> [Series; 2] {
    let of_species = |point: &Point, species: usize| measured(point)?.species.get(species)?.means[PLACE];
    let in_region = |point: &Point, region: usize| measured(point)?.regions.get(region)?.means[PLACE];
    let regions =
        |world: &World| if species_that_evolve::<PLACE>(world).is_empty() { vec![] } else { each_region(world) };
    [
        Series { hue: Hue::Ink, ..extra(column, name, topic, species_that_evolve::<PLACE>, of_species) },
        extra(column, name, topic, regions, in_region),
    ]
}

fn measured(point: &Point) -> Option<&Variation> {
    point.measures.as_ref()?.variation.as_deref()
}

fn species_where(world: &World, holds: impl Fn(usize) -> bool) -> Vec<Owner> {
    each_species(world).into_iter().filter(|owner| holds(owner.index)).collect()
}

fn species_with_groups(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.has_breeding_groups(species))
}

fn species_among_regions(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.regions().len() > 1 && world.species()[species].has_genome())
}

fn species_that_evolve<const PLACE: usize>(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.species()[species].evolving().any(|(place, _)| place == PLACE))
}

fn each_region(world: &World) -> Vec<Owner> {
    let owner = |(index, name): (usize, &str)| Owner { region: Some(index), ..Owner::new(index, Some(name.into())) };
    world.region_names().enumerate().map(owner).collect()
}

/// Or, in a world without regions, each food. There are none where plants are the only food.
fn each_food_in_each_region(world: &World) -> Vec<Owner> {
    let places = if world.regions().is_empty() { vec![Owner::new(0, None)] } else { each_region(world) };
    let foods = (0..=world.foods().len()).filter(|_| !world.foods().is_empty());
    let owner = |food: usize, place: &Owner| Owner {
        index: place.index * FOODS + food,
        food: Some((food, world.name_of(Thing::of_food(food)).into())),
        ..place.clone()
    };
    foods.flat_map(|food| places.iter().map(move |place| owner(food, place))).collect()
}

#[cfg(test)]
mod tests {
    use crate::config::World;
    use crate::measure::series::{SERIES, Series, extra_figures};
    use crate::sim::Run;

    fn run_of(name: &str, ticks: u64) -> Run {
        let mut run = Run::new(World::built_in(name).unwrap()).unwrap();
        run.advance(ticks);
        run
    }

    fn now(run: &Run, name: &str) -> f64 {
        let owners =
            |series: &'static Series| (series.owners)(run.world()).into_iter().map(move |owner| (series, owner));
        let (series, owner) =
            SERIES.iter().flat_map(owners).find(|(series, owner)| series.column_of(owner) == name).unwrap();
        series.now(run, owner.index).unwrap()
    }

    #[test]
    fn a_world_has_only_the_figures_that_it_uses() {
        let columns = |name| {
            let figures = extra_figures(&World::built_in(name).unwrap());
            figures.iter().map(|(series, owner)| series.column_of(owner)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(columns("nursery") + &columns("ocean"), "");
        assert_eq!(columns("mutators"), "mutation_rate");
        assert_eq!(columns("islands"), "groups large_groups fst population.east population.west");
        assert_eq!(columns("cave"), "fst population.cave population.light sight sight.cave sight.light");
        assert!(columns("valleys").ends_with("diet.east.plant diet.west.plant diet.east.berry diet.west.berry"));
    }

    #[test]
    fn the_figures_are_those_of_the_summary() {
        let mut run = run_of("cave", 0);
        let _ = run.set(["step_rate=1"]).unwrap();
        let summary = run.advance(150);
        assert!(summary.species["critter"].values["sight"] > 0.0);
        assert_eq!(now(&run, "sight"), summary.species["critter"].values["sight"]);
        assert_eq!(now(&run, "sight.cave"), summary.regions["cave"].values["sight"]);
        assert_eq!(now(&run, "population.light"), f64::from(summary.regions["light"].population));
        assert_eq!(Some(now(&run, "fst")), summary.fst);
    }

    #[test]
    fn a_diet_is_that_of_the_last_ten_periods_also_after_a_save() {
        let mut run = run_of("valleys", 0);
        let before = run.advance(100).regions["west"].meals.clone();
        let after = run.advance(195).regions["west"].meals.clone();
        let [berries, plants] = ["berry", "plant"].map(|food| (after[food] - before[food]) as f64);
        let mut save = Vec::new();
        run.encode(&mut save).unwrap();
        let resumed = Run::decode(&mut std::io::Read::take(&save[..], save.len() as u64), &Default::default()).unwrap();
        assert_eq!([&run, &resumed].map(|run| now(run, "diet.west.berry")), [berries / (berries + plants); 2]);
    }
}
