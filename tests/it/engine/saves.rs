//! Saving, resuming, and saves that are damaged or old.

use crate::kit::{Folder, assert_has, repository};

#[test]
fn five_hundred_ticks_twice_are_a_thousand() {
    for world in ["nursery", "learners", "commons"] {
        let folder = Folder::new();
        let whole = folder.json(&format!("run {world} --ticks 1000 --csv whole.csv --every 100"));
        folder.ok(&format!("run {world} --ticks 500 --csv parts.csv --every 100 --save a.hexsave"));
        let parts = folder.json("run a.hexsave --ticks 500 --csv parts.csv --every 100");
        assert_eq!((&parts["state_hash"], &parts["meals"]), (&whole["state_hash"], &whole["meals"]));
        assert_eq!(folder.text("parts.csv"), folder.text("whole.csv"));
    }
}

#[test]
fn a_save_needs_no_other_file_and_keeps_its_schedule() {
    let folder = Folder::new();
    folder.write("a.toml", "base = 'b.toml'").write("b.toml", "base = 'ladder'\nseed = 4");
    folder.ok("run a.toml --ticks 3100 --save a.hexsave");
    let elsewhere = Folder::new();
    let resumed = elsewhere.write("a.hexsave", folder.bytes("a.hexsave")).json("run a.hexsave --ticks 1900");
    assert_eq!(resumed["state_hash"], folder.json("run ladder --seed 4 --ticks 5000")["state_hash"]);
}

#[test]
fn props_set_and_seed_change_a_saved_run() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 300 --seed 7 --save a.hexsave");
    folder.write("wide.toml", "base = 'desert'\nworld.width = 30");
    let outcome = folder.run("run a.hexsave --set eat_reward=99 --props wide.toml --ticks 0 --save b.hexsave");
    assert_has(&outcome.err, &["world.width", "waits"]);
    assert_has(&folder.ok("check b.hexsave"), &["seed = 7", "width = 20", "eat_reward = 99", "mate_cost = -30"]);
    let genomes = |save: &str| {
        let dump: serde_json::Value =
            serde_json::from_str(&folder.ok(&format!("run {save} --ticks 0 --dump -"))).unwrap();
        dump["critters"].as_array().unwrap().iter().map(|critter| critter["genome"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(genomes("a.hexsave"), genomes("b.hexsave"));
    let hash = |options: &str| folder.json(&format!("run a.hexsave {options}"))["state_hash"].clone();
    assert_eq!(hash("--ticks 0 --seed 8"), hash("--ticks 0"));
    assert_ne!(hash("--ticks 5 --seed 8"), hash("--ticks 5"));
}

#[test]
fn a_resumed_run_does_not_add_to_another_table() {
    let folder = Folder::new();
    folder.write("marks.csv", "name,mark\n").ok("run nursery --ticks 10 --save a.hexsave");
    assert_has(&folder.refused("run a.hexsave --ticks 10 --csv marks.csv"), &["marks.csv", "did not write"]);
    assert_eq!(folder.text("marks.csv"), "name,mark\n");
}

#[test]
fn a_damaged_or_newer_save_is_named_as_such_and_left_alone() {
    let folder = Folder::new();
    folder.ok("run nursery --ticks 10 --save a.hexsave");
    let sound = folder.bytes("a.hexsave");
    let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 4], &sound[at + 1..]].concat();
    let mut newer = flipped(8);
    let checksum = xxhash_rust::xxh3::xxh3_64(&newer[..24]);
    newer[24..32].copy_from_slice(&checksum.to_le_bytes());
    let cuts = [0, 5, 31, 900, sound.len() - 1].map(|length| (sound[..length].to_vec(), "truncated"));
    let flips = [0, 8, 17, 900, sound.len() - 1].map(|at| (flipped(at), "altered"));
    for (bytes, message) in cuts.into_iter().chain(flips).chain([(newer, "newer")]) {
        assert_has(&folder.write("b.hexsave", &bytes).refused("run b.hexsave --ticks 1 --save b.hexsave"), &[message]);
        assert_eq!(folder.bytes("b.hexsave"), bytes);
    }
}

/// These files are never made again: they stand for what users have stored.
#[test]
fn the_saves_of_each_format_open_whole_and_go_on() {
    let folder = Folder::new();
    for (name, hash, world, stages) in [
        ("critters", "695cec95d7d27b27", "at = 13500", "eat_reward = 45, seed = 9"),
        ("ecosystem", "4f04e8a1b115d5e3", "hidden_units = 2", "plants.count = 8"),
        ("places", "34755aaca321170f", "slip_rate = 0.1", "dispersal = 3"),
        ("genes", "0dca769b15581521", "[genes.coat]", "the rule cull acts"),
    ] {
        folder.write("old.hexsave", std::fs::read(repository(&format!("tests/saves/{name}.hexsave"))).unwrap());
        assert_eq!(folder.json("run old.hexsave --ticks 0")["state_hash"], hash);
        assert_has(&folder.ok("check old.hexsave"), &[world]);
        assert_has(&folder.ok("run old.hexsave --ticks 100 --save old.hexsave"), &[stages]);
    }
}
