//! What is written can be read, whatever was done to the world first.

use rayon::prelude::*;

use super::random_worlds::{random_edit, random_world};
use super::*;
use crate::brain::{Luck, Operators};

pub(super) fn reloaded(run: &Run) -> Run {
    let mut bytes = Vec::new();
    run.encode(&mut bytes).unwrap();
    Run::decode(&mut std::io::Read::take(&bytes[..], bytes.len() as u64), &Operators::new()).unwrap()
}

fn replayed(run: &Run) -> Run {
    let mut replay = Run::new(run.origin().clone()).unwrap();
    replay.follow(run.journal()).unwrap();
    while replay.tick() < run.tick() {
        replay.step();
        replay.follow(run.journal()).unwrap();
    }
    replay
}

fn hash_after(world: &World, ticks: u64) -> String {
    Run::new(world.clone()).unwrap().advance(ticks).state_hash
}

#[test]
fn any_world_under_any_props_and_edits_is_saved_resumed_and_replayed() {
    (0..200).into_par_iter().for_each(|seed| {
        let luck = &mut Luck::new(seed);
        let world = random_world(luck);
        let world = world.with_props(&random_world(luck).props_for(&world)).unwrap_or(world);
        assert_eq!(hash_after(&world, 9), hash_after(&world.set(["title=x"]).unwrap(), 9), "seed {seed}");

        let mut run = Run::new(world).unwrap();
        for _ in 0..6 {
            drop(run.apply(random_edit(luck, &run)));
            run.advance(luck.below(9).into());
        }
        match run.world().to_toml().parse() {
            Ok(printed) => assert_eq!(hash_after(&printed, 9), hash_after(run.world(), 9), "seed {seed}"),
            // A species with genes can stop splitting in a run, but cannot start so.
            Err(error) => assert!(error.to_string().contains("never be passed on"), "seed {seed}: {error}"),
        }
        let mut saved = reloaded(&run);
        assert_eq!(replayed(&saved).state_hash(), run.state_hash(), "seed {seed}");
        assert_eq!(saved.advance(40).state_hash, run.advance(40).state_hash, "seed {seed}");
    });
}

#[test]
fn props_never_change_a_brain() {
    for (world, props, has_genome) in [("nursery", "learners", true), ("learners", "nursery", false)] {
        let [world, props] = [world, props].map(|name| World::built_in(name).unwrap());
        let world = world.with_props(&props.props_for(&world)).unwrap().set(["title=x"]).unwrap();
        assert_eq!((world.species()[0].has_genome(), world.species()[0].evolve), (has_genome, false));
    }
}
