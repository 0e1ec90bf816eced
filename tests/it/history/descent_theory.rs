//! Families against population genetics. Each bound is about three standard errors wide.

use hexarium::{Event, Run, World};
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, Discrete};

use crate::kit::{mean, over_seeds, own_seed, world};

/// Runs until a family is fixed. Returns its place in the file, and the generations: births for each critter.
fn winner(mut run: Run) -> (usize, f64) {
    loop {
        if let Some(fixed) = run.families().unwrap().named().position(|(_, family)| family.fixed_at.is_some()) {
            let figures = run.census().species[0];
            return (fixed, figures.births as f64 / f64::from(figures.population));
        }
        assert!(run.tick() < 100_000, "seed {} is undecided", run.seed());
        run.step();
    }
}

fn wins(world: &World, seeds: u64) -> Vec<f64> {
    let winners = over_seeds(world, 1..=seeds, |run| winner(run).0);
    let rate = |family| mean(winners.iter().map(|&winner| f64::from(winner == family)));
    (0..world.family_names().len()).map(rate).collect()
}

#[track_caller]
fn assert_rates(found: &[f64], due: &[f64], seeds: u64) {
    let is_close = |(found, due): (&f64, &f64)| (found - due).abs() < 3.0 * (due * (1.0 - due) / seeds as f64).sqrt();
    assert!(found.len() == due.len() && found.iter().zip(due).all(is_close), "{found:?}");
}

#[test]
fn a_neutral_family_is_fixed_as_often_as_its_share_at_the_start() {
    let small = ["critters.count=20", "width=10", "height=10"];
    assert_rates(&wins(&world("drift", &small), 500), &[0.2; 5], 500);
    let uneven = world("drift", &small).set(["family.amber.count=10", "family.blue.count=1"]).unwrap();
    assert_rates(&wins(&uneven, 500), &[0.5, 0.05, 0.15, 0.15, 0.15], 500);
}

#[test]
#[ignore = "run by .ci/worlds"]
fn the_generations_to_fixation_grow_in_proportion_to_the_population() {
    for critters in [10, 20, 40, 80] {
        let world = world("drift", &[&format!("critters.count={critters}")]);
        let generations = mean(over_seeds(&world, 1..=200, |run| winner(run).1));
        // For a family that starts at the share p and is fixed, Moran's model gives -N (1 - p) ln(1 - p) / p.
        let moran = -f64::from(critters) * 0.8 * 0.8f64.ln() / 0.2;
        // Mating is by neighbours here, and fixation comes up to a sixth sooner.
        assert!(
            (0.8..1.2).contains(&(generations / moran)),
            "{critters} critters: {generations:.1}, against {moran:.1}"
        );
    }
}

#[test]
fn twins_under_selection_win_half_each() {
    let twins = "base = 'rivals'\nfamily = [{ name = 'a', genomes = 'perfect' }, { name = 'b', genomes = 'perfect' }]";
    let world = twins.parse::<World>().unwrap().set(["critters.count=24", "width=12", "height=12", "plants.count=36"]);
    assert_rates(&wins(&world.unwrap(), 400), &[0.5, 0.5], 400);
}

#[test]
fn in_rivals_the_designed_win_nearly_always_but_only_by_their_numbers_when_all_decide_randomly() {
    assert!(wins(&world("rivals", &[]), 40)[0] >= 0.9);
    assert_rates(&wins(&world("rivals", &["decide_randomly=true"]), 150), &[0.1, 0.9], 150);
}

#[test]
fn the_flips_at_a_birth_are_binomial() {
    let (mut run, mut counts) = (own_seed("nursery", &[]), [0.0; 8]);
    run.record_descent(true);
    while run.census().species[0].births < 20_000 {
        run.step();
        for event in run.events() {
            if let Event::Birth { inheritance: Some(inheritance), .. } = event {
                counts[inheritance.flipped().count().min(7)] += 1.0;
            }
        }
    }
    let (binomial, births) = (Binomial::new(0.005, 336).unwrap(), counts.iter().sum::<f64>());
    let chance = |flips: u64| if flips < 7 { binomial.pmf(flips) } else { (7..=336).map(|k| binomial.pmf(k)).sum() };
    let misfit: f64 = (0..)
        .zip(counts)
        .map(|(flips, count)| (count - births * chance(flips)).powi(2) / (births * chance(flips)))
        .sum();
    assert!(ChiSquared::new(7.0).unwrap().sf(misfit) > 0.003, "{counts:?}");
}
