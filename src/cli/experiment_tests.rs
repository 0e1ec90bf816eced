//! Each kind of experiment is done as a lesson and the window do it, by its commands, and through the library. All must
//! give the same figures, to the last digit. `python/tests` holds Python to the commands.

use std::collections::BTreeMap;

use clap::Parser;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::console::PRINTED;
use super::{Cli, Command};
use crate::config::World;
use crate::facade;
use crate::files::write_findings;
use crate::sim::Run;
use crate::study::experiment::ExperimentKeys;
use crate::study::findings::{Findings, Measured};
use crate::study::inputs::{Input, Inputs};
use crate::study::sample::Sample;

/// An experiment's findings, and what came of each of its commands.
struct Both {
    findings: Findings,
    printed: Vec<Value>,
    folder: TempDir,
}

impl Both {
    /// The experiment is done on a world that is not built in, at tick 40.
    fn of(world: &str, mut keys: Value) -> Self {
        let (folder, world) = (tempfile::tempdir().unwrap(), world.parse::<World>().unwrap());
        let mut run = Run::new(world.clone()).unwrap();
        run.advance(40);
        let mut inputs = Inputs::called("my world", world.clone()).with_present(run.clone());
        if let Some(entrants) = keys.get_mut("entrants").and_then(Value::as_array_mut) {
            let sample = Sample::of_run(&Run::new(world.with_seed(9)).unwrap(), 0, None).unwrap();
            sample.write(&mut std::fs::File::create(folder.path().join("my 'own'.txt")).unwrap()).unwrap();
            entrants.push(inputs.hold("my 'own'.txt", Input::Genomes(sample)).into());
        }
        run.write_save(&mut std::fs::File::create(folder.path().join("my world.hexsave")).unwrap()).unwrap();
        std::fs::write(folder.path().join("my world.toml"), world.to_toml()).unwrap();

        let findings = serde_json::from_value::<ExperimentKeys>(keys.clone()).unwrap().conduct(&inputs, &()).unwrap();
        let mut table = Vec::new();
        write_findings(&mut table, &findings).unwrap();
        let figures = |csv: &str| {
            csv.lines().map(|line| line.rsplit(',').take(3 * findings.figures.len()).collect()).collect::<Vec<String>>()
        };
        assert_eq!(figures(through_library(&folder, &keys).table.csv()), figures(std::str::from_utf8(&table).unwrap()));
        let printed = findings.commands.iter().map(|command| run_in(&folder, command)).collect();
        Self { findings, printed, folder }
    }

    /// Compares the rows with those of the `summary.csv` of each of its sweeps.
    fn assert_summaries(&self) {
        let folders = self.findings.commands.iter().filter_map(|command| Some(command.split_once("--out ")?.1));
        let read = |name: &str| csv::Reader::from_path(self.folder.path().join(name).join("summary.csv")).unwrap();
        let lines = folders.map(read).flat_map(|table| table.into_deserialize().map(Result::unwrap));
        let lines: Vec<BTreeMap<String, String>> = lines.collect();
        assert_eq!(lines.len(), self.findings.rows.len());
        for (row, line) in lines.iter().enumerate() {
            for figure in &self.findings.figures {
                let columns = match figure.name.strip_suffix("survived") {
                    Some(whose) => ["rate", "low", "high"].map(|part| format!("{whose}survival_{part}")),
                    None if figure.name == "outcome" => ["rate", "low", "high"].map(|part| format!("outcome_{part}")),
                    None => ["mean", "low", "high"].map(|part| format!("{}_{part}", figure.name)),
                };
                let theirs = columns.map(|column| line.get(&column).expect(&column).parse().ok());
                assert_eq!(parts(self.findings.get(row, &figure.name)), theirs, "{} in row {row}", figure.name);
            }
        }
    }

    /// Compares a figure with an object of the last command's JSON, whose `middle` is its mean or rate.
    #[track_caller]
    fn assert_printed(&self, row: usize, figure: &str, pointer: &str, middle: &str) {
        let printed = self.printed.last().unwrap().pointer(pointer).expect(pointer);
        let theirs = [middle, "low", "high"].map(|part| printed[part].as_f64());
        assert_eq!(parts(self.findings.get(row, figure)), theirs, "{pointer}");
    }
}

