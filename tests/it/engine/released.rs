//! A world and a seed give what they gave in the first release (4a5aed0).
//!
//! The files in `tests/released` were recorded with that release's binary, and are never recorded
//! again. Their random worlds are stored as text, so that they depend on no generator.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::kit::{Ended, Folder, repository};

/// Commands that are typed one after another in one folder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// The text of `world.toml`.
    world: Option<String>,
    /// The text of `props.toml`.
    props: Option<String>,
    /// Each command, with its released [`result`].
    commands: Vec<(String, String)>,
}

impl Case {
    /// The first command that gives another result now, in words.
    fn difference(&self, is_plain: bool) -> Option<String> {
        let folder = Folder::new();
        for (name, text) in [("world.toml", &self.world), ("props.toml", &self.props)] {
            if let Some(text) = text {
                folder.write(name, text);
            }
        }
        self.commands.iter().find_map(|(command, released)| {
            let now = result(&folder, command, is_plain);
            (now != *released).then(|| format!("{command}\n    released: {released}\n    now:      {now}"))
        })
    }
}

/// The hash that a command reaches, a run's totals, and digests of any champion or events. Or else its error.
fn result(folder: &Folder, command: &str, is_plain: bool) -> String {
    let mut process = folder.command(&format!("{command} --json"));
    let outcome = Ended::from(process.env("HEXARIUM_PLAIN", if is_plain { "1" } else { "0" }).output().unwrap());
    if outcome.status != Some(0) {
        return outcome.err;
    }
    let summary: Value = serde_json::from_str(&outcome.out).unwrap();
    let mut result = summary["state_hash"].as_str().unwrap().to_string();
    if summary["tick"].as_u64().is_some_and(|tick| tick > 0) {
        result += &format!(" births={} deaths={} meals={}", summary["births"], summary["deaths"], summary["meals"]);
    }
    if command.starts_with("breed") {
        let fields = ["evaluations", "best", "mean", "held_out", "programs", "moves", "genome"];
        result += &format!(" champion={:016x}", xxh3_64(json_of_fields(&summary, &fields).as_bytes()));
    }
    if command.contains("--events") {
        result += &format!(" events={:016x}", events_digest(&folder.text("events.jsonl")));
    }
    result
}

fn json_of_fields(object: &Value, names: &[&str]) -> String {
    names.iter().map(|&name| object[name].clone()).collect::<Value>().to_string()
}

/// Covers only the released fields of the released kinds of event, since others may be added.
fn events_digest(lines: &str) -> u64 {
    let fields = ["tick", "event", "id", "species", "at", "parents", "cause", "food", "prey"];
    let events = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let released = events.filter(|event| matches!(event["event"].as_str(), Some("birth" | "death" | "meal")));
    let text: String = released.map(|event| json_of_fields(&event, &fields)).collect();
    xxh3_64(text.as_bytes())
}

#[track_caller]
fn assert_as_released(file: &str, count: usize, is_plain: bool) {
    let text = std::fs::read_to_string(repository(&format!("tests/released/{file}"))).unwrap();
    let cases: BTreeMap<String, Case> = toml::from_str(&text).unwrap();
    assert_eq!(cases.len(), count);
    let differences: Vec<String> =
        cases.par_iter().filter_map(|(name, case)| Some(format!("[{name}] {}", case.difference(is_plain)?))).collect();
    assert!(differences.is_empty(), "{} of {count} in {file} differ:\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn built_in_worlds_run_as_released() {
    assert_as_released("built_in.toml", 19, false);
}

#[test]
fn small_random_worlds_run_as_released() {
    assert_as_released("small.toml", 140, false);
}

/// Worlds of many bands, and of enough critters for threads and for the shortcuts of vast worlds.
#[test]
fn large_random_worlds_run_as_released() {
    assert_as_released("large.toml", 20, false);
}

#[test]
#[ignore = "the plain rules take four times as long; .ci/worlds runs it"]
fn the_plain_rules_alone_run_as_released() {
    for (file, count) in [("built_in.toml", 19), ("small.toml", 140), ("large.toml", 20)] {
        assert_as_released(file, count, true);
    }
}

#[test]
fn every_sample_save_replays_to_its_released_hash() {
    let folder = Folder::new();
    for (name, hash, verified) in [
        ("critters", "695cec95d7d27b27", true),
        ("ecosystem", "4f04e8a1b115d5e3", true),
        ("window", "da7536f280578777", true),
        ("ghosts", "a4346ffe3230cf1f", true),
        ("pegs", "1bcf74754775bb8f", true),
        // This sample is older than the release, which opens it but already replays it to another state.
        ("foragers", "739c9c4ba037cf47", false),
    ] {
        folder.write("old.hexsave", std::fs::read(repository(&format!("tests/saves/{name}.hexsave"))).unwrap());
        let outcome = folder.run("verify old.hexsave --json");
        let verdict: Value = serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{name}: {}", outcome.err));
        assert_eq!((&verdict["replayed_hash"], &verdict["verified"]), (&hash.into(), &verified.into()), "{name}");
    }
}
