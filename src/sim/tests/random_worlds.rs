//! Seeded random worlds of every kind, and random edits to them.

use std::collections::BTreeMap;

use crate::brain::{Luck, Shape, TraitTable};
use crate::config::{
    Attributes, EVOLVABLE, Edit, Ids, Introduction, Key, KeyTable, Setting, Specimen, Switch, Thing, Value, ValueKind,
    World,
};
use crate::hex::Cell;
use crate::sim::Run;

fn one_of<T: Copy>(luck: &mut Luck, choices: &[T]) -> T {
    choices[luck.index(choices.len())]
}

/// A value that a key allows, as TOML. It follows from the key's declaration, so a new key is tried as soon as it
/// is declared. Most are near the default, where worlds stay lively.
fn value_of(key: &Key, luck: &mut Luck) -> String {
    match (key.kind, (key.default)()) {
        (ValueKind::Whole { min, max }, Value::Whole(usual)) => {
            let near = [0, 1, 2, 3, 4, 8, 16, 30, 150, -2, -5, -40, usual / 2];
            let allowed: Vec<i64> = near.into_iter().filter(|number| (min..=max).contains(number)).collect();
            one_of(luck, &allowed).to_string()
        }
        (ValueKind::Real { min, max }, _) => {
            let near = [min, max, 0.02, 0.1, 0.5, 0.9, 1.5, 3.0, -0.3, -1.2];
            let allowed: Vec<f64> = near.into_iter().filter(|number| (min.max(-9.0)..=max).contains(number)).collect();
            format!("{:?}", one_of(luck, &allowed))
        }
        (ValueKind::Flag, _) => luck.chance(0.5).to_string(),
        (ValueKind::Reward, _) => one_of(luck, &["-30", "9"]).into(),
        (ValueKind::Choice(names), _) => format!("'{}'", one_of(luck, names)),
        (ValueKind::Brain, _) => format!("'{}'", one_of(luck, &["genome", "learner", "random", "piler"])),
        (ValueKind::Names, _) if matches!(key.name, "evolves" | "inherits") => {
            format!("{:?}", EVOLVABLE.iter().map(|value| value.key).filter(|_| luck.chance(0.4)).collect::<Vec<_>>())
        }
        // These name things, and the callers choose them to suit the world.
        (_, usual) if ["symbol", "genomes", "own_operators", "eats", "map", "area"].contains(&key.name) => {
            usual.to_string()
        }
        _ => panic!("no random value is known for {}", key.name),
    }
}

/// Some keys of a table with random values, each with this chance.
fn some_values(table: KeyTable, chance: f64, luck: &mut Luck) -> BTreeMap<&'static str, String> {
    let keys = table.keys().iter().filter(|key| !matches!(key.name, "symbol" | "genotypes" | "species"));
    let chosen: Vec<&Key> = keys.filter(|_| luck.chance(chance)).collect();
    chosen.into_iter().map(|key| (key.name, value_of(key, luck))).collect()
}

fn table(header: &str, values: &BTreeMap<&str, String>) -> String {
    values.iter().fold(format!("[{header}]\n"), |text, (key, value)| format!("{text}{key} = {value}\n"))
}

/// A value for a species' key that can change live, as `KEY=VALUE`.
fn live_setting(luck: &mut Luck) -> String {
    let key = one_of(luck, &KeyTable::Critters.keys().iter().filter(|key| key.live).collect::<Vec<_>>());
    format!("{}={}", key.name, value_of(key, luck))
}

fn species(luck: &mut Luck, name: &str, others: &[&str], room: usize) -> String {
    let mut eats: Vec<_> = others.iter().filter(|&&other| other != name && luck.chance(0.3)).collect();
    eats.extend(luck.chance(0.85).then_some(&"plant"));
    let mut values = BTreeMap::from([("mate_cost", "-5".to_owned()), ("mating_refractory", "3".into())]);
    // Keys that act only together would seldom meet by chance.
    for (chance, together) in [
        (0.4, &[("population", "'open'"), ("split_at", "30")][..]),
        (0.2, &[("sight", "2"), ("max_sight", "3"), ("sight_cost", "-0.3")]),
        (0.15, &[("evolves", "['size', 'diet']"), ("step_rate", "0.9"), ("prey_ratio", "1.1"), ("diet", "0.3")]),
        (0.15, &[("brain", "'learner'"), ("hidden_units", one_of(luck, &["0", "3", "8", "16"]))]),
        (0.2, &[("brain", one_of(luck, &["'random'", "'piler'"]))]),
        (0.2, &[("dispersal", one_of(luck, &["1", "4", "13", "40"]))]),
    ] {
        let is_chosen = luck.chance(chance);
        values.extend(together.iter().filter(|_| is_chosen).map(|&(key, value)| (key, value.into())));
    }
    values.extend(some_values(KeyTable::Critters, 0.1, luck));
    values.extend([("count", luck.index(room).to_string()), ("eats", format!("{eats:?}"))]);
    table(&format!("species.{name}"), &values)
}

