//! Sight, values that evolve, and genomes that carry.

use super::*;
use crate::brain::Action::{Drop, Move, Rest, Take};
use crate::brain::{Anatomy, Stimulus, TraitTable};

fn sees_ahead(row: &str, values: &str) -> bool {
    let picture = format!("{row}\n{0}\n{0}", ". ".repeat(row.split_whitespace().count()));
    let cast = vec![(50, Rest); row.matches('c').count()];
    let seen =
        scene(&picture, &format!("world.edges = 'walls'\n{values}"), &cast).senses_at(Cell::new(0, 0)).unwrap().seen;
    assert_eq!(seen[1..], [false; 5]);
    seen[0]
}

#[test]
fn food_is_seen_beyond_touch_along_a_clear_line_within_sight() {
    for (row, is_seen) in [
        ("c→ *  *  .  .", false),
        ("c→ .  *  .  .", true),
        ("c→ .  .  *  .", true),
        ("c→ .  .  .  *", false),
        ("c→ .  #  *  .", false),
        ("c→ B  .  *  .", false),
        ("c→ .  c→ *  .", false),
        ("c→ .  .", false),
    ] {
        assert_eq!(sees_ahead(row, "critters.sight = 2"), is_seen, "{row}");
    }
}

#[test]
fn nobody_sees_in_the_dark_or_into_it() {
    for (x, is_seen) in [(0, false), (1, false), (2, false), (3, true)] {
        let values = format!("critters.sight = 2\nregions.cave = {{ area = [{x}, 0, {x}, 0], dark = true }}");
        assert_eq!(sees_ahead("c→ .  *  .", &values), is_seen, "dark at {x}");
    }
}

#[test]
fn what_is_seen_counts_by_its_row() {
    let picture = "
        .  .  .  .  .
          c→ .  .  .  .
        .  .  .  .  .
          .  *  .  .  .";
    let mut run = scene(picture, "world.edges = 'walls'\ncritters.sight = 1", &[(50, Rest)]);
    let anatomy = run.world().species()[0].anatomy();
    let mut genome = TraitTable::blank(anatomy.shape(2));
    (0..6).for_each(|position| genome.set(anatomy.row(Stimulus::Seen { position }), position, 1));
    genome.set(anatomy.row(Stimulus::Touch { position: 0, texture: Texture::Soft }), Move.index(), 1);
    run.set_genome(1, &genome).unwrap();
    assert!(run.futures(10).all(|mut run| run.advance(2).meals == 1));
}

#[test]
fn fractions_of_the_cost_of_sight_add_up() {
    let values = "critters = { sight = 3, sight_cost = -0.05, rest_cost = 0 }";
    let mut run = scene("c→ . .\n. . .\n. . .", values, &[(50, Rest)]);
    let after = |ticks| run.advance(ticks).mean_strength.unwrap();
    assert_eq!([6, 1, 13, 180, 200].map(after), [50.0, 49.0, 47.0, 20.0, 0.0]);
}

#[test]
fn eyes_come_with_the_world_and_stay_when_sight_is_switched_off() {
    let mut blind = Run::new(World::built_in("nursery").unwrap()).unwrap();
    assert!(blind.set(["sight=2"]).unwrap_err().to_string().contains("start the world with eyes = true"));
    for text in ["critters.sight = 2", "change = [{ at = 3, set.sight = 2 }]"] {
        let mut run = Run::new(text.parse().unwrap()).unwrap();
        run.advance(5);
        let _ = run.set(["sight=0"]).unwrap();
        assert_eq!(run.world().to_toml().parse::<World>().unwrap().species()[0].genome_shape().rows(), 30);
    }
}

#[test]
fn a_value_that_evolves_comes_from_either_parent_and_steps_now_and_then() {
    let values =
        "critters = { sight = 3, evolves = ['sight', 'mutation_rate'], mutation_rate = 0.01, step_rate = 0.2 }";
    let mut run = scene("c→ c← .\n. . .\n. . .", values, &[(90, Move), (80, Rest)]).grown_up();
    run.state.herds[0].columns_mut().heritages[1].values.0[0] = 8.0;
    let children: Vec<_> = run.futures(2000).map(|run| run.own_values_at(Cell::new(0, 0))).collect();
    let with_sight = |sight: f64| children.iter().filter(|own| own[0] == ("sight", sight)).count();
    for (sight, due) in [(2.0, 100), (3.0, 800), (4.0, 100), (7.0, 100), (8.0, 900), (9.0, 0)] {
        assert!(
            with_sight(sight).abs_diff(due) as f64 <= 4.0 * (due as f64).sqrt(),
            "{} with {sight}",
            with_sight(sight)
        );
    }
    let steps: Vec<f64> = children.iter().map(|own| libm::log(own[1].1 / 0.01)).filter(|&step| step != 0.0).collect();
    let spread = (steps.iter().map(|step| step * step).sum::<f64>() / steps.len() as f64).sqrt();
    assert!(steps.len().abs_diff(400) < 75 && (spread - 0.3).abs() < 0.04, "{} steps of {spread}", steps.len());
}

