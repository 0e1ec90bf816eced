//! Changing things while it runs.

use super::*;
use crate::config::{Edit, Switch};
use crate::sim::store::WorldView;

fn evolved() -> Run {
    let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
    run.advance(200);
    run
}

fn file(text: &str) -> World {
    text.parse().unwrap()
}

#[test]
fn change_props_keeps_the_population_and_names_what_waits() {
    let (mut run, before) = (evolved(), evolved());
    let applied =
        run.change_props(&file("seed = 9\nworld.width = 30\ncritters = { count = 9, strength = 90 }")).unwrap();
    assert_eq!(applied.waiting, ["world.width", "critters.count"]);
    assert_eq!((run.seed(), run.world().species()[0].mate_cost, run.world().lattice().width), (1, -20, 20));
    for (now, then) in run.critters().zip(before.critters()) {
        assert_eq!(now, Critter { strength: then.strength.min(90), matable: now.matable, ..then });
    }
    assert_eq!(run.history().points(), before.history().points());
    assert_eq!(run.stages()[1].changes, ["strength = 90", "mate_cost = -20", "mating_refractory = 40"]);
    run.assert_sound();
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let mut run = evolved();
    assert!(run.set(["mate_cost=-1", "plants.count=399"]).is_err());
    assert!(run.change_props(&file("world.width = 99\nplants.count = 999")).is_err());
    assert_eq!((run.journal().len(), run.advance(50).state_hash), (0, evolved().advance(50).state_hash));
}

#[test]
fn a_scheduled_change_is_the_same_as_one_made_by_hand() {
    let mut scheduled = Run::new(file("base = 'nursery'\n[[change]]\nat = 200\nset = { mate_cost = -9 }")).unwrap();
    let mut by_hand = evolved();
    let _ = by_hand.set(["mate_cost=-9"]).unwrap();
    assert_eq!(scheduled.advance(300).state_hash, by_hand.advance(100).state_hash);
    assert_eq!(scheduled.stages(), by_hand.stages());
}

#[test]
fn change_props_takes_a_schedule_as_it_stands_now() {
    let mut run = Run::new(World::built_in("ladder").unwrap()).unwrap();
    run.advance(200);
    let steps = "change = [{ at = 100, set.mate_cost = -1 }, { at = 300, set.mate_cost = -2 }]";
    let _ = run.change_props(&file(steps)).unwrap();
    assert_eq!(run.world().species()[0].mate_cost, -1);
    assert!(run.set(["mate_cost=-7"]).unwrap().warnings[0].contains("tick 300"));
    run.advance(3000);
    assert_eq!((run.world().species()[0].mate_cost, run.world().plants.count), (-2, 100));
}

#[test]
fn the_switches_keep_every_genome_and_win_over_the_file() {
    let mut run = evolved();
    run.edit(Edit::Switch(Switch::DecideRandomly, true)).unwrap();
    run.edit(Edit::Switch(Switch::PerfectGenomes, true)).unwrap();
    assert!(run.critters().eq(evolved().critters()));
    let plain = file("critters = { decide_randomly = false, perfect_genomes = false }");
    let _ = run.change_props(&plain).unwrap();
    assert!(run.world().species()[0].decide_randomly);
    let next = run.reinitialize(&plain).unwrap();
    assert_eq!((next.tick(), next.seed(), next.world().species()[0].decide_randomly), (0, 2, true));
    assert!(next.critters().all(|critter| critter.genome == Some(TraitTable::perfect(Shape::CLASSIC))));
}

#[test]
fn reinitialize_works_after_all_have_starved() {
    let evol1 = World::built_in("evol1").unwrap();
    let mut run = Run::new(evol1.clone()).unwrap();
    run.advance(3000);
    assert!(run.has_starved());
    let next = run.reinitialize(&evol1).unwrap().stepped();
    assert!(!next.has_starved() && next.census().total().mean_strength() > Some(95.0));
}

#[test]
fn the_journal_replays_every_kind_of_edit() {
    let mut run = evolved();
    let row = |y| (0..20).map(|x| Cell::new(x, y)).collect();
    for (y, brush) in
        [Thing::Wall, Thing::Critter(0), Thing::Block(0), Thing::Plant, Thing::Empty].into_iter().enumerate()
    {
        run.edit(Edit::Paint { cells: row(y as u16), brush }).unwrap();
        run.assert_sound();
    }
    let critter = run.critters().next().unwrap();
    run.edit(Edit::Drag { from: critter.at, to: Cell::new(0, 4) }).unwrap();
    run.edit(Edit::Genome { id: critter.id, genome: TraitTable::perfect(Shape::CLASSIC) }).unwrap();
    run = run.stepped();
    run.edit(Edit::Reseed(77)).unwrap();
    let _ = run.change_props(&World::built_in("evol1").unwrap()).unwrap();
    run.advance(50);

    let mut replay = Run::new(run.origin().clone()).unwrap();
    while replay.tick() < run.tick() {
        replay.follow(run.journal()).unwrap();
        replay.step();
    }
    assert_eq!((replay.state_hash(), replay.stages()), (run.state_hash(), run.stages()));
}

#[test]
fn a_thinned_history_still_counts_every_meal() {
    let mut run =
        Run::new(file("base = 'nursery'\nworld = { width = 4, height = 4 }\nplants.count = 4\ncritters.count = 4"))
            .unwrap();
    let summary = run.advance(50_000);
    assert_eq!(run.history().points().iter().map(|point| point.species[0].meals).sum::<u64>(), summary.meals);
}

