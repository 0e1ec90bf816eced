//! Each kind of experiment is done by a lesson, by the commands that the lesson names, and through the library. All must
//! give the same figures, to the last digit. `tests/window/test_front_ends.py` adds the window and Python.

use hexarium::{Experiment, Results};
use serde_json::{Value, json};

use crate::kit::Folder;

/// A mean and the ends of its interval.
type Parts = [Option<f64>; 3];

/// What came of one experiment in each of the three ways.
struct Ways {
    /// The lesson's measurement.
    measured: Value,
    /// What each of its commands has printed.
    printed: Vec<Value>,
    library: Results,
    folder: Folder,
}

impl Ways {
    /// The experiment is done on a world that is not built in. The library's table is compared at once.
    fn of(world: &str, keys: Value) -> Self {
        let (folder, mut measurement) = (Folder::new(), keys.clone());
        measurement["title"] = "M".into();
        let lesson = json!({
            "title": "T", "question": "Q?", "world": world, "step": [{ "text": "Watch." }], "measurement": [measurement],
        });
        folder.write("lesson.toml", toml::to_string(&lesson).unwrap()).write("world.toml", world);
        let measured = folder.json("lessons lesson.toml --measure")["measurements"][0].take();
        let printed = commands(&measured).map(|command| folder.json(command)).collect();
        let ways = Self { measured, printed, library: through_library(&folder, keys), folder };
        for (row, figure) in ways.cells() {
            let column = |part| ways.library.table.column(&format!("{figure}_{part}")).unwrap()[row].parse().ok();
            assert_eq!(ways.get(row, figure), ["mean", "low", "high"].map(column), "{figure} in row {row}");
        }
        ways
    }

    fn rows(&self) -> &[Value] {
        self.measured["rows"].as_array().unwrap()
    }

    /// Each row's number with each figure's name.
    fn cells(&self) -> impl Iterator<Item = (usize, &String)> {
        let figures = self.rows()[0]["figures"].as_object().unwrap();
        (0..self.rows().len()).flat_map(|row| figures.keys().map(move |figure| (row, figure)))
    }

    fn get(&self, row: usize, figure: &str) -> Parts {
        let cell = &self.rows()[row]["figures"][figure];
        assert!(cell.is_object(), "every figure of these tests has a value");
        ["mean", "low", "high"].map(|part| cell[part].as_f64())
    }

    /// Compares the rows with those of the `summary.csv` of each of its sweeps.
    fn assert_summaries(&self) {
        let folders = commands(&self.measured).filter_map(|command| Some(command.split_once("--out ")?.1));
        let lines: Vec<_> = folders.flat_map(|name| self.folder.table(&format!("{name}/summary.csv"))).collect();
        assert_eq!(lines.len(), self.rows().len());
        for (row, figure) in self.cells() {
            let columns = match figure.strip_suffix("survived") {
                Some(whose) => ["rate", "low", "high"].map(|part| format!("{whose}survival_{part}")),
                None if figure == "outcome" => ["rate", "low", "high"].map(|part| format!("outcome_{part}")),
                None => ["mean", "low", "high"].map(|part| format!("{figure}_{part}")),
            };
            let theirs = columns.map(|column| lines[row].get(&column).expect(&column).parse().ok());
            assert_eq!(self.get(row, figure), theirs, "{figure} in row {row}");
        }
    }

    /// Compares a figure with an object of the last command's JSON, whose `middle` is its mean or rate.
    #[track_caller]
    fn assert_printed(&self, row: usize, figure: &str, pointer: &str, middle: &str) {
        let printed = self.printed.last().unwrap().pointer(pointer).expect(pointer);
        assert_eq!(self.get(row, figure), [middle, "low", "high"].map(|part| printed[part].as_f64()), "{pointer}");
    }
}

/// Without the program's name.
fn commands(measured: &Value) -> impl Iterator<Item = &str> {
    measured["commands"].as_array().unwrap().iter().map(|command| &command.as_str().unwrap()["hexarium ".len()..])
}

/// With the lesson's world, and the save that its commands have made, as files in `folder`.
fn through_library(folder: &Folder, mut keys: Value) -> Results {
    let path = |name: &Value| match name.as_str().unwrap().strip_prefix("now") {
        Some(rest) => json!(folder.path(&format!("world.hexsave{rest}"))),
        None => name.clone(),
    };
    if keys.get("world").is_none() {
        let is_evolved = keys.as_object_mut().unwrap().remove("after").is_some();
        match keys.get_mut("entrants").and_then(Value::as_array_mut) {
            Some(entrants) => entrants.iter_mut().for_each(|entrant| *entrant = path(entrant)),
            None => keys["subject"] = json!(folder.path(if is_evolved { "world.hexsave" } else { "world.toml" })),
        }
        keys.get_mut("arena").into_iter().for_each(|arena| *arena = path(arena));
    }
    let with = |experiment: Experiment, (key, value): (&String, &Value)| experiment.with(key, value);
    keys.as_object().unwrap().iter().fold(Experiment::new("sweep"), with).conduct(&()).unwrap()
}

const NURSERY: &str = "base = 'nursery'\nseed = 5\nplants.count = 80";

