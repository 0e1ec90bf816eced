//! What the `about` of `wilds` promises, over 20 seeds and beside a control.

use std::collections::BTreeMap;

use hexarium::{Cell, Event, Run, Thing};

use crate::kit::{mean, over_seeds, sampled, world};

fn value(run: &Run, at: Cell, key: &str) -> f64 {
    run.own_values_at(at).into_iter().find(|&(name, _)| name == key).unwrap().1
}

fn cells_by_diet(run: &Run, is_wanted: impl Fn(f64) -> bool) -> Vec<Cell> {
    run.critters().map(|critter| critter.at).filter(|&at| is_wanted(value(run, at, "diet"))).collect()
}

fn hunters(run: &Run) -> f64 {
    cells_by_diet(run, |diet| diet > 0.5).len() as f64
}

fn grazers(run: &Run) -> Vec<Cell> {
    cells_by_diet(run, |diet| diet < 0.2)
}

/// The hunters that, in some more ticks, take three prey or more, and most of whose prey are hunters.
fn hunters_of_hunters(mut run: Run, ticks: u64) -> usize {
    let (mut diets, mut meals) = (BTreeMap::new(), BTreeMap::<u64, [u32; 2]>::new());
    run.record_events(true);
    for _ in 0..ticks {
        diets.extend(run.critters().map(|critter| (critter.id, value(&run, critter.at, "diet"))));
        run.step();
        for event in run.events() {
            if let Event::Meal { who, prey: Some(prey), .. } = event {
                meals.entry(who.id).or_default()[usize::from(diets[&prey.id] > 0.5)] += 1;
            }
        }
    }
    meals
        .iter()
        .filter(|&(id, &[others, hunters])| diets[id] > 0.5 && others + hunters >= 3 && hunters > others)
        .count()
}

#[test]
#[ignore = "it takes too long; .ci/worlds runs it"]
fn grazers_become_a_food_web_and_do_so_again_when_its_hunters_are_erased() {
    let runs = over_seeds(&world("wilds", &[]), 1..=20, |mut run| {
        let first = (1..=100).find(|_| sampled(&mut run, 1, 100, hunters) >= 50.0).map(|hundreds| 100 * hundreds);
        run.advance(10_000 - run.tick());
        let counts: Vec<_> =
            (0..20).map(|_| [sampled(&mut run, 1, 500, hunters), grazers(&run).len() as f64]).collect();
        let [hunting, grazing] = [0, 1].map(|kind| mean(counts.iter().map(|counts| counts[kind])));
        let largest = run.critters().map(|critter| value(&run, critter.at, "size")).fold(0.0, f64::max);
        let shade = |region| {
            mean(grazers(&run).into_iter().filter(|&at| run.region_at(at) == region).map(|at| value(&run, at, "shade")))
        };
        let (shades, greater) = ([shade(None), shade(Some(0))], hunters_of_hunters(run.clone(), 100));
        run.paint(cells_by_diet(&run, |diet| diet >= 0.2), Thing::Empty).unwrap();
        let again = (1..=50).find(|_| sampled(&mut run, 1, 100, hunters) >= 50.0).map(|hundreds| 100 * hundreds);
        println!(
            "50 hunters at {first:?}; {hunting:.0} hunters up to size {largest:.0}, {grazing:.0} grazers of shades {shades:.2?}; {greater} live on hunters; again after {again:?}"
        );
        [hunting >= 50.0 && grazing >= 200.0, greater >= 2, again.is_some(), shades[1] > shades[0] + 0.2]
    });
    let [webs, greater, again, hidden] = [0, 1, 2, 3].map(|claim| runs.iter().filter(|run| run[claim]).count());
    println!(
        "wilds: a food web in {webs}, hunters of hunters in {greater}, hunters again in {again}, two shades in {hidden}"
    );
    assert!(webs >= 17 && greater >= 12 && again >= 16 && hidden >= 17);
}

#[test]
#[ignore = "it takes too long; .ci/worlds runs it"]
fn there_are_no_hunters_where_meat_is_poor() {
    let strays = over_seeds(&world("wilds", &["meat=0.1"]), 1..=20, |mut run| {
        run.advance(3000);
        sampled(&mut run, 10, 100, hunters)
    });
    println!("wilds with meat 0.1: {strays:.1?} critters with a diet over 0.5");
    assert!(strays.iter().all(|&strays| strays < 10.0), "a few mutants are born, and starve");
}