fn gene(luck: &mut Luck, name: &str, has_region: bool) -> String {
    let mut values = some_values(KeyTable::Genes, 0.5, luck);
    let genotypes = if values.get("copies").is_some_and(|copies| copies == "1") { "['A']" } else { "['A/A', 'a/A']" };
    values.extend([("species", "'a'".into()), ("alleles", "{ A = 0.3, a = 0.6, x = 0.1 }".into())]);
    let mut form = some_values(KeyTable::Forms, 0.04, luck);
    form.extend([("genotypes", genotypes.into()), ("viability", one_of(luck, &["1", "0.6"]).into())]);
    let local = some_values(KeyTable::Forms, if has_region { 0.04 } else { 0.0 }, luck);
    table(&format!("genes.{name}"), &values)
        + &table(&format!("genes.{name}.forms.odd"), &form)
        + &table(&format!("genes.{name}.forms.odd.regions.north"), &local)
}

fn text(luck: &mut Luck) -> String {
    let (width, height) = (3 + luck.index(14), 3 + luck.index(24));
    let names = &["a", "b", "c"][..1 + luck.index(3)];
    let room = 1 + width * height / one_of(luck, &[3, 4, 8]);
    let mut text = format!("seed = {}\n", luck.below(1000));
    for (kind, stated) in [
        (KeyTable::World, vec![("width", width), ("height", height)]),
        (KeyTable::Plants, vec![("count", luck.index(room))]),
        (KeyTable::Blocks, vec![("count", luck.index(room) * luck.index(2))]),
    ] {
        let mut values = some_values(kind, if kind == KeyTable::Plants { 0.2 } else { 0.7 }, luck);
        values.extend(stated.into_iter().map(|(key, number)| (key, number.to_string())));
        text += &table(kind.name(), &values);
    }
    let mut eaten = names.to_vec();
    if luck.chance(0.15) {
        text += &format!("[foods.berry]\ncount = {}\nreward = {}\n", luck.index(room), one_of(luck, &[-30, 9]));
        eaten.extend(["berry", "berry"]);
    }
    let has_region = luck.chance(0.3);
    if has_region {
        let mut values = some_values(KeyTable::Regions, 0.4, luck);
        values.insert("area", format!("[0, 0, 2, {}]", luck.index(height)));
        text += &(table("regions.north", &values)
            + &table("regions.north.plants", &some_values(KeyTable::Plants, 0.3, luck)));
    }
    text.extend(names.iter().map(|name| species(luck, name, &eaten, room)));
    text.extend(
        ["coat", "wing"].map(|name| luck.chance(0.2).then(|| gene(luck, name, has_region))).into_iter().flatten(),
    );
    if luck.chance(0.3) {
        let what = one_of(luck, &["wall", "empty", "plant", "a"]);
        text += &format!(
            "[[change]]\nat = 5\nevery = 7\npaint = [{{ what = '{what}', area = [0, 1, 2, 2] }}]\nset.plants.regrow = 0.5\n"
        );
    }
    if luck.chance(0.6) {
        text += "[[place]]\nwhat = 'wall'\nat = [1, 1]\n";
    }
    text += "[[place]]\nwhat = 'a'\nat = [2, 2]\nstrength = 30\n";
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
    match (luck.below(17), run.critters().nth(luck.index(9))) {
        (0, _) => Edit::Paint { cells: (0..6).map(|_| cell(luck)).collect(), brush: one_of(luck, &things) },
        (1, Some(critter)) => Edit::Drag { from: critter.at, to: cell(luck) },
        (2, Some(critter)) => Edit::Genome { id: critter.id, genome: TraitTable::random(Shape::CLASSIC, luck) },
        (6, _) => {
            Edit::PaintRegion { cells: (0..6).map(|_| cell(luck)).collect(), region: one_of(luck, &[None, Some(0)]) }
        }
        (9, _) => {
            let specimen =
                Specimen { values: [("sight".into(), 2.5)].into(), ..TraitTable::random(Shape::CLASSIC, luck).into() };
            let (species, cells) = (luck.below(2) as u8, (0..4).map(|_| cell(luck)).collect());
            Edit::Introduce(Introduction { family: "thawed".into(), species, cells, specimens: vec![specimen] }.into())
        }
        (10, Some(critter)) => Edit::Catch(critter.id),
        (11, _) => Edit::Wall((0..4).map(|_| cell(luck)).collect()),
        (12, _) => Edit::AddRegion(one_of(luck, &["east", "west"]).into()),
        (13, _) => {
            Edit::PaintGenotypes { cells: vec![cell(luck)], species: 0, genes: [("coat".into(), "a/x".into())].into() }
        }
        (14, Some(critter)) => Edit::Remove(Ids(vec![critter.id]).into()),
        (15, Some(critter)) => Edit::Update(
            (Ids(vec![critter.id]), Attributes { strength: vec![luck.below(200)], ..Default::default() }).into(),
        ),
        (16, _) => Edit::Add((0, vec![cell(luck)], Attributes::default()).into()),
        (3, _) => Edit::Switch(one_of(luck, &[Switch::DecideRandomly, Switch::PerfectGenomes]), luck.chance(0.5)),
        (4, _) => Edit::Props(random_world(luck).at_tick(run.tick()).unwrap().props_for(run.values.stated())),
        (5, _) => Edit::Reseed(luck.below(1000).into()),
        _ => Edit::Set(vec![Setting::parse(&format!("species.a.{}", live_setting(luck))).unwrap()]),
    }
}
