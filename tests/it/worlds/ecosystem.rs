//! Learners, food chains and builders, over 20 seeds. The first is each world's own.

use hexarium::{Action, Brain, Luck, Run, Senses, Texture, TraitTable, World, register_brain};

use crate::kit::{Folder, assert_has, meal_rates, mean, over_seeds, own_seed, world};

fn late_meals(settings: &[&str], seeds: u64) -> Vec<f64> {
    over_seeds(&world("learners", settings), 1..=seeds, |mut run| {
        run.advance(4000);
        meal_rates(&mut run, 1000)[0]
    })
}

#[test]
fn learners_forage_almost_as_well_as_the_perfect_genome() {
    let (linear, myopic) = (late_meals(&[], 20), late_meals(&["discount=0"], 4));
    let hidden = late_meals(&["hidden_units=16"], 2);
    println!("linear {}, discount 0 {}, hidden {}", mean(linear.clone()), mean(myopic.clone()), mean(hidden.clone()));
    assert!(linear.iter().all(|&rate| rate >= 0.35), "{linear:?}");
    assert!(myopic.iter().all(|&rate| rate < 0.2) && hidden.iter().all(|&rate| rate > 0.3));
}

#[test]
fn learners_can_be_made_to_decide_randomly() {
    let mut run = own_seed("learners", &[]);
    run.advance(1000);
    let _ = run.set(["decide_randomly=true"]).unwrap();
    assert!(meal_rates(&mut run, 500)[0] < 0.05);
}

#[test]
fn weights_that_blow_up_are_reported_and_leave_no_nan() {
    let folder = Folder::new();
    let outcome =
        folder.run("run learners --ticks 2000 --set learning_rate=1 --set discount=1 --json --csv a.csv --dump a.json");
    assert_has(&outcome.err, &["blew up", "learning_rate"]);
    for text in [outcome.out, folder.text("a.csv"), folder.text("a.json")] {
        assert!(!text.contains("NaN") && !text.contains("inf"));
    }
}

#[test]
fn learners_lead_and_evolvers_improve() {
    let mut run = own_seed("nature-nurture", &[]);
    let early = meal_rates(&mut run, 300);
    run.advance(4000);
    let late = meal_rates(&mut run, 700);
    assert!(early[1] > early[0] && late[1] > late[0] && late[0] > 2.0 * early[0], "{early:?} {late:?}");
}

