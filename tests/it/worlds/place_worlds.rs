//! What the `about` of each world with places and senses promises, over 20 seeds and beside a control.
//!
//! With `--nocapture` these tests print the figures of `docs/model.md`.

use hexarium::{Run, TraitTable, World};

use crate::kit::{diets, meal_rates, mean, median, over_seeds, repository, world};

fn twenty<T: Send>(world: &World, measure: impl Fn(Run) -> T + Sync) -> Vec<T> {
    over_seeds(world, 1..=20, measure)
}

/// A built-in world with one piece of its text replaced.
fn altered(name: &str, old: &str, new: &str) -> World {
    let text = std::fs::read_to_string(repository(&format!("worlds/{name}.toml"))).unwrap();
    assert_eq!(text.matches(old).count(), 1);
    text.replace(old, new).parse().unwrap()
}

#[test]
#[ignore = "run by .ci/worlds"]
fn each_valley_comes_to_eat_its_own_food_unless_offspring_appear_anywhere() {
    let plants_in_west_and_east = |world: &World| {
        twenty(world, |mut run| {
            run.advance(4_000);
            let diets = diets(&mut run, 1_000);
            [diets["west"]["plant"], diets["east"]["plant"]]
        })
    };
    let two_walls = "area = [30, 0, 30, 12]\n[[place]]\nwhat = 'wall'\narea = [30, 16, 30, 29]";
    for world in [world("valleys", &[]), altered("valleys", "area = [30, 0, 30, 29]", two_walls)] {
        let own: Vec<f64> = plants_in_west_and_east(&world).iter().map(|[west, east]| west.min(1.0 - east)).collect();
        let reached = own.iter().filter(|&&share| share >= 0.9).count();
        println!("valleys: the worse side eats {:.3} of its own food; 0.9 in {reached}", median(own.clone()));
        assert!(reached >= 18, "{own:.2?}");
    }
    let mixed = plants_in_west_and_east(&world("valleys", &["dispersal=0"]));
    let difference = median(mixed.iter().map(|[west, east]| (west - east).abs()));
    println!("valleys, dispersal 0: the diets differ by {difference:.3}");
    assert!(difference < 0.2);
}

/// The share of bits in which each pair from the two halves of `islands` differs.
fn differences_across(run: &Run) -> Vec<f64> {
    let side = |is_west: bool| -> Vec<TraitTable> {
        run.critters().filter(|one| (one.at.x < 20) == is_west).filter_map(|one| run.genome_at(one.at)).collect()
    };
    let (west, east) = (side(true), side(false));
    west.iter().flat_map(|a| east.iter().map(|b| f64::from(a.differences(b).unwrap()) / 336.0)).collect()
}

/// Breeding groups of ten or more.
fn species_count(run: &Run) -> usize {
    run.breeding_groups(0).iter().filter(|group| group.len() >= 10).count()
}

#[test]
#[ignore = "run by .ci/worlds"]
fn two_islands_make_two_species_unless_genes_cross() {
    let at_4000 = |world: &World| {
        let runs = twenty(world, |mut run| {
            run.advance(4_000);
            let across = differences_across(&run);
            (mean(across.clone()), across.iter().all(|&share| share > 0.15), species_count(&run) == 1)
        });
        let count = |wanted: fn(&(f64, bool, bool)) -> bool| runs.iter().filter(|run| wanted(run)).count();
        let figures = (median(runs.iter().map(|run| run.0)), count(|run| run.1), count(|run| run.2));
        println!("islands: difference, seeds in which no pair can breed, seeds with one species: {figures:.3?}");
        figures
    };
    let (difference, parted, _) = at_4000(&world("islands", &[]));
    assert!(difference > 0.33 && parted >= 18);
    let no_wall = altered("islands", "[[place]]\nwhat = \"wall\"\narea = [20, 0, 20, 19]\n", "");
    for control in [no_wall, world("islands", &["dispersal=0"])] {
        let (difference, _, whole) = at_4000(&control);
        assert!(difference < 0.17 && whole >= 18);
    }
}

#[test]
#[ignore = "run by .ci/worlds"]
fn when_the_wall_falls_the_two_species_stay_apart_until_one_dies_out() {
    let runs = twenty(&world("islands", &[]), |mut run| {
        run.advance(4_500);
        let mut is_western: std::collections::HashMap<u64, bool> =
            run.critters().map(|one| (one.id, one.at.x < 20)).collect();
        run.record_events(true);
        while run.tick() < 20_000 {
            run.step();
            for event in run.events() {
                if let hexarium::Event::Birth { who, parents: [Some(one), Some(other)], .. } = event {
                    if is_western[one] != is_western[other] {
                        return None;
                    }
                    is_western.insert(who.id, is_western[one]);
                }
            }
            let westerners = || run.critters().filter(|one| is_western[&one.id]).count();
            if run.tick() % 100 == 0 && westerners() % 120 == 0 {
                break;
            }
        }
        Some(run.tick())
    });
    let ends: Vec<u64> = runs.iter().flatten().copied().filter(|&tick| tick < 20_000).collect();
    println!("islands: one dies out without a single hybrid at ticks {ends:?}");
    assert!(ends.len() >= 16, "{runs:?}");
}

#[test]
#[ignore = "run by .ci/worlds"]
fn eyes_evolve_in_the_light_and_are_lost_in_the_dark_if_they_cost() {
    let sight = |settings: &[&str], ticks: u64| {
        let runs = twenty(&world("cave", settings), |mut run| {
            let regions = run.advance(ticks).regions;
            ["light", "cave"].map(|region| regions[region].values["sight"])
        });
        let [light, dark] = [0, 1].map(|side| median(runs.iter().map(|run| run[side])));
        let apart = runs.iter().filter(|&&[light, dark]| light > 2.0 && dark < 1.2).count();
        println!("cave {settings:?}: sight {light:.2} in the light and {dark:.2} in the dark; apart in {apart}");
        (dark, apart)
    };
    assert!(sight(&[], 40_000).1 >= 17);
    assert!(sight(&["sight=4"], 20_000).0 < 1.2);
    assert!(sight(&["sight=4", "sight_cost=0"], 20_000).0 > 2.5);
}

#[test]
#[ignore = "run by .ci/worlds"]
fn a_mutation_rate_that_can_evolve_falls_and_meals_rise() {
    let [evolving, fixed] = [&[][..], &["step_rate=0"]].map(|settings| {
        let runs = twenty(&world("mutators", settings), |mut run| {
            run.advance(12_000);
            (meal_rates(&mut run, 3_000)[0], run.advance(0).species["critter"].values["mutation_rate"])
        });
        let low = runs.iter().filter(|run| run.1 < 0.001).count();
        (median(runs.iter().map(|run| run.0)), median(runs.iter().map(|run| run.1)), low)
    });
    println!("mutators: meals, rate, seeds under 0.001: {evolving:?}; fixed {fixed:?}");
    assert!(evolving.1 < 0.001 && evolving.2 >= 15 && fixed.2 == 0);
    assert!(evolving.0 > 3.0 * fixed.0);
}
