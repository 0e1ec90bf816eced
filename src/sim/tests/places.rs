//! Dispersal, regions, foods, schedules that paint, and who can breed with whom.

use super::*;
use crate::brain::Action::{Move, Rest};
use crate::sim::{Cause, Event};

const PAIR_BY_A_WALL: &str = "
    c→ c← .  #  c→ .
      .  .  .  #  .  .
    c→ .  .  #  .  .";

fn survivors(run: &Run) -> Vec<u64> {
    (1..=4).filter(|&id| run.critter(id).is_some()).collect()
}

#[test]
fn offspring_replace_the_weakest_within_a_walk_that_no_wall_lets_through() {
    let cast = [(90, Move), (80, Rest), (5, Rest), (9, Rest)];
    for (dispersal, due) in [(0, [1, 2]), (1, [3, 4]), (2, [1, 3]), (50, [1, 3])] {
        let run = scene(PAIR_BY_A_WALL, &format!("world.edges = 'walls'\ncritters.dispersal = {dispersal}"), &cast)
            .grown_up();
        assert!(run.futures(20).all(|run| survivors(&run) == due), "dispersal {dispersal}");
    }
}

#[test]
fn the_walk_goes_round_a_wall() {
    let picture = "
        c→ c← #  c→ .
          .  .  #  .  .
        .  .  .  .  .";
    for (dispersal, is_reached) in [(5, false), (6, true)] {
        let values = format!("world.edges = 'walls'\ncritters.dispersal = {dispersal}");
        let run = scene(picture, &values, &[(90, Move), (80, Rest), (5, Rest)]).grown_up().stepped();
        assert_eq!(run.critter(3).is_none(), is_reached, "dispersal {dispersal}");
    }
}

#[test]
fn one_that_is_eaten_is_made_up_for_on_its_own_side_of_a_wall() {
    let picture = "
        s→ f→ .  #  f→ f→
          .  .  .  #  f→ .
        f→ .  .  #  .  .";
    let values =
        "world.edges = 'walls'\n[species.fish]\ndispersal = 1\nmutation_rate = 0\n[species.shark]\neats = 'fish'";
    let run = scene(picture, values, &[(50, Move), (50, Rest), (50, Rest), (50, Rest), (50, Rest), (50, Rest)]);
    for run in run.futures(50) {
        let child = run.critter(7).unwrap();
        assert!(child.at.x < 3 && child.parents == [Some(6), None], "{child:?}");
    }
}

#[test]
fn a_pair_that_differs_too_much_pays_and_has_no_offspring() {
    // The two genomes differ in 16 of 336 bits.
    for (within, births, groups) in [(0.047, 0, vec![1, 1]), (0.048, 2, vec![2])] {
        let values = format!("critters = {{ mate_within = {within}, rest_cost = 0 }}");
        let mut run = scene("c→ c← .\n. . .\n. . .", &values, &[(90, Move), (80, Rest)]).grown_up();
        assert_eq!(run.advance(0).species["critter"].groups, groups);
        run.step();
        assert_eq!(run.census().total().births, births);
        assert!(births > 0 || run.strengths() == [70, 60] && !run.at(0, 0).matable);
    }
}

#[test]
fn groups_are_linked_through_those_between_and_a_large_population_is_sampled() {
    let ones = |count: usize| format!("'{}{}'", "1".repeat(count), "0".repeat(336 - count));
    let genomes = [0, 30, 60, 200].map(ones).join(", ");
    let groups = |count: u32| {
        let text = format!(
            "world = {{ width = 99, height = 99 }}\n[critters]\ncount = {count}\nmate_within = 0.1\ngenomes = [{genomes}]"
        );
        let summary = Run::new(text.parse().unwrap()).unwrap().advance(0).species["critter"].clone();
        (summary.groups, summary.groups_sampled)
    };
    assert_eq!(groups(8), (vec![6, 2], false));
    assert_eq!(groups(5000), (vec![750, 250], true));
}

const TWO_FOODS: &str = "
    foods.berry.reward = 7
    critters.eats = ['plant', 'berry']
    regions.west.area = [0, 0, 1, 2]
    regions.east = { area = [2, 0, 3, 2], plants.reward = -30 }";

#[test]
fn a_meal_gives_what_its_food_is_worth_where_it_grows() {
    let picture = "
        c→ *  *  c←
          c→ +  +  c←
        .  c→ *  .";
    let values = format!("{TWO_FOODS}\nfoods.berry.regrow = 0");
    let mut run = scene(picture, &values, &[(50, Move), (50, Move), (50, Move), (50, Move), (10, Move)]);
    let regions = run.advance(1).regions;
    assert_eq!(run.strengths(), [90, 20, 57, 57, 0]);
    let meals = |name: &str| (regions[name].population, regions[name].meals["plant"], regions[name].meals["berry"]);
    assert_eq!([meals("west"), meals("east")], [(2, 1, 1), (3, 2, 1)]);
}

#[test]
fn poison_kills_in_an_open_population() {
    let mut run = scene("c→ * .\n. . .\n. . .", "plants.reward = -30\ncritters.population = 'open'", &[(10, Move)]);
    run.record_events(true);
    run.step();
    assert!(matches!(run.events(), [Event::Meal { .. }, Event::Death { cause: Cause::Poisoned, .. }]));
}

#[test]
fn each_food_has_its_own_rows_and_one_that_is_not_eaten_is_fuzzy() {
    let picture = ".  +  %\n  *  c→ +\n.  .  .";
    let run = scene(picture, "[foods.berry]\n[foods.nut]\n[critters]\neats = ['plant', 'berry']", &[(50, Rest)]);
    let rows: Vec<usize> = run.senses_at(Cell::new(1, 1)).unwrap().rows().collect();
    assert_eq!(rows, [24, 4, 8, 3 * 4 + 1, 24 + 4, 5 * 4 + 2]);
    assert_eq!(run.genomes(0).next().unwrap().shape().bits(), 30 * 7 * 2);
}