#[test]
fn introduced_critters_take_their_genomes_in_turn_and_bring_values_within_range() {
    use crate::config::{Introduction, Specimen};
    let text = "plants.count = 0\ncritters = { count = 0, sight = 1, max_sight = 4, evolves = ['sight'] }";
    let mut run = Run::new(file(text)).unwrap();
    let specimen = |action, sight| Specimen { values: [("sight".into(), sight)].into(), ..always(action).into() };
    let specimens = vec![specimen(Action::Move, 3.0), specimen(Action::Rest, 7.0)];
    let cells: Vec<_> = (0..3).map(|x| Cell::new(x, 0)).collect();
    let newcomers = Introduction { family: "old".into(), species: 0, cells: cells.clone(), specimens };
    assert!(run.edit(Edit::Introduce(Introduction { species: 1, ..newcomers.clone() }.into())).is_err());
    run.edit(Edit::Introduce(newcomers.into())).unwrap();
    let found = |&cell: &Cell| (run.genome_at(cell).unwrap().get(0, 0), run.own_values_at(cell)[0].1);
    assert_eq!(cells.iter().map(found).collect::<Vec<_>>(), [(3, 3.0), (0, 4.0), (3, 3.0)]);
    run.assert_sound();
}

fn sights(run: &Run) -> std::collections::BTreeSet<u8> {
    run.critters()
        .filter_map(|critter| run.state.critter_at(critter.at))
        .map(|one| run.state.values(one).sight)
        .collect()
}

fn with_varied_sight(more: &str) -> Run {
    let text = format!("base = 'nursery'\n{more}\n[critters]\nevolves = ['sight']\nstep_rate = 0.5");
    let mut run = Run::new(text.parse().unwrap()).unwrap();
    run.advance(50);
    assert!(sights(&run).len() > 1);
    run
}

#[test]
fn setting_a_value_that_evolves_gives_it_to_all_the_living_even_if_it_is_the_stated_one() {
    for sight in [0, 5] {
        let mut run = with_varied_sight("");
        _ = run.set([format!("sight={sight}")]).unwrap();
        assert_eq!(sights(&run), [sight].into());
        assert_eq!(run.stages()[1].changes, [format!("sight = {sight}")]);
        run.advance(50);
        assert!(sights(&run).len() > 1, "they evolve on");
    }
}

#[test]
fn props_give_the_living_only_a_value_that_they_change() {
    let mut run = with_varied_sight("");
    let (file, evolved) = (run.origin().clone(), sights(&run));
    _ = run.change_props(&file.set(["move_cost=0"]).unwrap()).unwrap();
    assert_eq!(sights(&run), evolved);
    _ = run.change_props(&file.set(["sight=7"]).unwrap()).unwrap();
    assert_eq!(sights(&run), [7].into());
}

#[test]
fn a_schedule_gives_its_value_to_the_living_unless_it_is_from_a_save_that_did_not() {
    let run = with_varied_sight("change = [{ at = 50, set = { sight = 7, step_rate = 0 } }]");
    let stored = run.origin().to_stored();
    for (text, is_given) in [(&stored, true), (&stored.replace("living = true\n", ""), false)] {
        let mut run = Run::new(World::from_stored(text).unwrap()).unwrap();
        run.advance(51);
        assert_eq!(sights(&run) == [7].into(), is_given);
    }
}

#[test]
fn a_journal_that_gave_nobody_its_value_replays_as_it_ran() {
    let mut run = with_varied_sight("");
    let evolved = sights(&run);
    run.follow(&[serde_json::from_str(r#"{"tick":50,"edit":{"set":[["sight","7"]]}}"#).unwrap()]).unwrap();
    assert_eq!((sights(&run), run.world().value("sight").unwrap()), (evolved, "7".into()));
}

#[test]
fn a_worlds_own_props_change_nothing_at_the_tick_of_a_stroke() {
    let stroke = "paint = { what = 'wall', area = [3, 0, 3, 9] }";
    for schedule in [format!("at = 50, {stroke}"), format!("at = 10, every = 20, {}", stroke.replace("wall", "empty"))]
    {
        let mut plain = with_varied_sight(&format!("change = [{{ {schedule} }}, {{ at = 50, set.sight = 0 }}]"));
        let mut with_props = plain.clone();
        assert_eq!(with_props.change_props(plain.origin()).unwrap(), Default::default());
        assert_eq!(with_props.advance(50).state_hash, plain.advance(50).state_hash);
    }
    let other: World = format!("change = [{{ at = 7, {stroke} }}]").parse().unwrap();
    assert!(with_varied_sight("").change_props(&other).unwrap().warnings[0].contains("before tick 50 is left out"));
}

#[test]
fn a_wall_by_hand_closes_and_takes_no_life() {
    let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
    let cells: Vec<Cell> = run.critters().take(9).map(|critter| critter.at).collect();
    run.edit(Edit::Wall(cells.clone())).unwrap();
    assert!(cells.iter().all(|&cell| run.thing(cell) == Thing::Wall));
    assert_eq!(run.stepped().census().total().population, 60);
}

#[test]
fn a_region_can_be_added_to_a_living_world_and_is_saved_with_it() {
    let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
    for (name, row) in [("south", 9), ("north", 0)] {
        run.advance(30);
        run.edit(Edit::AddRegion(name.into())).unwrap();
        run.paint_region((0..20).map(|x| Cell::new(x, row)), Some(0)).unwrap();
        _ = run.set([format!("regions.{name}.plants.count=5")]).unwrap();
    }
    assert!(run.edit(Edit::AddRegion("North".into())).is_err());
    assert_eq!([0, 5, 9].map(|y| run.region_at(Cell::new(0, y))), [Some(0), None, Some(1)]);
    let mut resumed = super::saving::reloaded(&run);
    assert_eq!(resumed.advance(30), run.advance(30));
    run.assert_sound();
}
