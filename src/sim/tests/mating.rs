//! Who can mate, and what comes of it.

use super::*;
use crate::brain::Action::{Move, Rest, Turn};

/// A suitor, its partner, and two bystanders.
const COURTSHIP: &str = "
    .  .  .  .
      c→ c→ .  .
    .  .  .  .
      c→ .  c→ .";

fn courtship(values: &str, strengths: [i32; 4]) -> Run {
    let cast: Vec<_> = strengths.into_iter().zip([Move, Turn(1), Rest, Rest]).collect();
    scene(COURTSHIP, &format!("[critters]\nmutation_rate = 0\n{values}"), &cast)
}

#[test]
fn both_pay_and_the_offspring_replace_the_two_weakest() {
    for run in courtship("", [90, 80, 10, 15]).grown_up().futures(20) {
        let (suitor, partner) = (run.at(0, 1), run.at(1, 1));
        assert_eq!((suitor.strength, suitor.matable), (70, false));
        // The partner keeps its own turn.
        assert_eq!((partner.strength, partner.heading.index(), partner.matable), (59, 1, false));
        for child in [run.at(0, 3), run.at(2, 3)] {
            assert_eq!((child.strength, child.born, child.parents), (100, 1000, [Some(1), Some(2)]));
            assert!(child.id > 4 && !child.matable);
        }
        let total = run.census().total();
        assert_eq!((total.population, total.births, total.deaths), (4, 2, 2));
        run.assert_sound();
    }
}

#[test]
fn parents_are_not_spared() {
    let run = courtship("", [30, 30, 90, 90]).grown_up().stepped();
    assert_eq!([run.at(0, 1).born, run.at(1, 1).born, run.at(0, 3).born], [1000, 1000, 0]);
}

#[test]
fn both_must_be_stronger_than_the_cost() {
    let births = |strengths| courtship("turn_cost = 0", strengths).grown_up().stepped().census().total().births;
    assert_eq!([[21, 21, 9, 9], [20, 90, 9, 9], [90, 20, 9, 9]].map(births), [2, 0, 0]);
}

#[test]
fn nobody_mates_without_evolve() {
    let run = courtship("evolve = false\nbrain = 'genome'", [90; 4]).grown_up().stepped();
    assert_eq!((run.census().total().births, run.strengths()[0]), (0, 87));
}

#[test]
fn the_refractory_period_counts_from_birth_and_from_mating() {
    let mut run = courtship("mating_refractory = 3\nbump_cost = 0\nmate_cost = 0\nturn_cost = 0", [100, 100, 9, 9]);
    let _ = run.set(["strength=100", "rest_cost=-1", "crossover_rate=0"]).unwrap();
    let mut matings = Vec::new();
    while matings.len() < 2 {
        let (tick, before) = (run.tick(), run.census().total().births);
        run = run.stepped();
        if run.census().total().births > before {
            matings.push(tick);
            // The offspring are to stay out of it.
            for cell in [Cell::new(0, 3), Cell::new(2, 3)] {
                run.set_genome(run.critter_at(cell).map_or(1, |child| child.id), &always(Rest)).unwrap();
            }
        }
    }
    assert_eq!(matings, [3, 6]);
}

#[test]
fn others_feel_a_mating_at_once() {
    let rivals = "
        .  .  .  .
          c→ c↖ c← .
        .  .  .  .";
    for run in scene(rivals, "", &[(90, Move), (90, Rest), (90, Move)]).grown_up().futures(40) {
        assert_eq!(run.census().total().births, 2);
    }
}

#[test]
fn offspring_are_copies_or_crosses_and_then_mutate() {
    let children = |values| {
        let mut run = courtship(values, [90, 90, 9, 9]).grown_up();
        run.set_genome(2, &"1".repeat(336).parse().unwrap()).unwrap();
        let run = run.futures(40).find(|run| run.census().total().births == 2).unwrap();
        let mut children = [run.at(0, 3), run.at(2, 3)].map(|child| child.genome.unwrap().to_string());
        children.sort();
        children
    };
    let (suitor, partner) = (always(Move).to_string(), "1".repeat(336));
    assert_eq!(children("crossover_rate = 0"), [suitor.clone(), partner.clone()]);
    let crossed = children("crossover_rate = 1");
    let cross = |cut: usize| [suitor[..cut].to_owned() + &partner[cut..], partner[..cut].to_owned() + &suitor[cut..]];
    assert!((1..336).any(|cut| cross(cut) == crossed));

    let mut run = courtship("crossover_rate = 0", [90, 90, 9, 9]).grown_up();
    let _ = run.set(["mutation_rate=1"]).unwrap();
    let ones = |run: &Run, x| run.at(x, 3).genome.unwrap().to_string().matches('1').count();
    let run = run.stepped();
    assert_eq!([ones(&run, 0), ones(&run, 2)], [328; 2]);
}

#[test]
fn offspring_face_any_way() {
    let run = courtship("", [90, 90, 9, 9]).grown_up();
    let mut headings = [0u32; 6];
    run.futures(3000).for_each(|run| headings[run.at(0, 3).heading.index()] += 1);
    assert!(headings.iter().all(|count| count.abs_diff(500) < 80), "{headings:?}");
}

#[test]
fn the_control_replaces_anybody() {
    let run = courtship("replace = 'random'", [90, 80, 10, 15]).grown_up();
    for id in 1..=4 {
        let replaced = run.futures(1000).filter(|run| run.critter(id).is_none()).count();
        assert!(replaced.abs_diff(500) < 60, "{id}: {replaced}");
    }
}
