//! Size, diet, prey of one's own species, and camouflage.

use super::*;
use crate::brain::{Action::*, Stimulus};
use crate::config::Evolvable;

/// A critter that moves, facing one that rests. Each has a size and a diet, and a strength of 50.
fn meeting(values: &str, bodies: [(f64, f64); 2]) -> Run {
    let values = format!("critters = {{ evolves = ['size', 'diet'], rest_cost = 0, max_strength = 200, {values} }}");
    let mut run = scene("c→ c→ .\n. . .\n. . .", &values, &[(50, Move), (50, Rest)]);
    for (slot, (size, diet)) in bodies.into_iter().enumerate() {
        let places = ["size", "diet"].map(Evolvable::place_of);
        run.state.change_heritage(CritterRef { species: 0, slot }, |own| {
            [own.values.0[places[0]], own.values.0[places[1]]] = [size, diet]
        });
    }
    run
}

#[test]
fn a_critter_eats_one_that_it_outsizes_enough_if_it_has_any_diet() {
    for (ratio, eater, eats) in
        [(1.5, (3.0, 0.5), true), (1.5, (2.9, 0.5), false), (1.5, (3.0, 0.0), false), (0.0, (9.0, 1.0), false)]
    {
        let run = meeting(&format!("prey_ratio = {ratio}, meat = 0.8, population = 'open'"), [eater, (2.0, 1.0)]);
        assert_eq!(run.felt(Cell::new(0, 0)).unwrap()[0] == Texture::Soft, eats);
        assert_eq!(run.stepped().strengths(), if eats { vec![70] } else { vec![47, 50] });
    }
}

#[test]
fn prey_and_hunters_have_rows_of_their_own() {
    let run = meeting("prey_ratio = 1.5, feels_hunters = true", [(3.0, 0.5), (1.0, 0.0)]);
    let stimuli = run.world().species()[0].anatomy().stimuli();
    let sensed = |x| run.senses_at(Cell::new(x, 0)).unwrap().rows().map(|row| stimuli[row]).collect::<Vec<_>>();
    assert_eq!(
        (stimuli.len(), sensed(0)[0], sensed(1)[3]),
        (36, Stimulus::Prey { position: 0 }, Stimulus::Hunter { position: 3 })
    );
}

#[test]
fn a_hunter_of_another_species_is_felt_too() {
    let values = "species.fish = { feels_hunters = true }\nspecies.shark.eats = ['fish']";
    let run = scene("f→ s→ .\n. . .\n. . .", values, &[(50, Rest), (50, Rest)]);
    assert_eq!(run.senses_at(Cell::new(0, 0)).unwrap().hunters, [true, false, false, false, false, false]);
}

#[test]
fn a_hunter_that_is_seen_counts_by_the_hunters_row_besides_the_empty_cell_before_it() {
    let hunters_sensed = |row: &str, keys: &str| {
        let values = format!(
            "world.edges = 'walls'\nspecies.fish = {{ sight = 2, feels_hunters = true, {keys} }}\n\
             species.shark.eats = ['fish']"
        );
        let run = scene(&format!("{row}\n. . . . .\n. . . . ."), &values, &[(50, Rest), (50, Rest)]);
        let (senses, stimuli) = (run.senses_at(Cell::new(0, 0)).unwrap(), run.world().species()[0].anatomy().stimuli());
        let hunters = senses.rows().filter(|&row| stimuli[row] == Stimulus::Hunter { position: 0 }).count();
        (hunters, senses.rows().count())
    };
    assert_eq!(hunters_sensed("f→ . . s→ .", "sees_hunters = true"), (1, 7));
    assert_eq!(hunters_sensed("f→ s→ . . .", "sees_hunters = true"), (1, 6));
    assert_eq!(hunters_sensed("f→ . . s→ .", "sees_hunters = false"), (0, 6));
    for row in ["f→ . . . s→", "f→ . # s→ .", "f→ . f→ . ."] {
        assert_eq!(hunters_sensed(row, "sees_hunters = true"), (0, 6), "{row}");
    }
}

#[test]
fn a_plant_gives_less_to_one_that_lives_on_meat() {
    for (diet, strength) in [(0.0, 90), (0.25, 80), (1.0, 50)] {
        let run = scene("c→ * .\n. . .\n. . .", &format!("critters.diet = {diet}"), &[(50, Move)]);
        assert_eq!(run.stepped().strengths(), [strength]);
    }
}

#[test]
fn size_multiplies_the_most_strength_and_that_of_a_split() {
    let values =
        "critters = { size = 2.5, max_strength = 200, split_at = 100, eat_reward = 1000, population = 'open' }";
    for (ahead, strength, after) in [("*", 90, vec![250, 250]), (".", 251, vec![125, 125]), (".", 250, vec![249])] {
        assert_eq!(
            scene(&format!("c→ {ahead} .\n. . .\n. . ."), values, &[(strength, Move)]).stepped().strengths(),
            after
        );
    }
}

#[test]
fn the_fractions_of_what_size_costs_add_up() {
    let mut run =
        scene("c→ . .\n. . .\n. . .", "critters = { size = 3.5, size_cost = -0.2, rest_cost = 0 }", &[(100, Rest)]);
    run.advance(100);
    assert_eq!(run.strengths(), [30]);
}

#[test]
fn each_value_steps_by_its_own_size_within_its_range() {
    let values = "critters = { evolves = ['size', 'diet', 'shade'], size = 8, diet = 0.5, step_rate = 1, step_size = 0.2, \
        step_sizes = { size = 0.3, diet = 0.05 }, population = 'open', split_at = 10 }";
    let run = scene("c→ . .\n. . .\n. . .", values, &[(100, Rest)]);
    let child = |run: Run| {
        run.critter(2)
            .map(|child| run.values_at(child.at).map(|own| [libm::log(own.size / 8.0), own.diet - 0.5, own.shade]))
    };
    let steps: Vec<[f64; 3]> = run.futures(2000).filter_map(child).flatten().collect();
    // Half the steps of shade would lead below 0.
    for (value, due) in [0.3, 0.05, 0.2 / 2f64.sqrt()].into_iter().enumerate() {
        let size = (steps.iter().map(|step| step[value].powi(2)).sum::<f64>() / 2000.0).sqrt();
        assert!((size / due - 1.0).abs() < 0.08, "{size} for {due}");
    }
}

#[test]
fn camouflage_saves_prey_as_far_as_its_shade_is_that_of_its_own_ground() {
    for (ground, caught) in [
        ("world.ground = 0.1", 0.1),
        ("world.ground = 0.9", 0.82),
        ("regions.soot = { area = [1, 0, 1, 0], ground = 0.6 }", 0.55),
    ] {
        let values =
            format!("{ground}\nspecies.bird.eats = ['moth']\nspecies.moth = {{ shade = 0.1, camouflage = 0.9 }}");
        let run = scene("b→ m→ .\n. . .\n. . .", &values, &[(50, Move), (50, Rest)]);
        let strengths: Vec<u32> = run.futures(2000).map(|run| run.strengths()[0]).collect();
        assert!(strengths.iter().all(|strength| [47, 90].contains(strength)), "it eats or it bumps");
        let share = strengths.iter().filter(|&&strength| strength == 90).count() as f64 / 2000.0;
        assert!((share - caught).abs() < 0.035, "{share} for {caught}");
    }
}
