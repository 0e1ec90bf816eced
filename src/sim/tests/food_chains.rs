//! Eating each other, dying and splitting.

use super::*;
use crate::brain::Action::{Move, Rest};
use crate::brain::Texture::{Empty, Fuzzy, Hard, Soft};
use crate::sim::{Cause, Event};

const SEA: &str = "
    [critters]
    population = 'open'
    [species.fish]
    [species.shark]
    eats = ['fish']";

fn count(run: &Run, species: usize) -> u32 {
    run.census().species[species].population
}

#[test]
fn food_is_soft_and_only_its_own_kind_is_hard() {
    let picture = "
        .  .  .  .
          *  s→ f→ .
        .  s→ f→ .";
    let run = scene(picture, SEA, &[(90, Rest); 4]).grown_up();
    assert_eq!(run.felt(Cell::new(1, 1)), Some([Soft, Soft, Hard, Fuzzy, Empty, Empty]));
    assert_eq!(run.felt(Cell::new(2, 1)), Some([Empty, Empty, Hard, Fuzzy, Empty, Empty]));
}

#[test]
fn moving_onto_prey_eats_it_and_onto_other_food_is_a_bump() {
    let picture = "
        s→ f→ .  .
          s→ *  .  .
        f→ s→ .  .";
    let run = scene(picture, SEA, &[(50, Move), (50, Rest), (50, Move), (50, Move), (50, Rest)]).stepped();
    run.assert_looks(
        ".  s→ .  .
           s→ *  .  .
         f→ s→ .  .",
    );
    assert_eq!(run.strengths(), [90, 47, 47, 49]);
    assert_eq!((run.census().species[0].deaths, run.census().species[1].meals), (1, 1));
}

/// Either the fish gets away with the plant, or it is eaten and the plant stays.
fn assert_caught_half_the_time(picture: &str, cast: &[(i32, Action)]) {
    let futures: Vec<Run> = scene(picture, SEA, cast).futures(1000).collect();
    for run in &futures {
        run.assert_sound();
        assert_eq!(count(run, 0) + run.census().plants, 1);
    }
    assert!(futures.iter().map(|run| count(run, 0)).sum::<u32>().abs_diff(500) < 60);
}

#[test]
fn prey_eaten_before_its_turn_does_not_act() {
    assert_caught_half_the_time(". . . .\ns→ f→ * .\n. . . .", &[(50, Move); 2]);
}

#[test]
fn prey_is_eaten_across_a_seam() {
    let middle = "
        .  .  .  .
          .  .  .  .
        .  .  .  .
          s↘ .  .  .
        .  f→ *  .
          .  .  .  .
        .  .  .  .
          .  .  .  .";
    assert_caught_half_the_time(middle, &[(50, Move); 2]);
    let round_the_torus = format!(". s↖ . .\n{}f→ * . .", ". . . .\n".repeat(6));
    assert_caught_half_the_time(&round_the_torus, &[(50, Move); 2]);
}

#[test]
fn prey_eaten_after_mating_still_has_its_offspring() {
    let picture = "
        .  .  .  .
          s→ f→ f↖ .
        .  .  .  .";
    let run = scene(picture, SEA, &[(50, Move), (90, Move), (90, Rest)]).grown_up();
    let mut births = std::collections::BTreeSet::new();
    for run in run.futures(40) {
        run.assert_sound();
        // One fish is left to be replaced, so one of the two offspring finds a place.
        let (fish, born) = (run.at(2, 1), run.census().species[0].births);
        assert_eq!((count(&run, 0), fish.parents), (1, if born > 0 { [Some(2), Some(3)] } else { [None; 2] }));
        births.insert(born);
    }
    assert_eq!(births, [0, 1].into());
}

#[test]
fn an_open_population_dies_at_zero_or_at_a_cost_it_cannot_pay() {
    let picture = "
        f→ .  .  .
          f→ #  .  .
        f→ .  .  .";
    let mut run = scene(picture, SEA, &[(1, Rest), (2, Move), (2, Rest)]);
    run.record_events(true);
    let run = run.stepped();
    run.assert_looks(
        ".  .  .  .
           .  #  .  .
         f→ .  .  .",
    );
    assert_eq!(
        run.events().iter().filter(|event| matches!(event, Event::Death { cause: Cause::Starved, .. })).count(),
        2
    );
}

const SPLITTING: &str = "[critters]\npopulation = 'open'\nsplit_at = 120\nmax_strength = 200\nmutation_rate = 1";

#[test]
fn a_strong_critter_halves_its_strength_with_a_mutated_child() {
    let picture = "
        #  #  #  #
          c→ *  #  #
        #  #  #  #";
    assert_eq!(scene(picture, SPLITTING, &[(79, Move)]).stepped().strengths(), [119]);
    let run = scene(picture, SPLITTING, &[(81, Move)]).stepped();
    let (parent, child) = (run.at(1, 1), run.at(0, 1));
    assert_eq!((parent.strength, child.strength, child.parents), (61, 60, [Some(1), None]));
    assert!((0..336).all(|bit| parent.genome.as_ref().unwrap().bit(bit) != child.genome.as_ref().unwrap().bit(bit)));
}

#[test]
fn with_no_free_neighbour_a_split_waits() {
    let picture = "
        #  #  #  #
          #  c→ *  #
        #  #  #  #";
    let mut run = scene(picture, SPLITTING, &[(150, Rest)]).stepped();
    assert_eq!(run.strengths(), [149]);
    run.paint([Cell::new(2, 1)], Thing::Empty).unwrap();
    assert_eq!(run.stepped().strengths(), [74, 74]);
}

#[test]
fn two_that_would_split_into_one_cell_each_get_it_half_the_time() {
    let run = scene("# # # #\nc→ . c→ #\n# # # #", SPLITTING, &[(150, Rest); 2]);
    assert!(run.futures(1000).filter(|run| run.at(1, 1).parents[0] == Some(1)).count().abs_diff(500) < 60);
}

#[test]
fn a_fixed_population_that_is_eaten_keeps_its_size() {
    let picture = "
        s→ f→ .  .
          .  .  .  .
        .  .  f→ .";
    let run = scene(picture, "[species.fish]\n[species.shark]\neats = ['fish']", &[(50, Move), (50, Rest), (50, Rest)])
        .stepped();
    let child = run.critter(4).unwrap();
    assert_eq!((count(&run, 0), child.strength, child.parents), (2, 100, [Some(3), None]));
}
