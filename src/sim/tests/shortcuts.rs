//! The shortcuts give exactly what the rules give.

use rayon::prelude::*;

use super::random_worlds::{random_edit, random_world};
use super::*;
use crate::brain::Luck;
use crate::config::Attributes;

impl Run {
    fn without_shortcuts(mut self) -> Self {
        self.shortcuts.enabled = false;
        self.shortcuts.prepare(&mut self.state, self.values.world());
        self
    }
}

#[test]
fn random_worlds_run_alike_with_and_without_shortcuts_whoever_listens() {
    let births = (0..300).into_par_iter().map(|seed| {
        let luck = &mut Luck::new(seed);
        let mut fast = Run::new(random_world(luck)).unwrap();
        if luck.chance(0.5) {
            fast = fast.in_narrow_bands();
            fast.state.threaded_from = usize::MAX;
        }
        let (mut plain, listening) = (fast.clone().without_shortcuts(), luck.chance(0.3));
        plain.record_events(true);
        fast.record_events(listening);
        for tick in 0..80 {
            if luck.chance(0.05) {
                let edit = random_edit(luck, &fast);
                let watched: Vec<u64> = fast.critters().step_by(7).map(|critter| critter.id).collect();
                assert_eq!(fast.apply(edit.clone()), plain.apply(edit));
                [&mut fast, &mut plain].into_iter().for_each(|run| run.watch(&watched));
            }
            fast.step();
            plain.step();
            assert_eq!(fast.state_hash(), plain.state_hash(), "seed {seed}, tick {tick}\n{}", fast.origin().to_toml());
            assert!(!listening || fast.events() == plain.events(), "seed {seed}, tick {tick}");
        }
        fast.assert_sound();
        plain.assert_sound();
        fast.census().total().births
    });
    assert!(births.filter(|&births| births > 10).count() > 100, "too few worlds are lively");
}

#[test]
fn fast_matings_tell_of_the_cuts_and_flips_that_the_rule_does() {
    let world = World::built_in("nursery").unwrap().set(["crossover_rate=0.5", "mutation_rate=0.02"]).unwrap();
    let mut fast = Run::new(world).unwrap();
    let mut plain = fast.clone().without_shortcuts();
    for _ in 0..300 {
        for run in [&mut fast, &mut plain] {
            run.record_descent(true);
            run.step();
        }
        assert_eq!(fast.events(), plain.events());
    }
    assert!(fast.census().total().births > 500);
}

#[test]
fn worlds_with_regions_eyes_and_bodies_run_alike_with_and_without_shortcuts() {
    for (name, settings) in [
        ("valleys", &["mutation_rate=0.02"][..]),
        ("islands", &["mate_within=0.01"]),
        ("islands", &["replace=random", "height=40", "critters.count=300"]),
        ("cave", &["sight=6", "edges=wrap"]),
        ("wilds", &[]),
    ] {
        let mut fast = Run::new(World::built_in(name).unwrap().set(settings).unwrap()).unwrap();
        let mut plain = fast.clone().without_shortcuts();
        assert_eq!(fast.advance(200), plain.advance(200), "{name} {settings:?}");
        assert!(fast.census().total().births > 100, "{name} {settings:?}");
    }
}

#[test]
fn values_given_to_the_living_count_from_the_next_turn() {
    for (name, key, value) in [("wilds", "size", 9.0), ("wilds", "diet", 0.6), ("cave", "sight", 5.0)] {
        let fast = Run::new(World::built_in(name).unwrap()).unwrap();
        let hashes = [fast.clone().without_shortcuts(), fast].map(|mut run| {
            run.step();
            let ids = Vec::from_iter(run.critters().step_by(2).map(|critter| critter.id));
            let values = [(key.into(), vec![value; ids.len()])].into();
            run.update(&ids, Attributes { values, ..Attributes::default() }).unwrap();
            (0..30).for_each(|_| run.step());
            run.state_hash()
        });
        assert_eq!(hashes[0], hashes[1], "{name}, {key}");
    }
}

#[test]
fn a_species_with_an_operator_of_its_own_takes_plain_turns() {
    let resting = crate::brain::Operators::new().decide(|_: &_, _: &_, _: &mut _| Action::Rest);
    let mut run = Run::new(World::built_in("nursery").unwrap().with_operators(resting).unwrap()).unwrap();
    let map = run.to_map();
    assert_eq!((run.advance(20).mean_strength, run.to_map()), (Some(80.0), map));
}