#[test]
fn without_crossover_a_value_comes_from_the_parent_that_gave_the_genome() {
    let values = "critters = { evolves = 'sight', crossover_rate = 0, mutation_rate = 0, step_rate = 0 }";
    let mut run = scene("c→ c← .\n. . .\n. . .", values, &[(90, Move), (80, Rest)]).grown_up();
    run.state.herds[0].columns_mut().heritages[1].values.0[0] = 8.0;
    let both = |run: &Run| [0, 1].map(|x| Cell::new(x, 0)).map(|at| (run.genome_at(at), run.own_values_at(at)));
    let parents = both(&run);
    for run in run.futures(30) {
        assert_eq!(run.census().total().births, 2);
        assert!(both(&run).iter().all(|child| parents.contains(child)));
    }
}

#[test]
fn an_offspring_mutates_at_its_own_rate() {
    let values = "critters = { evolves = 'mutation_rate', mutation_rate = 0, step_rate = 0 }";
    let mut run = scene("c→ c← .\n. . .\n. . .", values, &[(90, Move); 2]).grown_up();
    run.state.herds[0].columns_mut().heritages[1].values.0[1] = 1.0;
    for (run, at) in run.futures(20).map(|run| (run, Cell::new(0, 0))) {
        let flipped = run.genome_at(at).unwrap().differences(&always(Move)).unwrap();
        assert_eq!(f64::from(flipped), 336.0 * run.own_values_at(at)[0].1);
    }
}

#[test]
fn a_genome_that_carries_feels_blocks_and_its_load_and_takes_and_drops() {
    let mut run = scene("c→ B .\n. . .\n. . .", "critters.carries = true", &[(50, Rest)]);
    let anatomy = run.world().species()[0].anatomy();
    let mut genome = TraitTable::blank(anatomy.shape(2));
    genome.set(anatomy.row(Stimulus::Block { position: 0 }), Take.index(), 1);
    genome.set(anatomy.row(Stimulus::Load { laden: true }), Drop.index(), 1);
    run.set_genome(1, &genome).unwrap();
    run = run.stepped();
    assert_eq!((run.at(0, 0).load, run.thing(Cell::new(1, 0)), run.census().blocks), (Some(0), Thing::Empty, 1));
    run = run.stepped();
    assert_eq!((run.at(0, 0).load, run.thing(Cell::new(1, 0)), run.strengths()), (None, Thing::Block(0), vec![48]));
}

#[test]
fn a_slip_is_any_of_its_actions() {
    let mut run = scene("c→ B .\n. . .\n. . .", "critters = { carries = true, slip_rate = 0.45 }", &[(50, Rest)]);
    let anatomy = run.world().species()[0].anatomy();
    let mut resting = TraitTable::blank(anatomy.shape(2));
    resting.set(anatomy.row(Stimulus::Load { laden: false }), Rest.index(), 1);
    run.set_genome(1, &resting).unwrap();
    let taken = run.futures(4000).filter(|run| run.at(0, 0).load.is_some()).count();
    assert!(taken.abs_diff(200) < 55, "{taken}");
}

#[test]
fn every_row_stands_for_one_stimulus_and_any_genome_is_read_back_from_its_text() {
    for anatomy in Anatomy::all() {
        let rows: Vec<usize> = anatomy.stimuli().into_iter().map(|stimulus| anatomy.row(stimulus)).collect();
        assert_eq!(rows, (0..anatomy.shape(2).rows()).collect::<Vec<_>>());
        for bits in 1..=4 {
            let genome = TraitTable::random(anatomy.shape(bits), &mut crate::brain::Luck::new(1));
            assert_eq!(anatomy.fit(&genome.to_string().parse().unwrap(), bits), Some(genome));
        }
    }
}
