//! `run`, `check` and `worlds`, and what they write.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::kit::{Folder, assert_has, repository};

fn column(csv: &str, number: usize) -> Vec<&str> {
    csv.lines().skip(1).map(|row| row.split(',').nth(number).unwrap()).collect()
}

#[test]
fn the_summary_has_a_row_for_each_stage() {
    let summary = Folder::new().ok("run ladder --ticks 5000");
    assert_has(&summary, &["0 to 3000", "3000 to 4500", "4500 to 5000", "plants.count = 89", "mate_cost = -11"]);
}

#[test]
fn json_has_the_figures_of_the_run_and_of_each_species() {
    let summary = Folder::new().json("run rocks --ticks 100 --seed 5");
    for (key, value) in
        [("seed", 5), ("tick", 100), ("population", 60), ("plants", 100), ("blocks", 40), ("critter_steps", 6000)]
    {
        assert_eq!(summary[key], value, "{key}");
    }
    for key in ["survived", "late_mean_strength", "mean_strength", "population", "births", "deaths", "meals"] {
        assert!(!summary[key].is_null() && summary[key] == summary["species"]["critter"][key], "{key}");
    }
    assert!(summary["seconds"].as_f64() > Some(0.0) && summary["version"] == env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_csv_has_the_first_tick_the_multiples_and_the_last() {
    let outcome = Folder::new().run("run nursery --ticks 25 --every 10 --csv -");
    assert!(outcome.out.starts_with(
        "tick,species,population,mean_strength,min_strength,max_strength,matable,births,deaths,meals,plants,"
    ));
    assert_eq!(column(&outcome.out, 0), ["0", "10", "20", "25"]);
    assert_has(&outcome.err, &["survived"]);
}

#[test]
fn worlds_of_nobody_and_of_one_run() {
    let folder = Folder::new();
    let nobody = folder.json("run nursery --ticks 50 --set critters.count=0 --csv a.csv");
    assert_eq!((&nobody["survived"], &nobody["mean_strength"]), (&json!(false), &Value::Null));
    assert_eq!(column(&folder.text("a.csv"), 3), [""; 51]);
    let one = folder.json("run nursery --ticks 500 --set critters.count=1 --set perfect_genomes=true");
    assert_eq!((&one["survived"], &one["births"]), (&json!(true), &json!(0)));
}

#[test]
fn the_dump_is_the_final_state() {
    let folder = Folder::new();
    let map = "world.map = '''\n. * .\n # . B\n. . .'''\nplace = [{ what = 'critter', at = [1, 2], heading = 4, strength = 7 }]";
    let dump: Value = serde_json::from_str(&folder.write("a.toml", map).ok("run a.toml --ticks 0 --dump -")).unwrap();
    assert_eq!(
        json!([dump["width"], dump["plants"], dump["walls"], dump["blocks"]]),
        json!([3, [[1, 0]], [[0, 1]], [[2, 1]]])
    );
    let mut critter = dump["critters"][0].clone();
    assert_eq!(critter["genome"].take().as_str().unwrap().len(), 336);
    let expected = json!({ "id": 1, "species": "critter", "at": [1, 2], "heading": 4, "strength": 7, "born": 0, "parents": [], "matable": false, "genome": null, "load": null, "region": null, "values": {}, "genes": {}, "sex": null });
    assert_eq!(critter, expected);
}

#[test]
fn the_drawn_map_can_be_pasted_back() {
    let folder = Folder::new();
    for name in ["rocks", "pond", "sorters", "ocean", "commons"] {
        let map = folder.ok(&format!("run {name} --ticks 300 --ascii"));
        // A count that is stated would add to what is drawn.
        let file = folder.ok(&format!("worlds {name}")).replace("\ncount =", "\n# count =");
        folder.write("base.toml", file);
        folder.write("pasted.toml", format!("base = 'base.toml'\nplace = []\n[world]\nmap = \"\"\"\n{map}\"\"\""));
        assert_eq!(folder.ok("run pasted.toml --ticks 0 --ascii"), map, "{name}");
    }
}

#[test]
fn events_add_up_to_the_summary() {
    let folder = Folder::new();
    let summary = folder.json("run commons --ticks 60 --events a.jsonl");
    let events: Vec<Value> = folder.text("a.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let count = |key: &str, value: &str| events.iter().filter(|event| event[key] == value).count();
    assert_eq!(
        json!(["birth", "death", "meal"].map(|event| count("event", event))),
        json!([summary["births"], summary["deaths"], summary["meals"]])
    );
    assert!(count("food", "fish") > 0 && count("food", "fish") == count("cause", "eaten"));
}

#[test]
fn threads_and_recording_do_not_change_the_run() {
    let folder = Folder::new();
    let large =
        "run million --ticks 70 --set width=420 --set height=421 --set critters.count=26000 --set plants.count=44000";
    let hash = |options: &str| folder.json(&format!("{large} {options}"))["state_hash"].clone();
    let alone = hash("--threads 1");
    for options in ["--threads 2", "--threads 3 --csv a.csv --every 30", "--threads 8 --save a.hexsave"] {
        assert_eq!(hash(options), alone, "{options}");
    }
}

#[test]
fn every_file_in_worlds_is_built_in_and_checks_to_itself() {
    let folder = Folder::new();
    let listed = folder.json("worlds");
    assert_eq!(listed.as_array().unwrap().len(), repository("worlds").read_dir().unwrap().count());
    for world in listed.as_array().unwrap() {
        let name = world["name"].as_str().unwrap();
        let text = std::fs::read_to_string(repository(&format!("worlds/{name}.toml"))).unwrap();
        assert_eq!(folder.ok(&format!("worlds {name}")), text);
        assert!(world["about"].as_str().unwrap().len() > 80, "{name}");
        let resolved = folder.ok(&format!("check {name}"));
        assert_eq!(folder.write("again.toml", &resolved).ok("check again.toml"), resolved);
    }
}

#[test]
fn set_takes_any_spelling_and_says_what_is_wrong() {
    let folder = Folder::new();
    assert_has(&folder.ok("check evol1 --set mateCost=-5 --set world.edges=Walls"), &["mate_cost = -5", "\"walls\""]);
    for (setting, message) in [
        ("count=5", "plants.count, blocks.count, critters.count"),
        ("mate_cots=-5", "did you mean mate_cost"),
        ("mate_cost", "KEY=VALUE"),
        ("regrow=0,5", "decimal comma"),
        ("species.fish.count=1", "reaches no species"),
    ] {
        assert_has(&folder.refused(&format!("check evol1 --set {setting}")), &[message]);
    }
    assert_has(&folder.refused("check ocean --set eat_reward=1"), &["reaches no species"]);
    assert_has(&folder.run("run ladder --ticks 0 --set mate_cost=-1").err, &["warning", "tick 3000"]);
}

#[test]
fn outputs_are_checked_before_the_work_and_never_overwrite_a_world() {
    let folder = Folder::new();
    folder.write("mine.toml", "base = 'base.txt'").write("base.txt", "seed = 3");
    for (outputs, message) in [
        ("--csv mine.toml", "never overwritten"),
        ("--dump ./base.txt", "never overwritten"),
        ("--save missing/a.hexsave", "cannot write"),
        ("--save a.bin", ".hexsave"),
        ("--csv a --dump a", "give each its own"),
        ("--csv - --dump -", "standard output"),
        ("--csv .", "folder"),
    ] {
        assert_has(&folder.refused(&format!("run mine.toml --ticks 9000000000 {outputs}")), &[message]);
    }
    assert_eq!((folder.text("base.txt"), folder.path("").read_dir().unwrap().count()), ("seed = 3".into(), 2));
    assert_has(&folder.refused("run nursrey --ticks 1"), &["did you mean nursery"]);
}

#[test]
fn a_species_name_is_no_formula() {
    let csv = Folder::new().write("a.toml", "[species.'=1+1']").ok("run a.toml --ticks 0 --csv -");
    assert_eq!(column(&csv, 1), ["'=1+1"]);
}

/// Starts an endless run, and returns once it is under way.
fn under_way(folder: &Folder, options: &str) -> (std::process::Child, impl BufRead + use<>) {
    let mut command = folder.command(&format!("run nursery --ticks 9000000000 --csv - --every 500 {options}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap());
    (0..3).for_each(|_| assert!(rows.read_line(&mut String::new()).unwrap() > 0));
    (child, rows)
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (child, rows) = under_way(&Folder::new(), "");
    drop(rows);
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
#[cfg(unix)]
fn ctrl_c_writes_what_was_asked_for() {
    let folder = Folder::new();
    let (mut child, rows) = under_way(&folder, "--save a.hexsave");
    crate::kit::signal(child.id(), "-INT");
    // It may stop at once, after the row that has been read.
    let last = rows.lines().last().map_or("500,".into(), Result::unwrap);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(last.starts_with(&format!("{},", folder.json("run a.hexsave --ticks 0")["tick"])));
}

#[test]
fn every_command_has_examples_and_completions() {
    let folder = Folder::new();
    let (help, script) = (folder.ok("--help"), folder.ok("completions bash"));
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|&command| command != "help") {
        assert_has(&folder.ok(&format!("{command} --help")), &["Example", &format!("hexarium {command}")]);
        assert_has(&script, &[command]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_what_to_run_instead() {
    let outcome = Folder::new().run("");
    assert_eq!(outcome.status, Some(1));
    assert_has(&outcome.err, &["hexarium run"]);
}