#[test]
fn two_keys_from_fresh_starts_with_charted_figures() {
    let ways = Ways::of(
        NURSERY,
        json!({
            "ticks": 60, "seeds": "3,5,8", "set": ["eat_reward=30"], "vary": ["mateCost=-5,-20", "plants.count=10,90"],
            "figures": ["survived", "meals", "diversity", "meals_per_critter_tick", "max_strength"],
        }),
    );
    ways.assert_summaries();
    assert_ne!(ways.get(0, "meals"), ways.get(1, "meals"));
}

#[test]
fn arms_from_an_evolved_population() {
    let arms =
        json!([{ "name": "control" }, { "name": "dry", "world": "desert" }, { "set": ["decide_randomly=true"] }]);
    let ways = Ways::of(NURSERY, json!({ "after": 40, "ticks": 80, "seeds": "1..4", "arms": arms }));
    ways.assert_summaries();
}

#[test]
fn a_population_that_is_evolved_first() {
    let experiment = json!({ "world": "rocks", "after": 70, "ticks": 50, "seeds": "1..3" });
    Ways::of(NURSERY, experiment).assert_summaries();
}

#[test]
fn several_species() {
    let figures = ["species.puffer.survived", "population.fish", "species.fish.meals"];
    Ways::of("base = 'pond'", json!({ "ticks": 60, "seeds": "1..5", "figures": figures })).assert_summaries();
}

#[test]
fn an_assay() {
    let experiment = json!({ "kind": "assay", "after": 40, "ticks": 40, "seeds": "4..6", "arena": "rocks", "set": ["plants.count=50"] });
    let ways = Ways::of(NURSERY, experiment);
    for (row, name) in ["evolved", "founders", "random", "perfect"].iter().enumerate() {
        ways.assert_printed(row, "meals_per_critter_tick", &format!("/species/critter/{name}"), "mean");
    }
}

#[test]
fn family_shares() {
    let world = "base = 'nursery'\n[[family]]\nname = 'few'\ngenomes = 'perfect'\ncount = 3\n[[family]]\nname = 'many'";
    let experiment = json!({ "after": 40, "ticks": 30, "seeds": "1..4", "figures": ["family.few.share"] });
    Ways::of(world, experiment).assert_summaries();
}

#[test]
fn a_replay_of_the_tape() {
    let keys = json!({ "from": "0..40:20", "after": 40, "set": ["eat_reward=30"], "ticks": 20, "seeds": "1..4", "outcome": "meals>=40" });
    Ways::of(NURSERY, keys).assert_summaries();
}

#[test]
fn fitness_through_time() {
    let ways =
        Ways::of(NURSERY, json!({ "kind": "fitness", "after": 40, "at": "20,40", "ticks": 30, "seeds": "1..3" }));
    (0..2).for_each(|row| ways.assert_printed(row, "advantage", &format!("/moments/{row}/advantage"), "mean"));
}

const HALVES: &str = "base = 'nursery'\nregions.west.area = [0, 0, 9, 19]\nregions.east.area = [10, 0, 19, 19]";

#[test]
fn a_contest() {
    for arena in ["now", "now@20@east", "rocks"] {
        let entrants = ["now@west", "now@10", "random"];
        let keys = json!({ "kind": "contest", "after": 40, "entrants": entrants, "arena": arena, "ticks": 40, "seeds": "2..5" });
        let ways = Ways::of(HALVES, keys);
        for row in 0..entrants.len() {
            ways.assert_printed(row, "win_rate", &format!("/entrants/{row}/win_rate"), "mean");
            ways.assert_printed(row, "share", &format!("/entrants/{row}/share"), "mean");
            ways.assert_printed(row, "advantage", &format!("/entrants/{row}/advantage"), "mean");
        }
    }
}

#[test]
fn an_assay_of_one_region_in_another() {
    let keys =
        json!({ "kind": "assay", "after": 40, "region": "west", "arena": "now@east", "ticks": 30, "seeds": "1..3" });
    Ways::of(HALVES, keys).assert_printed(0, "meals_per_critter_tick", "/species/critter/evolved", "mean");
}

#[test]
fn mutants() {
    let world = "base = 'nursery'\nworld = { width = 6, height = 6 }\nplants.count = 12\n\
                 critters = { count = 4, perfect_genomes = true }";
    let ways = Ways::of(world, json!({ "kind": "mutants", "after": 40, "ticks": 15, "seeds": "3..6" }));
    let printed = &ways.printed[1]["mutants"];
    for (row, effect) in ["harmful", "helpful", "neutral"].iter().enumerate() {
        assert_eq!(ways.get(row, "mutants")[0], printed[effect].as_f64());
    }
    assert!(ways.library.verdict.contains(&format!(" {} ate exactly", printed["identical"])));
}

#[test]
fn a_hardening() {
    let world = "base = 'nursery'\nworld = { width = 8, height = 8 }\nplants.count = 20\ncritters.count = 10";
    let experiment =
        json!({ "kind": "harden", "set": ["eat_reward=20"], "warmup": 20, "stage": 10, "hold": 20, "seeds": "1..4" });
    let ways = Ways::of(world, experiment);
    for (row, name) in ["/ladder", "/single_jump", "/direct_start"].iter().enumerate() {
        ways.assert_printed(row, "survived", name, "rate");
    }
    let changes = |world: &str| world.split_once("[[change]]").unwrap().1.to_owned();
    assert_eq!(changes(&ways.library.ladder.unwrap()), changes(&ways.folder.text("world-ladder.toml")));
}
