//! Seeded properties: whatever a world, a board or a save says, it is refused or it breeds.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value as Json, json};

use super::task::BreedRng;
use super::tests::{bred, small_breedings};
use super::*;
use crate::config::{Key, ValueKind, keys};

fn exercise(breeding: BreedingRun) {
    let breeding = bred(breeding, 2);
    let summary = breeding.summary(&|| false);
    assert!(summary.outcome.is_some_and(|outcome| !outcome.to_string().contains("NaN")), "{}", breeding.encode());
    assert!(breeding.leader(Leader::Island(0)).is_some() && breeding.leader(Leader::Generation(1)).is_some());
}

/// A value at an end of the key's range. Where the upper end would only be slow, a small one.
fn extreme(key: &Key, rng: &mut BreedRng) -> Option<String> {
    let values = match key.kind {
        ValueKind::Whole { min, max } => {
            [min, min + 1, if max <= 16 { max } else { min.max(0) + 7 }].map(|n| n.to_string()).into()
        }
        ValueKind::Real { min, max } => [min, max].map(|x| x.to_string()).into(),
        ValueKind::Flag => [true, false].map(|flag| flag.to_string()).into(),
        kind => kind.choices(),
    };
    values.choose(rng).cloned()
}

#[test]
fn every_breeding_world_that_is_accepted_breeds() {
    let mut rng = BreedRng::seed_from_u64(1);
    for small in small_breedings() {
        let heeded: Vec<_> = keys().filter(|key| small.breed().heeds(key)).collect();
        for _ in 0..40 {
            let mut world = small.world().clone();
            for key in (0..12).map(|_| *heeded.choose(&mut rng).unwrap()).collect::<Vec<_>>() {
                let setting = extreme(key, &mut rng).map(|value| format!("{}={value}", crate::config::Path::new(key)));
                world = world.set(setting).unwrap_or(world);
            }
            assert_eq!(world.to_toml().parse::<World>().unwrap().breed, world.breed);
            exercise(BreedingRun::new(world).unwrap());
        }
    }
}

#[test]
fn any_drawing_is_refused_or_is_a_board_that_breeds() {
    let (mut rng, [_, pegs, ..]) = (BreedRng::seed_from_u64(2), small_breedings());
    let signs = ["o", "o", "o", "o ", "O", ".", ".", "-", "\to"].repeat(30);
    let signs = [&signs[..], &["x", "é", "\\u0000", "\\n", "\\r\\n", ""]].concat();
    let mut accepted = 0;
    for number in 0..400 {
        let [width, height] = [(); 2].map(|()| rng.random_range(0..15));
        let row = |_| (0..width).map(|_| *signs.choose(&mut rng).unwrap()).chain(["\\n"]).collect::<String>();
        let board = format!("board=\"{}\"", (0..height).map(row).collect::<String>());
        let others =
            [["lattice=hex", "lattice=square"][number % 2], ["encoding=moves", "encoding=priorities"][number / 2 % 2]];
        if let Ok(world) = pegs.world().set([&board, others[0], others[1]]) {
            exercise(BreedingRun::new(world).unwrap());
            accepted += 1;
        }
    }
    assert!((100..300).contains(&accepted), "{accepted}");
}

/// Changes one value somewhere in a JSON tree.
fn damage(json: &mut Json, rng: &mut BreedRng) {
    let size = json.as_array().map(Vec::len).or(json.as_object().map(serde_json::Map::len)).unwrap_or(0);
    let part = rng.random_range(0..size.max(1));
    match (json, rng.random_range(0..10)) {
        (Json::Array(items), 0) if size > 0 => drop(items.remove(part)),
        (Json::Array(items), 1) if size > 0 => items.push(items[part].clone()),
        (Json::Array(items), 3..) if size > 0 => damage(&mut items[part], rng),
        (Json::Object(fields), 1..) if size > 0 => damage(fields.values_mut().nth(part).unwrap(), rng),
        (json, _) => {
            let numbers = [json!(0), json!(1), json!(-1), json!(65_535), json!(u64::MAX), json!(1e308), json!(-1e308)];
            let others =
                [json!(null), json!([]), json!(""), json!("(/ 1 0)"), json!("1".repeat(168)), json!("[breed]")];
            *json = if json.is_number() { &numbers[..] } else { &others[..] }.choose(rng).unwrap().clone();
        }
    }
}

#[test]
fn a_save_that_is_altered_behind_its_checksum_is_refused_or_goes_on() {
    let mut rng = BreedRng::seed_from_u64(3);
    for breeding in small_breedings() {
        let (text, mut accepted) = (bred(breeding, 3).encode(), 0);
        for _ in 0..300 {
            let mut lines: Vec<Json> = text.lines().map(|line| line.parse().unwrap()).collect();
            damage(&mut lines[usize::from(rng.random_ratio(4, 5))], &mut rng);
            let damaged = format!("{}\n{}", lines[0], lines[1]);
            assert!(BreedingRun::decode(&damaged[..rng.random_range(0..damaged.len())]).is_err());
            if let Ok(breeding) = BreedingRun::decode(&damaged) {
                crate::replay::Replay::of(&breeding).and_then(|replay| replay.until(3).finish(&())).ok();
                exercise(breeding);
                accepted += 1;
            }
        }
        assert!((20..280).contains(&accepted), "{accepted}");
    }
}
