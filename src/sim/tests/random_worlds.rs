//! Seeded random worlds of every kind, and random edits to them.

use crate::brain::{Luck, Shape, TraitTable};
use crate::config::{Edit, Setting, Switch, Thing, World};
use crate::config::{Introduction, Specimen};
use crate::hex::Cell;
use crate::sim::Run;

fn one_of<T: Copy>(luck: &mut Luck, choices: &[T]) -> T {
    choices[luck.index(choices.len())]
}

/// A value for a key that can change live, as `KEY=VALUE`.
fn live_setting(luck: &mut Luck) -> String {
    let (key, values): (&str, &[&str]) = one_of(
        luck,
        &[
            ("evolve", &["false", "true"]),
            ("decide_randomly", &["true", "false"]),
            ("perfect_genomes", &["true"]),
            ("strength", &["30", "100"]),
            ("max_strength", &["0", "150"]),
            ("eat_reward", &["0", "7", "90"]),
            ("move_cost", &["0", "-4"]),
            ("turn_cost", &["0", "-2"]),
            ("rest_cost", &["0", "-5"]),
            ("bump_cost", &["0", "-40"]),
            ("mate_cost", &["0", "-5", "-60"]),
            ("mating_refractory", &["1", "2", "9"]),
            ("crossover_rate", &["0", "0.5"]),
            ("crossover", &["'two-point'", "'uniform'", "'rows'"]),
            ("mutation_rate", &["0", "0.1"]),
            ("replace", &["'random'", "'weakest'"]),
            ("exploration", &["0", "0.5"]),
            ("hungry_below", &["50"]),
            ("dispersal", &["1", "4"]),
            ("mate_within", &["0.5"]),
        ],
    );
    format!("{key}={}", one_of(luck, values))
}

fn species(luck: &mut Luck, name: &str, others: &[&str], room: usize) -> String {
    let brain = one_of(luck, &["genome", "genome", "genome", "learner", "random", "piler"]);
    let mut eats: Vec<_> = others.iter().filter(|&&other| other != name && luck.chance(0.3)).collect();
    eats.extend(luck.chance(0.85).then_some(&"plant"));
    let mut keys = std::collections::BTreeMap::from([
        ("count".to_owned(), luck.index(room).to_string()),
        ("eats".into(), format!("{eats:?}")),
        ("bits_per_trait".into(), one_of(luck, &[1, 2, 2, 2, 3, 4]).to_string()),
        ("hidden_units".into(), one_of(luck, &[0, 0, 3, 8, 16]).to_string()),
        ("mate_cost".into(), "-5".into()),
        ("mating_refractory".into(), "3".into()),
    ]);
    keys.extend((brain != "genome").then(|| ("brain".into(), format!("'{brain}'"))));
    if luck.chance(0.4) {
        keys.extend([
            ("population".into(), "'open'".into()),
            ("split_at".into(), one_of(luck, &["0", "25", "30"]).into()),
        ]);
    }
    for (key, value) in
        [("sight", "2"), ("evolves", "['sight', 'mutation_rate']"), ("carries", "true"), ("slip_rate", "0.2")]
    {
        if luck.chance(if matches!(key, "sight" | "evolves") { 0.2 } else { 0.06 }) {
            keys.extend(
                [(key, value), ("max_sight", "3"), ("sight_cost", "-0.3")]
                    .map(|(key, value)| (key.into(), value.into())),
            );
        }
    }
    for setting in (0..4).map(|_| live_setting(luck)) {
        keys.extend(setting.split_once('=').map(|(key, value)| (key.into(), value.into())));
    }
    keys.iter().fold(format!("[species.{name}]\n"), |text, (key, value)| format!("{text}{key} = {value}\n"))
}

