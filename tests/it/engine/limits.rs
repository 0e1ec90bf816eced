//! Too much, with little memory: a message, and never an abort.

use std::process::Command;

use crate::kit::{Folder, assert_has};

/// The exit status and message of a command that may take 400 MiB.
fn cramped(folder: &Folder, arguments: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v 409600; exec \"$0\" {arguments} --threads 1");
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hexarium")]).current_dir(folder.path("")).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let folder = Folder::new();
    for (text, limit) in [
        ("[[change]]\nat = 1\nset.regrow = 1\n".repeat(500_000), "10000 changes"),
        ((0..800_000).map(|number| format!("[species.s{number}]\n")).collect(), "64 species"),
        (format!("world.map = '{}'", ".".repeat(16_000_000)), "16384 cells a side"),
        ("#".repeat(17 << 20), "16 MiB"),
        (
            "world = { width = 16384, height = 16384 }\ncritters.count = 30000000\nspecies = { a = {}, b = {} }".into(),
            "limit of 50000000",
        ),
    ] {
        let (status, message) = cramped(folder.write("a.toml", text), "run a.toml --ticks 1");
        assert_has(&message, &[limit]);
        assert_eq!(status, Some(2));
    }
}

#[test]
fn a_world_too_large_for_memory_is_told_so_at_the_start_or_as_it_grows() {
    let folder = Folder::new();
    let multiplying = "world = { width = 500, height = 500 }\nplants.count = 200000
        critters = { count = 500, evolve = false, hidden_units = 256, population = 'open', split_at = 2, strength = 1000000 }";
    folder.write("a.toml", multiplying);
    for (arguments, words) in
        [("million --set width=16384 --set height=16384", "MiB of memory"), ("a.toml", "out of memory")]
    {
        let (status, message) = cramped(&folder, &format!("run {arguments} --ticks 200"));
        assert_has(&message, &[words]);
        assert_eq!(status, Some(1));
    }
}
