//! The model's known figures, and what each critter world's `about` promises.

use hexarium::{Summary, World};

use crate::kit::{meal_rates, mean, over_seeds, own_seed, world};

fn twenty(name: &str, settings: &[&str], ticks: u64) -> Vec<Summary> {
    over_seeds(&world(name, settings), 1..=20, |mut run| run.advance(ticks))
}

/// The figures are those of the independent implementation in `benches/peers/krabmaga`, over 40 seeds.
#[track_caller]
fn assert_thrives(runs: Vec<Summary>, strength: f64, births: f64, meals: f64) {
    let survivors: Vec<_> = runs.iter().filter(|run| run.survived).collect();
    let average = |figure: fn(&Summary) -> f64| mean(survivors.iter().map(|run| figure(run)));
    let found = (
        average(|run| run.late_mean_strength.unwrap()),
        average(|run| run.births as f64),
        average(|run| run.meals as f64),
    );
    println!("{} survive: {found:?}", survivors.len());
    assert!(survivors.len() >= 18);
    assert!((found.0 - strength).abs() < 2.0);
    assert!((found.1 / births - 1.0).abs() < 0.08 && (found.2 / meals - 1.0).abs() < 0.08);
}

#[test]
fn random_genomes_starve_in_evol1() {
    let runs = twenty("evol1", &[], 3000);
    assert!(runs.iter().all(|run| !run.survived && run.late_mean_strength.unwrap() < 0.5));
    let (births, meals) =
        (mean(runs.iter().map(|run| run.births as f64)), mean(runs.iter().map(|run| run.meals as f64)));
    println!("{births} births, {meals} meals");
    assert!((births - 12.0).abs() < 6.0 && (meals - 45.0).abs() < 25.0);
}

#[test]
fn random_deciders_get_by_in_evol1() {
    assert_thrives(twenty("evol1", &["decide_randomly=true"], 3000), 74.7, 1506.0, 5042.0);
}

#[test]
fn perfect_genomes_thrive_in_evol1() {
    assert_thrives(twenty("evol1", &["perfect_genomes=true"], 3000), 95.3, 2348.0, 41508.0);
}

#[test]
fn evolution_succeeds_in_the_nursery() {
    assert_thrives(twenty("nursery", &[], 3000), 97.9, 18938.0, 35834.0);
}

#[test]
fn the_ladder_reaches_the_desert_where_a_jump_does_not() {
    let climbed = twenty("ladder", &[], 17_000).iter().filter(|run| run.survived).count();
    let jump = |to: &str| {
        let landed = over_seeds(&world("nursery", &[]), 1..=20, |mut run| {
            run.advance(3000);
            let _ = run.change_props(&world(to, &[])).unwrap();
            run.advance(3000).survived
        });
        landed.into_iter().filter(|&survived| survived).count()
    };
    let (to_evol1, to_desert) = (jump("evol1"), jump("desert"));
    println!("ladder {climbed}, jump to evol1 {to_evol1}, jump to the desert {to_desert}");
    assert!(climbed >= 17 && to_evol1 >= 18 && to_desert <= 3);
}

#[test]
fn the_ladder_ends_on_the_deserts_values() {
    let values = |world: &World| world.to_toml().split_once("[world]").unwrap().1.to_owned();
    let mut run = own_seed("ladder", &[]);
    assert!(values(run.world()).starts_with(&values(&world("nursery", &[]))));
    assert!(run.advance(17_000).survived);
    assert_eq!(values(run.world()), values(&world("desert", &[])));
}

#[test]
fn evol1_and_the_desert_show_what_they_promise() {
    assert!(!own_seed("evol1", &[]).advance(3000).survived);
    assert!(own_seed("evol1", &["decide_randomly=true"]).advance(3000).survived);
    assert!(own_seed("evol1", &["perfect_genomes=true"]).advance(3000).late_mean_strength > Some(90.0));
    assert!(!own_seed("desert", &[]).advance(3000).survived);
}

#[test]
fn meals_climb_in_the_nursery_and_among_rocks() {
    for name in ["nursery", "rocks"] {
        let mut run = own_seed(name, &[]);
        let early = meal_rates(&mut run, 30)[0];
        run.advance(2400);
        let late = meal_rates(&mut run, 500)[0];
        assert!(late > 3.0 * early && late > 0.15, "{name}: {early} then {late}");
    }
}

#[test]
fn a_million_lose_strength_when_they_decide_randomly() {
    let mut run = own_seed("million", &[]);
    let foraging = run.advance(3);
    let _ = run.set(["decide_randomly=true"]).unwrap();
    let aimless = run.advance(8);
    assert_eq!(aimless.population, 1_000_000);
    assert!(foraging.mean_strength > Some(98.0) && aimless.mean_strength < Some(95.0));
}
