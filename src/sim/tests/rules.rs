//! Sensing, acting, strength and regrowth, a rule at a time.

use super::*;
use crate::brain::Action::{Move, Rest, Turn};
use crate::brain::Texture::{Empty, Fuzzy, Hard, Soft};

/// A different cost for each action, so that a strength tells what was paid.
const COSTS: &str = "[critters]\nmove_cost = -2\nturn_cost = -3\nrest_cost = -5\nbump_cost = -7\neat_reward = 11";

fn facing(thing: &str) -> String {
    format!(
        ".  .  .  .
           .  c→ {thing} .
         .  .  .  ."
    )
}

#[test]
fn a_critter_feels_ahead_first_and_then_clockwise() {
    let picture = "
        .  #  .  .
          B  c↘ *  .
        .  c→ c→ .";
    let cast = [(100, Rest), (20, Rest), (21, Rest)];
    let felt = |values| scene(picture, values, &cast).grown_up().felt(Cell::new(1, 1)).unwrap();
    assert_eq!(felt(""), [Hard, Fuzzy, Fuzzy, Fuzzy, Empty, Soft]);
    assert_eq!(felt("blocks.texture = 'hard'"), [Hard, Fuzzy, Hard, Hard, Empty, Soft]);
}

#[test]
fn the_tick_acts_on_what_is_felt_in_every_direction() {
    let perfect = |heading: usize, side: usize| {
        let mut rows = [["."; 4]; 3].map(|row| row.map(String::from));
        let (x, y) = [(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)][side];
        (rows[1][1], rows[y][x]) = (format!("c{}", ARROWS[heading]), "*".into());
        let mut run = scene(&rows.map(|row| row.join(" ")).join("\n"), "", &[(50, Rest)]);
        run.set_genome(1, &TraitTable::perfect(Shape::CLASSIC)).unwrap();
        run.stepped().critter(1).map(|critter| (critter.heading.index(), critter.strength))
    };
    for (heading, side) in (0..6).flat_map(|heading| (0..6).map(move |side| (heading, side))) {
        assert_eq!(perfect(heading, side), Some((side, if heading == side { 90 } else { 49 })));
    }
}

#[test]
fn moving_to_an_empty_cell_costs_move_cost() {
    let run = scene(&facing("."), COSTS, &[(50, Move)]).stepped();
    run.assert_looks(
        ".  .  .  .
           .  .  c→ .
         .  .  .  .",
    );
    assert_eq!(run.strengths(), [48]);
}

#[test]
fn moving_to_a_plant_is_a_meal_and_costs_nothing() {
    let run = scene(&facing("*"), COSTS, &[(50, Move)]).stepped();
    run.assert_looks(
        ".  .  .  .
           .  .  c→ .
         .  .  .  .",
    );
    assert_eq!((run.strengths(), run.census().total().meals), (vec![61], 1));
}

#[test]
fn strength_is_capped() {
    assert_eq!(scene(&facing("*"), COSTS, &[(95, Move)]).stepped().strengths(), [100]);
    assert_eq!(scene(&facing("*"), "critters.max_strength = 120", &[(95, Move)]).stepped().strengths(), [120]);
}

#[test]
fn moving_against_anything_else_is_a_bump() {
    for thing in ["B", "#", "c↖"] {
        let run = scene(&facing(thing), COSTS, &[(50, Move), (50, Rest)]).stepped();
        run.assert_looks(&facing(thing));
        assert_eq!(run.strengths()[0], 43);
    }
}

#[test]
fn turns_go_clockwise_and_resting_stays() {
    for sixths in 1..6 {
        let critter = scene(&facing("."), COSTS, &[(50, Turn(sixths))]).stepped().at(1, 1);
        assert_eq!((critter.heading.index(), critter.strength), (sixths.into(), 47));
    }
    let run = scene(&facing("*"), COSTS, &[(50, Rest)]).stepped();
    run.assert_looks(&facing("*"));
    assert_eq!(run.strengths(), [45]);
}

#[test]
fn an_action_that_cannot_be_paid_for_changes_nothing() {
    for (ahead, strength, action) in [(".", 1, Move), (".", 2, Turn(1)), (".", 4, Rest), ("B", 6, Move)] {
        let run = scene(&facing(ahead), COSTS, &[(strength, action)]).stepped();
        run.assert_looks(&facing(ahead));
        assert_eq!(run.strengths(), [strength as u32]);
    }
    assert_eq!(scene(&facing("."), COSTS, &[(2, Move)]).stepped().at(2, 1).strength, 0);
}

#[test]
fn a_critter_at_zero_lives_and_can_still_eat() {
    assert_eq!(scene(&facing("*"), COSTS, &[(0, Move)]).stepped().at(2, 1).strength, 11);
}