#[test]
fn in_the_pond_only_the_great_shark_eats_the_puffer() {
    let (folder, mut puffers) = (Folder::new(), 0);
    for seed in 1..=10 {
        for line in folder.ok(&format!("run pond --ticks 20000 --seed {seed} --events -")).lines() {
            if line.contains(r#""food":"puffer""#) {
                assert_has(line, &[r#""species":"great-shark""#]);
                puffers += 1;
            }
        }
    }
    assert!(puffers >= 5);
    let left = |run: &mut Run, ticks| {
        run.advance(ticks).species.values().map(|species| species.population).collect::<Vec<_>>()
    };
    let mut run = own_seed("pond", &[]);
    assert_eq!([0, 5000].map(|ticks| left(&mut run, ticks)), [[2, 1, 1, 1], [0, 1, 1, 0]]);
}

/// The delay, among those allowed, at which `later` most resembles `earlier`, and their correlation then.
fn delay(earlier: &[f64], later: &[f64], allowed: std::ops::Range<usize>) -> (f64, f64) {
    let centred = |series: &[f64]| {
        let middle = mean(series.iter().copied());
        let spread = mean(series.iter().map(|value| (value - middle).powi(2))).sqrt();
        series.iter().map(|value| (value - middle) / spread).collect::<Vec<_>>()
    };
    let (earlier, later) = (centred(earlier), centred(later));
    let likeness = allowed.map(|delay| (delay as f64, mean(earlier.iter().zip(&later[delay..]).map(|(a, b)| a * b))));
    likeness.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn the_ocean_lasts_and_cycles() {
    const EVERY: usize = 40;
    let cycles = over_seeds(&world("ocean", &[]), 1..=20, |mut run| {
        let (mut fish, mut sharks, mut plants) = (Vec::new(), Vec::new(), 0);
        for _ in 0..20_000 / EVERY {
            let now = run.advance(EVERY as u64);
            fish.push(f64::from(now.species["fish"].population));
            sharks.push(f64::from(now.species["shark"].population));
            plants = now.plants;
        }
        let lasted = plants > 0 && fish.last() > Some(&0.0) && sharks.last() > Some(&0.0);
        lasted.then(|| (delay(&fish, &fish, 400 / EVERY..1600 / EVERY), delay(&fish, &sharks, 0..900 / EVERY)))
    });
    assert!(cycles[0].is_some());
    let cycles: Vec<_> = cycles.into_iter().flatten().collect();
    let period = mean(cycles.iter().map(|(period, _)| period.0)) * EVERY as f64;
    let lag = mean(cycles.iter().map(|(_, lag)| lag.0)) * EVERY as f64;
    println!("{} last, period {period}, lag {lag}", cycles.len());
    assert!(cycles.len() >= 18 && cycles.iter().all(|(period, lag)| period.1 > 0.3 && lag.1 > 0.5), "{cycles:?}");
    assert!((800.0..1200.0).contains(&period) && (220.0..420.0).contains(&lag));
}

/// Meals per critter-tick of 60 of a species' genomes among evol1's plants, with no costs and no mating.
fn in_the_arena(run: &Run, species: usize) -> f64 {
    let genomes: Vec<TraitTable> =
        run.critters().filter(|critter| critter.species == species).filter_map(|critter| critter.genome).collect();
    let sample: Vec<String> = (0..60).map(|nth| genomes[nth * genomes.len() / 60].to_string()).collect();
    let costs = "move_cost = 0\nturn_cost = 0\nrest_cost = 0\nbump_cost = 0";
    let arena = format!("[critters]\nevolve = false\nbrain = 'genome'\n{costs}\ngenomes = {sample:?}");
    meal_rates(&mut Run::new(arena.parse().unwrap()).unwrap(), 500)[0]
}

#[test]
fn on_the_reef_both_last_and_both_learn_to_forage() {
    let rates = over_seeds(&world("reef", &[]), 1..=20, |mut run| {
        let founders = [0, 1].map(|species| in_the_arena(&run, species));
        let coexist = run.advance(20_000).species.values().all(|species| species.population > 0);
        coexist.then(|| [0, 1].map(|species| (founders[species], in_the_arena(&run, species))))
    });
    assert!(rates[0].is_some());
    let rates: Vec<_> = rates.into_iter().flatten().collect();
    for species in 0..2 {
        println!(
            "{} coexist; {} then {}",
            rates.len(),
            mean(rates.iter().map(|rates| rates[species].0)),
            mean(rates.iter().map(|rates| rates[species].1))
        );
    }
    assert!(
        rates.len() >= 18 && rates.iter().flatten().all(|(founders, evolved)| *evolved > 3.0 * founders),
        "{rates:?}"
    );
}

/// The piles at ticks 0 and 20,000, and who is left, for each seed. No block is lost.
fn piling(name: &str, settings: &[&str]) -> Vec<(f64, f64, u32)> {
    over_seeds(&world(name, settings), 1..=20, |mut run| {
        let (start, end) = (run.advance(0), run.advance(20_000));
        assert_eq!(end.blocks, 150);
        (start.piles.into(), end.piles.into(), end.population)
    })
}

#[test]
fn pilers_make_few_piles_of_many() {
    let runs = piling("pilers", &[]);
    let (start, end) = (mean(runs.iter().map(|run| run.0)), mean(runs.iter().map(|run| run.1)));
    println!("from {start} piles to {end}");
    assert!((start - 109.0).abs() < 4.0 && runs.iter().all(|run| run.1 < 45.0));
}

#[test]
fn hungry_pilers_stay_alive_and_still_pile() {
    let runs = piling("hungry-pilers", &[]);
    println!("from {} piles to {}", mean(runs.iter().map(|run| run.0)), mean(runs.iter().map(|run| run.1)));
    assert!(runs.iter().all(|&(start, end, alive)| alive == 20 && end < 0.6 * start), "{runs:?}");
    assert!(piling("hungry-pilers", &["species.bot.hungry_below=0"]).iter().all(|run| run.2 == 0));
}

/// From a map: the share of touching blocks that match, and the size of each connected group.
fn heaps(map: &str) -> (f64, Vec<usize>) {
    let rows: Vec<Vec<&str>> = map.lines().map(|row| row.split_whitespace().collect()).collect();
    let is_block = |&(x, y): &(usize, usize)| "B23".contains(rows[y][x]);
    let touching = |(x, y): (usize, usize)| {
        let steps = [(1, 0), (39, 0), (y % 2, 1), (39 + y % 2, 1), (y % 2, 39), (39 + y % 2, 39)];
        steps.map(|(dx, dy)| ((x + dx) % 40, (y + dy) % 40)).into_iter().filter(is_block)
    };
    let mut left: std::collections::BTreeSet<_> =
        (0..1600).map(|cell| (cell % 40, cell / 40)).filter(is_block).collect();
    let pairs = left.iter().flat_map(|&block| touching(block).map(move |other| (block, other)));
    let matching = mean(pairs.map(|(a, b)| f64::from(rows[a.1][a.0] == rows[b.1][b.0])));
    let mut sizes = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut open, mut size) = (vec![first], 0);
        while let Some(block) = open.pop() {
            open.extend(touching(block).filter(|other| left.remove(other)));
            size += 1;
        }
        sizes.push(size);
    }
    (matching, sizes)
}

#[test]
fn sorters_part_the_colours_into_about_three_heaps() {
    let runs = over_seeds(&world("sorters", &[]), 1..=20, |mut run| {
        let piles = run.advance(20_000).piles;
        let (matching, sizes) = heaps(&run.to_map());
        assert_eq!(sizes.len(), piles as usize);
        (matching, sizes.iter().filter(|&&size| size >= 10).count() as f64, f64::from(piles))
    });
    let heaps = mean(runs.iter().map(|run| run.1));
    println!(
        "{} match, {heaps} heaps of ten or more, {} piles",
        mean(runs.iter().map(|run| run.0)),
        mean(runs.iter().map(|run| run.2))
    );
    assert!(runs.iter().all(|run| run.0 > 0.9) && (2.5..4.0).contains(&heaps), "{runs:?}");
}

#[test]
fn every_kind_lives_on_the_commons() {
    let mut run = own_seed("commons", &[]);
    let (start, end) = (run.advance(0), run.advance(10_000));
    assert!(end.survived && end.species.len() == 5 && end.piles < start.piles / 2, "{end:?}");
}

#[test]
fn a_registered_brain_decides_remembers_and_is_saved() {
    struct Counter;
    impl Brain for Counter {
        fn memory(&self) -> usize {
            1
        }

        fn decide(&self, senses: &Senses, memory: &mut [f32], _: &mut Luck) -> Action {
            memory[0] += 1.0;
            if memory[0] <= 5.0 && senses.textures[0] == Texture::Empty { Action::Move } else { Action::Rest }
        }
    }
    register_brain("counter", Counter).unwrap();
    assert!(register_brain("Counter", Counter).is_err());
    let text = "plants.count = 0\ncritters = { count = 1, brain = 'counter' }\nplace = [{ what = 'critter', at = [0, 0], heading = 0 }]";
    let (mut run, mut save) = (Run::new(text.parse::<World>().unwrap()).unwrap(), Vec::new());
    run.advance(3);
    run.write_save(&mut save).unwrap();
    let mut run = Run::read_save(std::io::Cursor::new(save)).unwrap();
    run.advance(10);
    assert_eq!(run.critters().next().unwrap().at.x, 5);
}