fn parts(measured: Option<Measured>) -> [Option<f64>; 3] {
    let Measured { mean, low, high, .. } = measured.expect("every figure of these tests has a value");
    [Some(mean), low, high]
}

/// With the files in `folder` in place of the present moment and its world.
fn through_library(folder: &TempDir, keys: &Value) -> facade::Results {
    let path = |name: &Value| match name.as_str().unwrap() {
        name if name.starts_with("now") => json!(folder.path().join(name.replacen("now", "my world.hexsave", 1))),
        name if name.ends_with(".txt") || name.ends_with(".toml") => json!(folder.path().join(name)),
        name => json!(name),
    };
    let (mut keys, now) = (keys.clone(), json!("now"));
    match keys["kind"].as_str() {
        _ if keys.get("after").is_some() => {}
        Some("contest") => {
            keys["entrants"] = keys["entrants"].as_array().unwrap().iter().map(path).collect();
            keys["arena"] = keys.get("arena").unwrap_or(&now).clone();
        }
        None | Some("harden") if keys.get("from").is_none() => keys["subject"] = path(&json!("my world.toml")),
        _ => keys["subject"] = path(&now),
    }
    keys.get_mut("arena").into_iter().for_each(|arena| *arena = path(arena));
    let with = |experiment: facade::Experiment, (key, value): (&String, &Value)| experiment.with(key, value);
    keys.as_object().unwrap().iter().fold(facade::Experiment::new("sweep"), with).conduct(&()).unwrap()
}

/// Tests share a working directory, so the names of files are made absolute.
fn run_in(folder: &TempDir, command: &str) -> Value {
    let mut words = shlex::split(command).unwrap();
    for place in 1..words.len() {
        if words[place - 1] == "--out"
            || [".hexsave", ".toml", ".txt"].iter().any(|ending| words[place].contains(ending))
        {
            words[place] = folder.path().join(&words[place]).to_str().unwrap().into();
        }
    }
    words.push("--json".into());
    // The other commands would bring the whole window into the tests' build.
    let result = match Cli::try_parse_from(words).expect(command).command {
        Some(Command::Run(args)) => args.execute(),
        Some(Command::Sweep(args)) => args.execute(),
        Some(Command::Harden(args)) => args.execute(),
        Some(Command::Assay(args)) => args.execute(),
        Some(Command::Compete(args)) => args.execute(),
        Some(Command::Fitness(args)) => args.execute(),
        Some(Command::Genome(args)) => args.execute(),
        _ => panic!("no experiment takes {command}"),
    };
    result.expect(command);
    serde_json::from_str(&PRINTED.take()).unwrap()
}

const NURSERY: &str = "base = 'nursery'\nseed = 5\nplants.count = 80";

#[test]
fn two_keys_from_fresh_starts_with_charted_figures() {
    let both = Both::of(
        NURSERY,
        json!({
            "ticks": 60, "seeds": "3,5,8", "set": ["eat_reward=30"], "vary": ["mateCost=-5,-20", "plants.count=10,90"],
            "figures": ["survived", "meals", "diversity", "meals_per_critter_tick", "max_strength"],
        }),
    );
    both.assert_summaries();
    assert_ne!(both.findings.get(0, "meals"), both.findings.get(1, "meals"));
}

#[test]
fn arms_from_the_present_moment() {
    let arms =
        json!([{ "name": "control" }, { "name": "dry", "world": "desert" }, { "set": ["decide_randomly=true"] }]);
    let both = Both::of(NURSERY, json!({ "from": "now", "ticks": 80, "seeds": "1..4", "arms": arms }));
    both.assert_summaries();
}

#[test]
fn a_population_that_is_evolved_first() {
    let experiment = json!({ "world": "rocks", "after": 70, "ticks": 50, "seeds": "1..3" });
    Both::of(NURSERY, experiment).assert_summaries();
}

#[test]
fn several_species() {
    let figures = ["species.puffer.survived", "population.fish", "species.fish.meals"];
    Both::of("base = 'pond'", json!({ "ticks": 60, "seeds": "1..5", "figures": figures })).assert_summaries();
}

