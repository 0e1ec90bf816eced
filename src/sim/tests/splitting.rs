//! Worlds in bands: the same on any number of threads, and sound in any shape.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::sim::Event;

fn on_threads(threads: usize, run: &Run, ticks: u64) -> (u64, Vec<Event>) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
        let (mut run, mut events) = (run.clone(), Vec::new());
        run.record_events(true);
        for _ in 0..ticks {
            run.step();
            events.extend_from_slice(run.events());
        }
        run.assert_sound();
        (run.state_hash(), events)
    })
}

#[track_caller]
fn assert_same_on_any_threads(run: &Run, ticks: u64) {
    let alone = on_threads(1, run, ticks);
    assert!(run.state.bands.count() > 1 || run.world().lattice().height < 8);
    assert!([2, 3, 8].into_iter().all(|threads| on_threads(threads, run, ticks) == alone));
    assert_eq!(run.clone().advance(ticks).state_hash, format!("{:016x}", alone.0), "recording changes the run");
}

#[test]
fn every_kind_of_life_is_the_same_on_any_threads() {
    for name in ["nursery", "nature-nurture", "ocean", "reef", "sorters", "hungry-pilers", "commons"] {
        assert_same_on_any_threads(&Run::new(World::built_in(name).unwrap()).unwrap().in_narrow_bands(), 140);
    }
}

#[test]
fn the_narrowest_worlds_work() {
    for size in [["width=3", "height=16384"], ["width=16384", "height=3"], ["width=16384", "height=9"]] {
        let values = ["critters.count=25000", "plants.count=12000", "perfect_genomes=true"];
        let run = Run::new(World::built_in("nursery").unwrap().set(size.into_iter().chain(values)).unwrap()).unwrap();
        assert_same_on_any_threads(&run, 6);
    }
}

#[test]
fn all_critters_can_be_in_one_band() {
    let row = |y| if y < 3 { "c→ c← * c↖ * c↘\n" } else { "# # # # # #\n" };
    let world =
        drawn(&(0..32).map(row).collect::<String>(), "critters.mating_refractory = 2", &[(90, Action::Move); 12]);
    let mut run = Run::new(world).unwrap().in_narrow_bands();
    assert_same_on_any_threads(&run, 70);
    assert!(run.advance(70).births > 0);
}

/// Every kind of life, crowded, quick to mate, split and die, and eating across species.
fn medley(width: u16, height: u16, walls: bool, seed: u64, bits: u8, crowding: u32) -> World {
    let (share, edges) = (u32::from(width * height) * crowding / 70, if walls { "walls" } else { "wrap" });
    let text = format!(
        "seed = {seed}
        world = {{ width = {width}, height = {height}, edges = '{edges}' }}
        plants = {{ count = {share}, regrow = 0.5 }}
        blocks = {{ count = {share}, colours = 2 }}
        critters = {{ count = {share}, mate_cost = -2, mating_refractory = 2, bits_per_trait = {bits}, strength = 30 }}
        species.bot = {{ brain = 'piler', population = 'open', split_at = 30, hungry_below = 10 }}
        species.evolver = {{ eats = ['plant', 'learner'] }}
        species.fish = {{ population = 'open', split_at = 40, max_strength = 60 }}
        species.learner = {{ evolve = false, hidden_units = {} }}
        species.shark = {{ brain = 'random', eats = ['bot', 'evolver', 'fish'] }}",
        seed % 3
    );
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn grid_and_components_agree(width in 3..14u16, height in 3..30u16, walls: bool, seed in 0..1000u64, bits in 1..=4u8, crowding in 1..=10u32) {
        let mut run = Run::new(medley(width, height, walls, seed, bits, crowding)).unwrap().in_narrow_bands();
        run.state.threaded_from = usize::MAX;
        let blocks = run.census().blocks;
        prop_assert_eq!((0..70).fold(run, |run, _| run.stepped()).census().blocks, blocks);
    }

    #[test]
    fn a_saved_run_goes_on_as_if_it_had_not_stopped(width in 3..14u16, height in 3..14u16, seed in 0..1000u64, bits in 1..=4u8, crowding in 1..=10u32) {
        let mut run = Run::new(medley(width, height, seed % 2 == 0, seed, bits, crowding)).unwrap();
        let mut bytes = Vec::new();
        run.advance(500);
        run.encode(&mut bytes).unwrap();
        let mut resumed = Run::decode(&mut std::io::Read::take(&bytes[..], bytes.len() as u64), &Default::default()).unwrap();
        prop_assert_eq!(resumed.advance(500), run.advance(500));
        prop_assert!(resumed.history() == run.history());
    }
}