#[test]
fn a_far_dispersal_replaces_those_that_the_walk_would() {
    for seed in 0..48 {
        let luck = &mut Luck::new(seed);
        let settings = [
            format!("width={}", [3, 30, 41][seed as usize % 3]),
            format!("height={}", 40 + luck.below(4)),
            format!("edges={}", ["wrap", "walls"][luck.index(2)]),
            format!("replace={}", ["weakest", "random"][luck.index(2)]),
            format!("dispersal={}", [13, 25, 30, 1000][luck.index(4)]),
            format!("critters.count={}", [60, 300, 300][seed as usize % 3]),
            "plants.count=20".into(),
        ];
        let mut fast = Run::new(World::built_in("nursery").unwrap().set(&settings).unwrap()).unwrap();
        let mut plain = fast.clone().without_shortcuts();
        // Each round adds a wall, which may be a single cell or cut the world in two.
        for _ in 0..4 {
            assert_eq!(fast.advance(5), plain.advance(5), "{settings:?}");
            let lattice = fast.world().lattice();
            let start = Cell::new(luck.below(lattice.width.into()) as u16, luck.below(40) as u16);
            let (heading, length) = (crate::hex::Heading::new(luck.index(6)), [1, 12, 30][luck.index(3)]);
            let cells = std::iter::successors(Some(start), |&cell| lattice.neighbour(cell, heading)).take(length);
            let wall = crate::config::Edit::Wall(cells.collect());
            assert_eq!(fast.apply(wall.clone()), plain.apply(wall));
        }
        assert!(fast.census().total().births > 20);
    }
}

#[test]
fn a_far_dispersal_in_a_large_world_follows_offspring_that_die_or_disperse_otherwise() {
    for (replace, dispersal) in [("weakest", 13), ("random", 14), ("weakest", 40), ("random", 90)] {
        let text = format!(
            r#"
            base = "nursery"
            world = {{ width = 401, height = 333 }}
            critters = {{ count = 0, replace = "{replace}", dispersal = {dispersal}, viability = 0.7 }}
            place = [{{ what = "critter", area = [0, 0, 29, 19] }}, {{ what = "wall", area = [35, 5, 35, 30] }}]
            genes.range.alleles = {{ A = 0.5, B = 0.5 }}
            genes.range.forms.near = {{ genotypes = ["A/A"], dispersal = 3 }}
            genes.range.forms.usual = {{ genotypes = ["A/B"] }}
            genes.range.forms.choosy = {{ genotypes = ["B/B"], replace = "weakest" }}
            "#
        );
        let mut fast = Run::new(text.parse().unwrap()).unwrap();
        let mut plain = fast.clone().without_shortcuts();
        assert_eq!(fast.advance(8), plain.advance(8), "{replace} within {dispersal}");
        assert!(fast.census().total().births > 50);
    }
}

#[test]
fn sight_stops_at_the_dark_once_the_wall_before_it_is_erased() {
    let world = World::built_in("cave").unwrap().set(["sight=8", "regions.cave.plants.count=600"]).unwrap();
    let mut fast = Run::new(world).unwrap();
    let mut plain = fast.clone().without_shortcuts();
    assert_eq!(fast.advance(10), plain.advance(10));
    let cells = (0..40).map(|y| Cell::new(40, y)).collect();
    let erasing = crate::config::Edit::Paint { cells, brush: crate::config::Thing::Empty };
    assert_eq!(fast.apply(erasing.clone()).unwrap(), plain.apply(erasing).unwrap());
    assert_eq!(fast.advance(40), plain.advance(40));
}

#[test]
fn threads_that_are_kept_awake_change_nothing() {
    let world = World::built_in("nursery").unwrap().set(["width=256", "height=256", "critters.count=6000"]).unwrap();
    let [mut usual, mut awake] = [(); 2].map(|()| Run::new(world.clone()).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| {
        awake.with_all_threads(|run| {
            assert_eq!(run.state.threads(), 3);
            run.advance(10);
        })
    });
    assert_eq!(usual.advance(10).state_hash, awake.advance(0).state_hash);
}

#[test]
fn random_worlds_run_alike_on_any_number_of_threads() {
    let pools = [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for seed in 0..60 {
        let world = random_world(&mut Luck::new(seed)).set(["height=44"]).unwrap();
        let run = Run::new(world).unwrap().in_narrow_bands();
        let [one, three] = pools.each_ref().map(|pool| pool.install(|| run.clone().advance(30)));
        assert_eq!(one, three, "seed {seed}");
    }
}