#[test]
fn an_assay() {
    let experiment =
        json!({ "kind": "assay", "ticks": 40, "seeds": "4..6", "arena": "rocks", "set": ["plants.count=50"] });
    let both = Both::of(NURSERY, experiment);
    for (row, name) in ["evolved", "founders", "random", "perfect"].iter().enumerate() {
        both.assert_printed(row, "meals_per_critter_tick", &format!("/species/critter/{name}"), "mean");
    }
}

#[test]
fn family_shares() {
    let world = "base = 'nursery'\n[[family]]\nname = 'few'\ngenomes = 'perfect'\ncount = 3\n[[family]]\nname = 'many'";
    let experiment = json!({ "from": "now", "ticks": 30, "seeds": "1..4", "figures": ["family.few.share"] });
    Both::of(world, experiment).assert_summaries();
}

#[test]
fn a_replay_of_the_tape() {
    let keys =
        json!({ "from": "0..40:20", "set": ["eat_reward=30"], "ticks": 20, "seeds": "1..4", "outcome": "meals>=40" });
    Both::of(NURSERY, keys).assert_summaries();
}

#[test]
fn fitness_through_time() {
    let both = Both::of(NURSERY, json!({ "kind": "fitness", "at": "20,40", "ticks": 30, "seeds": "1..3" }));
    (0..2).for_each(|row| both.assert_printed(row, "advantage", &format!("/moments/{row}/advantage"), "mean"));
}

const HALVES: &str = "base = 'nursery'\nregions.west.area = [0, 0, 9, 19]\nregions.east.area = [10, 0, 19, 19]";

#[test]
fn a_contest() {
    for arena in ["now", "now@20@east", "rocks"] {
        let entrants = ["now@west", "now@10", "random"];
        let keys = json!({ "kind": "contest", "entrants": entrants, "arena": arena, "ticks": 40, "seeds": "2..5" });
        let both = Both::of(HALVES, keys);
        // The last is the frozen one.
        for row in 0..=entrants.len() {
            both.assert_printed(row, "win_rate", &format!("/entrants/{row}/win_rate"), "mean");
            both.assert_printed(row, "share", &format!("/entrants/{row}/share"), "mean");
            both.assert_printed(row, "advantage", &format!("/entrants/{row}/advantage"), "mean");
        }
    }
}

#[test]
fn an_assay_of_one_region_in_another() {
    let keys = json!({ "kind": "assay", "region": "west", "arena": "now@east", "ticks": 30, "seeds": "1..3" });
    Both::of(HALVES, keys).assert_printed(0, "meals_per_critter_tick", "/species/critter/evolved", "mean");
}

#[test]
fn mutants() {
    let world = "base = 'nursery'\nworld = { width = 6, height = 6 }\nplants.count = 12\n\
                 critters = { count = 4, perfect_genomes = true }";
    let both = Both::of(world, json!({ "kind": "mutants", "ticks": 15, "seeds": "3..6" }));
    let printed = &both.printed[0]["mutants"];
    for (row, effect) in ["harmful", "helpful", "neutral"].iter().enumerate() {
        assert_eq!(both.findings.get(row, "mutants").map(|count| count.mean), printed[effect].as_f64());
    }
    assert!(both.findings.verdict.contains(&format!(" {} ate exactly", printed["identical"])));
}

#[test]
fn a_hardening() {
    let world = "base = 'nursery'\nworld = { width = 8, height = 8 }\nplants.count = 20\ncritters.count = 10";
    let experiment =
        json!({ "kind": "harden", "set": ["eat_reward=20"], "warmup": 20, "stage": 10, "hold": 20, "seeds": "1..4" });
    let both = Both::of(world, experiment);
    for (row, name) in ["/ladder", "/single_jump", "/direct_start"].iter().enumerate() {
        both.assert_printed(row, "survived", name, "rate");
    }
    let written = World::open(both.folder.path().join("my world-ladder.toml")).unwrap();
    assert_eq!(both.findings.ladder.unwrap().parse::<World>().unwrap().schedule(), written.schedule());
}