#[test]
fn edges_wrap_or_are_walls() {
    let picture = "
        c↖ .  .  .
          .  .  .  c→
        .  .  .  .
          .  .  .  .";
    scene(picture, "", &[(50, Move); 2]).stepped().assert_looks(
        ".  .  .  .
           c→ .  .  .
         .  .  .  .
           .  .  .  c↖",
    );
    let walled = scene(picture, "world.edges = 'walls'", &[(50, Move); 2]).stepped();
    walled.assert_looks(picture);
    assert_eq!(walled.strengths(), [47, 47]);
}

#[test]
fn ties_and_random_decisions_are_uniform() {
    let shares = |run: &Run| {
        let mut counts = [0.0f64; 7];
        for critter in run.futures(7000).map(|run| run.critter(1).unwrap()) {
            counts[if critter.strength == 45 { 6 } else { critter.heading.index() }] += 1.0 / 7000.0;
        }
        counts
    };
    let mut run = scene(&facing("."), COSTS, &[(50, Rest)]);
    let mut torn = always(Turn(2));
    torn.set(crate::brain::touch_row(3, Empty), 5, 3);
    run.set_genome(1, &torn).unwrap();
    let tied = shares(&run);
    assert!((tied[2] - 0.5).abs() < 0.02 && (tied[2] + tied[5] - 1.0).abs() < 1e-9, "{tied:?}");
    let _ = run.set(["decide_randomly=true"]).unwrap();
    assert!(shares(&run).iter().all(|share| (share - 1.0 / 7.0).abs() < 0.015));
}

#[test]
fn each_missing_plant_regrows_with_its_chance() {
    let mut run = Run::new("critters.count = 0\nplants.count = 0".parse().unwrap()).unwrap();
    let _ = run.set(["plants.count=100", "regrow=0.25"]).unwrap();
    let grown: u32 = run.futures(1000).map(|run| run.census().plants).sum();
    assert!(grown.abs_diff(25_000) < 500, "{grown}");
    let _ = run.set(["regrow=1"]).unwrap();
    assert_eq!(run.stepped().census().plants, 100);
}

#[test]
fn plants_over_the_count_stay() {
    let mut run = Run::new("critters.count = 0".parse().unwrap()).unwrap();
    let _ = run.set(["plants.count=10"]).unwrap();
    assert_eq!(run.stepped().census().plants, 100);
}

#[test]
fn regrowth_ends_on_a_full_grid() {
    let mut run =
        Run::new("world = { width = 4, height = 4 }\nplants.count = 10\ncritters.count = 6".parse().unwrap()).unwrap();
    let _ = run
        .apply(crate::config::Edit::Paint { cells: (0..4).map(|x| Cell::new(x, 0)).collect(), brush: Thing::Wall })
        .unwrap();
    let run = (0..200).fold(run, |run, _| run.stepped());
    assert!(run.census().plants < 10 && run.world().lattice().cells().all(|cell| run.thing(cell) != Thing::Empty));
}

#[test]
fn a_population_has_starved_after_a_hundred_ticks_without_change() {
    let mut run = scene(&facing("B"), "", &[(5, Move)]);
    run.advance(100);
    assert!(!run.has_starved());
    run.advance(1);
    assert_eq!((run.has_starved(), run.strengths()), (true, vec![2]));
}

#[test]
fn surviving_is_a_fifth_of_full_strength_over_the_last_fifth() {
    // Eleven ticks: the last three have strengths 21, 20 and 19.
    let judged = |strength, ticks| scene(&facing("."), "", &[(strength, Rest)]).advance(ticks);
    assert_eq!((judged(30, 11).late_mean_strength, judged(30, 11).survived), (Some(20.0), true));
    assert!(!judged(29, 11).survived);
    assert!(judged(20, 0).survived && !judged(19, 0).survived);
    let nobody = scene(". . .\n. . .\n. . .", "", &[]).advance(5);
    assert_eq!((nobody.survived, nobody.mean_strength, nobody.late_mean_strength), (false, None, None));
}

#[test]
fn those_that_idle_at_no_cost_have_not_starved() {
    let mut run = Run::new(World::built_in("evol1").unwrap().set(["turn_cost=0", "rest_cost=0"]).unwrap()).unwrap();
    assert!(run.advance(3000).mean_strength > Some(90.0));
    assert!(run.state.quiet_ticks > 100 && !run.has_starved());
}

#[test]
fn an_intention_is_what_a_lone_critter_then_does() {
    for (thing, strength, can_pay) in [(".", 50, true), ("*", 0, true), ("#", 2, false)] {
        let mut run = scene(&facing(thing), "", &[(strength, Move)]);
        let intention = run.intention(run.critter(1).unwrap().at).unwrap();
        let [prospect] = intention.prospects[..] else { panic!("{intention:?}") };
        run.watch(&[1]);
        run.step();
        let [crate::sim::Event::Turn { senses, action, succeeded, .. }] = *run.events() else { panic!("no turn") };
        assert_eq!((senses, action, succeeded), (intention.senses, prospect.action, prospect.can_pay));
        assert_eq!((action, succeeded), (Move, can_pay));
    }
}