fn text(luck: &mut Luck) -> String {
    let (width, height) = (3 + luck.index(14), 3 + luck.index(24));
    let names = &["a", "b", "c"][..1 + luck.index(3)];
    let room = 1 + width * height / one_of(luck, &[3, 4, 8]);
    let mut text = format!(
        "seed = {}\nworld = {{ width = {width}, height = {height}, edges = '{}' }}\n\
         plants = {{ count = {}, regrow = {} }}\nblocks = {{ count = {}, colours = {}, texture = '{}' }}\n",
        luck.below(1000),
        one_of(luck, &["wrap", "walls"]),
        luck.index(room),
        one_of(luck, &[1.0, 1.0, 0.1]),
        luck.index(room) * luck.index(2),
        1 + luck.index(3),
        one_of(luck, &["fuzzy", "hard"]),
    );
    let mut eaten = names.to_vec();
    if luck.chance(0.15) {
        text += &format!("foods.berry = {{ count = {}, reward = {} }}\n", luck.index(room), one_of(luck, &[-30, 9]));
        eaten.extend(["berry", "berry"]);
    }
    if luck.chance(0.3) {
        let own = one_of(luck, &["dark = true", "plants.count = 4", "plants.reward = -9"]);
        text += &format!("regions.north = {{ area = [0, 0, 2, {}], {own} }}\n", luck.index(height));
    }
    text.extend(names.iter().map(|name| species(luck, name, &eaten, room)));
    if luck.chance(0.3) {
        let what = one_of(luck, &["wall", "empty", "plant", "a"]);
        text += &format!(
            "[[change]]\nat = 5\nevery = 7\npaint = [{{ what = '{what}', area = [0, 1, 2, 2] }}]\nset.plants.regrow = 0.5\n"
        );
    }
    text += "[[place]]\nwhat = 'wall'\nat = [1, 1]\n[[place]]\nwhat = 'a'\nat = [2, 2]\nstrength = 30\n";
    text + &format!("[[change]]\nat = {}\nset = {{ species.a.{} }}\n", luck.below(60), live_setting(luck))
}

pub fn random_world(luck: &mut Luck) -> World {
    std::iter::repeat_with(|| text(luck)).find_map(|text| text.parse().ok()).unwrap()
}

/// It may be one that the run refuses.
pub fn random_edit(luck: &mut Luck, run: &Run) -> Edit {
    let world = run.world();
    let cell =
        |luck: &mut Luck| Cell::new(luck.below(world.width().into()) as u16, luck.below(world.height().into()) as u16);
    let things: Vec<Thing> = world.things().collect();
    match (luck.below(10), run.critters().nth(luck.index(9))) {
        (0, _) => Edit::Paint { cells: (0..6).map(|_| cell(luck)).collect(), brush: one_of(luck, &things) },
        (1, Some(critter)) => Edit::Drag { from: critter.at, to: cell(luck) },
        (2, Some(critter)) => Edit::Genome { id: critter.id, genome: TraitTable::random(Shape::CLASSIC, luck) },
        (6, _) => {
            Edit::PaintRegion { cells: (0..6).map(|_| cell(luck)).collect(), region: one_of(luck, &[None, Some(0)]) }
        }
        (9, _) => {
            let specimen =
                Specimen { genome: TraitTable::random(Shape::CLASSIC, luck), values: [("sight".into(), 2.5)].into() };
            let (species, cells) = (luck.below(2) as u8, (0..4).map(|_| cell(luck)).collect());
            Edit::Introduce(Introduction { family: "thawed".into(), species, cells, specimens: vec![specimen] }.into())
        }
        (3, _) => Edit::Switch(one_of(luck, &[Switch::DecideRandomly, Switch::PerfectGenomes]), luck.chance(0.5)),
        (4, _) => Edit::Props(random_world(luck).at_tick(run.tick()).unwrap().props_for(run.values.stated())),
        (5, _) => Edit::Reseed(luck.below(1000).into()),
        _ => Edit::Set(vec![Setting::parse(&format!("species.a.{}", live_setting(luck))).unwrap()]),
    }
}
