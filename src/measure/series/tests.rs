use super::{Owner, SERIES, Series, extra_figures};
use crate::config::{Edit, Thing, World};
use crate::hex::Cell;
use crate::sim::Run;

fn series(column: &str) -> &'static Series {
    SERIES.iter().find(|series| series.column == column).unwrap()
}

/// The first and last tick of each segment.
fn spans(column: &str, run: &Run) -> Vec<[f64; 2]> {
    let segments = series(column).segments(run.history().points(), 0);
    segments.iter().map(|segment| [segment[0][0], segment[segment.len() - 1][0]]).collect()
}

#[test]
fn no_line_crosses_ticks_with_nobody_alive() {
    let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
    run.advance(5);
    let cells = run.world().lattice().cells().collect();
    let _ = run.apply(Edit::Paint { cells, brush: Thing::Empty }).unwrap();
    run.advance(10);
    let cells = (0..20).map(|x| Cell::new(x, 3)).collect();
    let _ = run.apply(Edit::Paint { cells, brush: Thing::Critter(0) }).unwrap();
    run.advance(5);
    assert_eq!(spans("mean_strength", &run), [[0.0, 5.0], [16.0, 20.0]]);
    assert_eq!(spans("meals_per_critter_tick", &run), [[1.0, 5.0], [16.0, 20.0]]);
    assert_eq!(spans("population", &run), [[0.0, 20.0]], "a population of 0 is a figure like any other");
}

#[test]
fn only_measurements_that_are_close_together_are_joined() {
    let mut run = Run::new(World::built_in("pilers").unwrap()).unwrap();
    for tick in 0..=1000 {
        if tick % 4 == 0 && tick <= 100 || tick == 600 {
            run.measure();
        }
        run.step();
    }
    assert_eq!(spans("piles", &run), [[0.0, 100.0], [600.0, 600.0]]);
}

#[test]
fn the_present_value_of_every_series_is_that_of_a_point_of_one_tick() {
    let mut run = Run::new(World::built_in("commons").unwrap()).unwrap();
    run.advance(3);
    run.measure();
    let point = run.history().points().last().unwrap();
    for series in SERIES.iter() {
        for Owner { index, .. } in (series.owners)(run.world()) {
            assert_eq!(series.now(&run, index), Some(series.at(point, index).unwrap()), "{}", series.column);
        }
    }
}

fn run_of(name: &str, ticks: u64) -> Run {
    let mut run = Run::new(World::built_in(name).unwrap()).unwrap();
    run.advance(ticks);
    run
}

fn now(run: &Run, name: &str) -> f64 {
    figure(run, name).unwrap()
}

fn figure(run: &Run, name: &str) -> Option<f64> {
    let owners = |series: &'static Series| (series.owners)(run.world()).into_iter().map(move |owner| (series, owner));
    let (series, owner) =
        SERIES.iter().flat_map(owners).find(|(series, owner)| series.column_of(owner) == name).unwrap();
    series.now(run, owner.index)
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
    assert!(columns("valleys").contains("diet.east.plant diet.west.plant diet.east.berry diet.west.berry"));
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

#[test]
fn a_figure_of_a_species_that_dies_out_is_a_gap_and_never_passes_to_another() {
    let species = |name, sight| format!("[species.{name}]\ncount = 40\nsight = {sight}\nevolves = ['sight']\n");
    let regions = "[regions.west]\narea = [0, 0, 9, 19]\n[regions.east]\narea = [10, 0, 19, 19]";
    let mut run = Run::new((species("ant", 1) + &species("bee", 3) + regions).parse().unwrap()).unwrap();
    let before = run.advance(0);
    assert!(before.fst.is_some() && before.fst == before.species["ant"].fst);
    assert_eq!(["sight.west", "sight.ant.west", "sight.bee.west"].map(|name| now(&run, name)), [1.0, 1.0, 3.0]);

    let cells = run.critters_of(0).map(|ant| ant.at).collect();
    let _ = run.apply(Edit::Paint { cells, brush: Thing::Empty }).unwrap();
    let after = run.advance(0);
    assert_eq!(["fst.ant", "diversity.ant", "sight.west", "sight.ant.west"].map(|name| figure(&run, name)), [None; 4]);
    assert_eq!((after.fst, after.species["bee"].fst), (None, before.species["bee"].fst));
    assert!(after.regions["west"].values.is_empty());
    assert_eq!([after.species["bee"].regions["west"].values["sight"], now(&run, "sight.bee.west")], [3.0; 2]);
}

#[test]
fn a_poisonous_meal_counts_against_the_net_rate() {
    let mut run = run_of("valleys", 0);
    let summary = run.advance(40);
    let meals = |region: &str, food: &str| summary.regions[region].meals[food] as f64;
    let net = meals("west", "plant") + meals("east", "berry") - meals("west", "berry") - meals("east", "plant");
    let points = &run.history().points()[1..];
    let of_point = |point| series("net_meals_per_critter_tick").at(point, 0).unwrap() * point.population(0);
    assert!(meals("west", "berry") > 0.0 && (points.iter().map(of_point).sum::<f64>() - net).abs() < 1e-6);
}
