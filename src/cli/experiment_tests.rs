//! An experiment's commands are run, and must give its figures to the last digit.

use std::cell::RefCell;
use std::collections::BTreeMap;

use clap::Parser;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Cli, execute};
use crate::config::World;
use crate::sim::Run;
use crate::study::experiment::{Experiment, Findings, Material, Measured};
use crate::study::transplant::GenePool;

thread_local! {
    /// What a command has printed last.
    pub(super) static PRINTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// An experiment's findings, and what came of each of its commands.
struct Both {
    findings: Findings,
    printed: Vec<Value>,
    folder: TempDir,
}

impl Both {
    /// The experiment is done on a world that is not built in, at tick 40.
    fn of(world: &str, experiment: Value) -> Self {
        let (folder, world) = (tempfile::tempdir().unwrap(), world.parse::<World>().unwrap());
        let mut run = Run::new(world.clone()).unwrap();
        run.advance(40);
        let mut material = Material { name: "my world".into(), ..Material::of_run(run.clone()) };
        if experiment["kind"] == "contest" {
            let pool = GenePool::of_run(&Run::new(world.with_seed(9)).unwrap(), 0, None).unwrap();
            let genomes: String = pool.specimens().iter().map(|one| format!("{}\n", one.genome)).collect();
            std::fs::write(folder.path().join("1-my-own.txt"), genomes).unwrap();
            material.frozen.push(("../my 'own'".into(), pool));
        }
        run.write_save(&mut std::fs::File::create(folder.path().join("my world.hexsave")).unwrap()).unwrap();
        std::fs::write(folder.path().join("my world.toml"), world.to_toml()).unwrap();

        let findings = serde_json::from_value::<Experiment>(experiment).unwrap().conduct(&material).unwrap();
        let printed = findings.commands.iter().map(|command| run_in(&folder, command)).collect();
        Self { findings, printed, folder }
    }

    /// Compares the rows with those of the `summary.csv` of these folders.
    fn assert_summaries(&self, folders: &[&str]) {
        let read = |name: &&str| csv::Reader::from_path(self.folder.path().join(name).join("summary.csv")).unwrap();
        let lines = folders.iter().map(read).flat_map(|table| table.into_deserialize().map(Result::unwrap));
        let lines: Vec<BTreeMap<String, String>> = lines.collect();
        assert_eq!(lines.len(), self.findings.rows.len());
        for (row, line) in lines.iter().enumerate() {
            for figure in &self.findings.figures {
                let columns = match figure.name.strip_suffix("survived") {
                    Some(whose) => ["rate", "low", "high"].map(|part| format!("{whose}survival_{part}")),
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
    execute(Cli::try_parse_from(words).expect(command)).expect(command);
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
    both.assert_summaries(&["sweep"]);
    assert_ne!(both.findings.get(0, "meals"), both.findings.get(1, "meals"));
}

#[test]
fn arms_from_the_present_moment() {
    let arms =
        json!([{ "name": "control" }, { "name": "dry", "world": "desert" }, { "set": ["decide_randomly=true"] }]);
    let both = Both::of(NURSERY, json!({ "from": "now", "ticks": 80, "seeds": "1..4", "arms": arms }));
    both.assert_summaries(&["sweep-1", "sweep-2", "sweep-3"]);
}

#[test]
fn a_population_that_is_evolved_first() {
    let experiment = json!({ "world": "rocks", "after": 70, "ticks": 50, "seeds": "1..3" });
    Both::of(NURSERY, experiment).assert_summaries(&["sweep"]);
}

#[test]
fn several_species() {
    let figures = ["species.puffer.survived", "population.fish", "species.fish.meals"];
    Both::of("base = 'pond'", json!({ "ticks": 60, "seeds": "1..5", "figures": figures })).assert_summaries(&["sweep"]);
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
    Both::of(world, experiment).assert_summaries(&["sweep"]);
}

const HALVES: &str = "base = 'nursery'\nregions.west.area = [0, 0, 9, 19]\nregions.east.area = [10, 0, 19, 19]";

#[test]
fn a_contest() {
    for arena in [Value::Null, "now@east".into(), "rocks".into()] {
        let entrants = ["now@west", "now", "random"];
        let keys = json!({ "kind": "contest", "entrants": entrants, "arena": arena, "ticks": 40, "seeds": "2..5" });
        let both = Both::of(HALVES, keys);
        // The last is the frozen one.
        for row in 0..=entrants.len() {
            both.assert_printed(row, "win_rate", &format!("/entrants/{row}/win_rate"), "mean");
            both.assert_printed(row, "share", &format!("/entrants/{row}/share"), "mean");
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