#[test]
fn a_region_keeps_its_own_count_and_the_rest_grows_elsewhere() {
    let text =
        "plants.count = 50\nfoods.berry.count = 0\ncritters = { perfect_genomes = true, eats = ['plant', 'berry'] }
        regions.east = { area = [10, 0, 19, 19], plants.count = 10, foods.berry.count = 30 }";
    let mut run = Run::new(text.parse().unwrap()).unwrap();
    let count = |run: &Run, thing, region| {
        run.world().lattice().cells().filter(|&cell| run.thing(cell) == thing && run.region_at(cell) == region).count()
    };
    let counts =
        |run: &Run| [Thing::Plant, Thing::Food(0)].map(|food| [None, Some(0)].map(|region| count(run, food, region)));
    for _ in 0..30 {
        assert_eq!(counts(&run), [[40, 10], [0, 30]]);
        run = run.stepped();
    }
    let _ = run.set(["regions.east.foods.berry.count=45", "foods.berry.count=50"]).unwrap();
    assert_eq!(counts(&run.stepped()), [[40, 10], [5, 45]]);
}

#[test]
fn regions_are_stated_drawn_or_painted() {
    let text = "world = { width = 3, height = 3 }\nplants.count = 0\ncritters.count = 0
        regions = { a.area = [0, 0, 2, 0], b.map = \"...\\n.x.\\nx..\" }
        change = [{ at = 1, paint = [{ region = 'a', at = [2, 2] }, { region = '', at = [0, 0] }] }]";
    let mut run = Run::new(text.parse().unwrap()).unwrap();
    let drawn = |run: &Run| -> String {
        run.world().lattice().cells().map(|cell| run.region_at(cell).map_or('.', |region| ['a', 'b'][region])).collect()
    };
    assert_eq!(drawn(&run), "aaa.b.b..");
    run.paint_region([Cell::new(1, 0)], Some(1)).unwrap();
    run.advance(2);
    assert_eq!(drawn(&run), ".ba.b.b.a");
}

#[test]
fn a_wall_that_rises_and_falls_closes_and_pushes_critters_aside() {
    let text = "base = 'nursery'\nchange = [
        { at = 10, every = 20, paint = [{ what = 'wall', area = [5, 0, 6, 19] }], set.plants.count = 50 },
        { at = 20, every = 20, paint = [{ what = 'empty', area = [5, 0, 6, 19] }], set.plants.count = 100 }]";
    let mut run = Run::new(text.parse().unwrap()).unwrap();
    for tick in 0..100 {
        run = run.stepped();
        let is_up = tick % 20 >= 10;
        let walls = run.world().lattice().cells().filter(|&cell| run.thing(cell) == Thing::Wall).count();
        assert_eq!((walls, run.world().plants.count), if is_up { (40, 50) } else { (0, 100) }, "tick {tick}");
        assert_eq!(run.census().total().population, 60);
        assert_eq!(run.origin().at_tick(tick).unwrap().to_toml(), run.world().to_toml(), "tick {tick}");
    }
}

#[test]
fn changes_that_repeat_for_ever_leave_a_history_of_bounded_size() {
    let text = "critters.count = 1\nchange = [{ at = 0, every = 2, set.move_cost = -2 }, { at = 1, every = 2, set.move_cost = -1 }]";
    let mut run = Run::new(text.parse().unwrap()).unwrap();
    run.advance(301);
    assert_eq!((run.stages().len(), run.world().species()[0].move_cost), (200, -2));
}

#[test]
fn fst_is_one_between_clones_that_differ_and_none_without_variation() {
    let fst = |east: Action| {
        let values = "regions = { west.area = [0, 0, 0, 2], east.area = [2, 0, 2, 2] }";
        scene("c→ . c→\nc→ . c→\n. . .", values, &[(9, Move), (9, east), (9, Move), (9, east)]).advance(0).fst
    };
    assert_eq!([fst(Rest), fst(Move)], [Some(1.0), None]);
}

#[test]
fn wrong_places_are_named() {
    for (text, message) in [
        ("regions.a.area = [0, 0, 20, 5]", "line 1: regions.a.area is [0, 0, 20, 5], outside the world"),
        ("regions.a.area = [5, 0, 2, 5]", "must be [left, top, right, bottom]"),
        ("regions = { a.area = [0, 0, 5, 5], b.area = [5, 5, 9, 9] }", "has [5, 5], as does the region a"),
        ("regions.a.map = 'x.x'", "is 3 by 1, but the world is 20 by 20"),
        ("regions.a.plants.regrow = 0.5", "needs regions.a.plants.count"),
        ("foods.berry.count = 1\nregions.a.foods.bery.count = 5", "line 2: regions.a.foods.bery.count reaches no food"),
        ("[foods.wall]", "a food cannot be named wall"),
        ("[foods.fish]\n[species.fish]", "both named fish"),
        ("foods.berry.count = 300", "do not fit"),
        ("critters.evolves = 'sigth'", "did you mean sight?"),
        ("critters.sight = 9", "at most max_sight"),
        ("[[change]]\nat = 1\npaint = [{ what = 'wal', at = [1, 1] }]", "did you mean wall?"),
        ("[[change]]\nat = 1\nevery = 0\nset.move_cost = 0", "every is 0"),
        (
            "place = [{ what = 'wall', area = [0, 0, 3, 3] }, { what = 'plant', area = [3, 3, 4, 4] }]",
            "of which [3, 3] already",
        ),
    ] {
        let error = text.parse::<World>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
